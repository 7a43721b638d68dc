"""The catalogue in the page: today's part first, then the rest, then whatever changes.

What is fetched, and in which order, depends on the time alone and never on the profile.
"""

from __future__ import annotations

import json
from collections import OrderedDict

from homestraight.catalogue import published
from homestraight.catalogue.timetable import HOUR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any

    from homestraight.catalogue.event import Event
    from homestraight.viewer.clock import Clock
    from homestraight.viewer.network import Network

MAX_EVENTS, MAX_EVENTS_ON_TV = 50_000, 6_000  # past this, the days farthest from today are left out
MAX_STREAMED = 500


class Outdated(Exception):
    """The site has a catalogue that this page is too old to read."""


class Library:
    def __init__(self, network: Network, clock: Clock, limit: int) -> None:
        self._network, self._clock, self._limit = network, clock, limit
        self.manifest: dict[str, Any] = {"video": False, "pins": [], "rights": [], "parts": []}
        self.manifest_text = ""
        self.events: list[Event] = []
        self.complete = False
        self._parts: dict[str, dict[str, Event]] = {}  # by file, then id
        self._names: dict[str, list[Any]] = {}  # by file: batches of athletes' names and titles
        self._streamed: dict[str, tuple[Event | None, Event]] = {}  # as published, and as updated
        self._found: dict[tuple[str, str], str] = {}

    def get(self, event_id: str) -> Event | None:
        return (
            self._streamed[event_id][1] if event_id in self._streamed else self._published(event_id)
        )

    def name(self, athlete: str) -> str:
        return self._look_up("athletes", athlete)

    def title(self, event_id: str) -> str:
        return self._look_up("titles", event_id)

    def name_batches(self) -> list[dict[str, str]]:
        return [
            names for part in self._names.values() for table, names in part if table == "athletes"
        ]

    def files(self) -> list[str]:
        return sorted(self._parts) + sorted(self._names)

    def update(self, changed: Callable[[], Iterator[Any]]) -> Generator[Any, None, bool]:
        """Bring it up to date, running `changed` whenever there is more to show.

        Raises OSError or ValueError, and then keeps all that it had.
        """
        text = yield from self._network.text(published.MANIFEST)
        self._clock.correct(self._network.host_ahead_s)
        if text == self.manifest_text:
            return False
        manifest = json.loads(text)
        if manifest["version"] != published.VERSION:
            raise Outdated
        near, far = self._wanted(manifest["parts"])
        if not self.events and far:
            yield from self._load_events(manifest, near)
            yield from changed()
        yield from self._load_events(manifest, near + far)
        self.complete = True
        yield from changed()
        yield from self._load_names(near + far)
        self.manifest_text = text
        return True

    def apply(self, event: Event, names: dict[str, str]) -> Iterator[None]:
        """An update from the stream. It holds until the published event itself changes."""
        if len(self._streamed) < MAX_STREAMED or event.id in self._streamed:
            self._streamed[event.id] = (self._published(event.id), event)
            for athlete, name in names.items():
                self._found["athletes", athlete] = name
            yield from self._join()

    def _wanted(self, parts: list[Any]) -> tuple[list[Any], list[Any]]:
        """The parts that the first list needs, and the others, nearest in time first."""
        now = self._clock.now()
        distances = [
            (
                1e12
                if part["from"] is None
                else max(0, part["from"] - now - HOUR, now - part["to"]),
                n,
            )
            for n, part in enumerate(parts)
        ]
        near: list[Any] = []
        far: list[Any] = []
        count = 0
        for distance, number in sorted(distances):
            count += parts[number]["count"]
            if not near or not distance or (parts[number]["live"] and distance < 12 * HOUR):
                near.append(parts[number])
            elif count <= self._limit:
                far.append(parts[number])
        return near, far

    def _load_events(self, manifest: dict[str, Any], wanted: list[Any]) -> Iterator[Any]:
        parts = {}
        for url in self._request([part["events"] for part in wanted], self._parts):
            events = self._parts.get(url, OrderedDict())
            shared: dict[str, Any] = {}
            if url not in self._parts:
                for batch in published.read_batches((yield from self._network.lines(url))):
                    yield
                    for row in batch:
                        events[row[0]] = published.PublishedEvent(row, shared)
            parts[url] = events
        self.manifest, self._parts = manifest, parts
        for id, (before, _) in list(self._streamed.items()):
            if self._published(id) != before:
                del self._streamed[id]
        yield from self._join()

    def _load_names(self, wanted: list[Any]) -> Iterator[Any]:
        names = {}
        for url in self._request([part["names"] for part in wanted], self._names):
            names[url] = self._names.get(url, [])
            if url not in self._names:
                for batch in published.read_batches((yield from self._network.lines(url))):
                    names[url].append(batch)
                    yield
        self._names, self._found = names, {}

    def _request(self, urls: list[str], held: dict[str, Any]) -> list[str]:
        for url in urls:
            if url not in held:
                self._network.request(url)
        return urls

    def _join(self) -> Iterator[None]:
        """One list in order of start, which every runtime makes alike."""
        streamed = dict(self._streamed)
        events = [event for before, event in streamed.values() if before is None]
        for url in sorted(self._parts):
            part = self._parts[url]
            events += [streamed[e.id][1] if e.id in streamed else e for e in part.values()]
            yield
        self.events = events

    def _published(self, event_id: str) -> Event | None:
        for events in self._parts.values():
            if event_id in events:
                return events[event_id]
        return None

    def _look_up(self, table: str, key: str) -> str:
        if (table, key) not in self._found:
            batches = [
                names for part in self._names.values() for kind, names in part if kind == table
            ]
            if len(self._found) > 2000:
                self._found = {}
            self._found[table, key] = next((names[key] for names in batches if key in names), "")
        return self._found[table, key]
