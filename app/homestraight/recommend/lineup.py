"""From scores to the list on the page."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from homestraight.catalogue.event import Event


def matches(match: dict[str, str], event: Event) -> bool:
    """Whether an event has each value that an editor's rule names."""
    for name, value in match.items():
        if name in ("id", "sport", "contest"):
            if getattr(event, name) != value:
                return False
        elif value not in (event.nations if name == "nation" else event.attributes.get(name, ())):
            return False
    return True
