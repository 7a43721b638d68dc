"""What every model is given, and what it gives back."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from homestraight.catalogue.event import Event

# One viewing. `periods` are (from, to) fractions of the video; `clicks` is the first play plus each
# seek; `offered` is the events that could have been chosen; `at` is Unix seconds or None.
View = namedtuple("View", ("event", "periods", "live", "clicks", "offered", "at"))

# A part of a score. `attribute` is "sport", "nation", "athlete", "round" or an open attribute.
Reason = namedtuple("Reason", ("attribute", "value", "weight"))

# How much an attribute matters (the shares add up to 1), and its best-liked (value, weight) pairs.
Taste = namedtuple("Taste", ("attribute", "share", "favourites"))


class Model:
    """Learns one viewer's taste a view at a time. `nations` are those that the viewer declared."""

    def __init__(self, nations: Iterable[str]) -> None:
        self.nations = frozenset(nations)

    def learn(self, view: View) -> None:
        raise NotImplementedError

    def recall(self, counts: Mapping[str, Mapping[str, float]]) -> None:
        """Start from views too old to replay: weighted counts, by attribute and then value (text)."""
        raise NotImplementedError

    def score(self, event: Event) -> float:
        raise NotImplementedError

    def terms(self, event: Event) -> list[Reason]:
        """The score in parts that add up to it, one for each attribute."""
        raise NotImplementedError

    def taste(self) -> list[Taste]:
        raise NotImplementedError

    def state(self) -> Any:
        """All that was learned, as bounded JSON data that `restore` takes on any runtime."""
        raise NotImplementedError

    def restore(self, state: Any) -> None:
        raise NotImplementedError
