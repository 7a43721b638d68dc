"""The page's regions, in the order in which they are drawn."""

from __future__ import annotations

from homestraight.viewer.views import browse, dialogs, frame, recommendations, stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from homestraight.viewer.app import App

VIEWS = (
    ("recommendations", recommendations.view),
    ("dialog", dialogs.view),
    ("poster", stage.poster),
    ("details", stage.details),
    ("menu", frame.menu),
    ("notices", frame.notices),
    ("continue", browse.shelf),
    ("browse", browse.view),
    ("footer", frame.footer),
)
REGIONS = [region for region, _ in VIEWS]


def paint(app: App, region: str) -> Any:
    if app.listing.line_up or region == "notices":
        return VIEWS[REGIONS.index(region)][1](app)
    return None
