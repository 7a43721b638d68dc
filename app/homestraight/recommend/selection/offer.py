"""What is on offer to one viewer at one time, before any ranking."""

from __future__ import annotations

from homestraight.catalogue.event import FINISHED, LIVE
from homestraight.catalogue.timetable import SOON, phase
from homestraight.recommend.models.base import values
from homestraight.recommend.selection.spoilers import Veil

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from homestraight.catalogue.event import Event
    from homestraight.recommend.history.profile import Progress
    from homestraight.recommend.history.records import Settings

FIRST_REPLAYS = 6
SLICE = 16  # events between two chances for the page to answer a key


class Wishes:
    """What a viewer asked for outright. Follows and mutes are (attribute, value) pairs."""

    def __init__(self, settings: Settings, nations: Sequence[str]) -> None:
        self.nations = nations
        self.follows = _pairs(settings.under("follow"))
        self.sides = [pair for pair in self.follows if pair[0] in ("nation", "athlete", "team")]
        self.sides += [("nation", nation) for nation in nations]
        self.mutes = _pairs(settings.under("mute"))
        self.saved = set(settings.under("saved"))
        self.reminders = set(settings.under("remind"))
        self.revealed = set(settings.under("reveal"))
        self.spoilers: bool = settings.get("spoilers", False)

    def followed(self, event: Event) -> tuple[str, str] | None:
        return _first_of(self.follows, event)

    def takes_sides(self, event: Event) -> bool:
        return _first_of(self.sides, event) is not None

    def muted(self, event: Event) -> bool:
        return _first_of(self.mutes, event) is not None


class Offer:
    """`editorial` is the manifest: its pins, its rights windows, and whether the site has video."""

    def __init__(
        self,
        now: float,
        wishes: Wishes,
        progress: Progress,
        editorial: Mapping[str, Any],
        *,
        rehearsal: bool = False,
        tuner: bool = False,
        whole: bool = True,
        rights_at: float | None = None,
    ) -> None:
        self.whole = whole
        self._rights_at = rights_at or now
        self.now, self.wishes, self.progress = now, wishes, progress
        self._editorial, self._rehearsal, self._tuner = editorial, rehearsal, tuner
        self.veil = Veil(now, wishes, progress, whole)
        self.events: dict[str, list[Event]] = {LIVE: [], SOON: [], FINISHED: []}
        self.aired: list[Event] = []  # on a channel now or soon, watched or not

    def gather(self, events: Sequence[Event]) -> Iterator[None]:
        """Sort the events into those on now, starting soon and to replay, less those watched."""
        for index, event in enumerate(events):
            if index % SLICE == 0:
                yield
            when = self.phase(event)
            if when == FINISHED and self.is_cleared(event):
                self.veil.consider(event)
            elif event.airings and when in (LIVE, SOON):
                self.aired.append(event)
            if self._has(event, when):
                self.events[when].append(event)
        if not self.whole:  # a first list, soon to be replaced
            self.events[FINISHED] = self.events[FINISHED][-FIRST_REPLAYS:]

    def still_has(self, event: Event) -> bool:
        return self._has(event, self.phase(event)) and not self.wishes.muted(self.veil.over(event))

    def _has(self, event: Event, when: str) -> bool:
        return (
            when in self.events
            and (self.can_play(event, when) or not self._editorial["video"])
            and event.id not in self.progress.finished
            and self.is_cleared(event)
        )

    def phase(self, event: Event) -> str:
        return phase(event, self.now, self._rehearsal)

    def can_play(self, event: Event, when: str) -> bool:
        if when == FINISHED:
            return bool(event.replay)
        return bool(event.live or (self._tuner and event.airings))

    def is_cleared(self, event: Event) -> bool:
        """Whether the broadcaster has the right to show it: one open window is enough."""
        rights = self._editorial["rights"]
        windows = rights and [
            _is_open(rule, self._rights_at) for rule in rights if matches(rule[0], event)
        ]
        return not windows or any(windows)

    def is_pinned(self, event: Event) -> bool:
        pins = self._editorial["pins"]
        return bool(pins) and any(
            matches(pin[0], event) and _is_open(pin, self.now) for pin in pins
        )


def _is_open(rule: Sequence[Any], now: float) -> bool:
    _, start, until = rule
    return (start is None or start <= now) and (until is None or now < until)


def matches(match: Mapping[str, str], event: Event) -> bool:
    """Whether an event has every value that an editor's rule names."""
    return all(
        event.id == value if name == "id" else (name, value) in values(event)
        for name, value in match.items()
    )


def _pairs(names: Sequence[str]) -> list[tuple[str, str]]:
    return [(attribute, value) for attribute, _, value in [name.partition(":") for name in names]]


def _first_of(pairs: Sequence[tuple[str, str]], event: Event) -> tuple[str, str] | None:
    # Not through `values`: this runs for every event, and most have many athletes.
    for name, value in pairs:
        if name == "sport":
            held: Sequence[str] = (event.sport,)
        elif name == "nation":
            held = event.nations
        elif name == "athlete":
            held = event.athletes
        elif name == "round":
            held = (str(event.round),)
        else:
            held = event.attributes.get(name, ())
        if value in held:
            return name, value
    return None
