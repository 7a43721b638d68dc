"""Says things in the viewer's language: events, reasons and times."""

from __future__ import annotations

import time

from homestraight.catalogue.timetable import DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from homestraight.catalogue.event import Event
    from homestraight.recommend.model import Reason
    from homestraight.viewer.clock import Clock
    from homestraight.viewer.library import Library

TWELVE_HOURS = ("en-us", "en-ca", "en-au", "en-nz", "en-in", "en-ph", "es-us")


class Words:
    def __init__(self, strings: dict[str, Any], clock: Clock, library: Library, tag: str) -> None:
        self._strings, self._clock, self._library = strings, clock, library
        self._twelve_hours = tag.lower() in TWELVE_HOURS

    def __call__(self, key: str, **values: Any) -> str:
        text: str = self._strings[key]
        return text.format(**values) if values else text

    def sport(self, sport: str) -> str:
        return self._strings["sports"].get(sport) or _capital(sport) or self("sport")

    def nation(self, code: str) -> str:
        return str(self._strings["nations"].get(code, code))

    def round(self, number: int | None) -> str:
        return self._strings["rounds"][number - 1] if number else ""

    def attribute(self, name: str) -> str:
        return self._strings["attributes"].get(name) or _capital(name)

    def value(self, attribute: str, value: Any) -> str:
        """Empty for an athlete whose name we do not have."""
        if attribute == "sport":
            return self.sport(value)
        if attribute == "nation":
            return self.nation(value)
        if attribute == "athlete":
            return self._library.name(value)
        if attribute == "round":
            return self.round(int(value)) if str(value) in ("1", "2", "3", "4", "5") else ""
        return self._strings["values"].get(value) or _capital(value)

    def heading(self, event: Event, spoilers: bool = False) -> str:
        """Never the feed's own title, which may tell the result, unless the viewer wants that."""
        title = self._library.title(event.id) if spoilers else ""
        return title or self._duel(event) or event.label or self.sport(event.sport)

    def subheading(self, event: Event) -> str:
        """What the heading leaves out, with what matters most first in case it is cut short."""
        round, label = self.round(event.round), event.label
        if self._duel(event):
            label = ", ".join([part for part in label.split(", ") if part.lower() != round.lower()])
        else:
            round, label = "" if round.lower() in label.lower() else round, ""
        parts = (self.sport(event.sport), round, label)
        return " · ".join([part for part in parts if part])

    def reason(self, reasons: Sequence[Reason], home: Sequence[str]) -> str:
        """The first that can be put into words."""
        for attribute, value, weight in reasons:
            if not weight:  # the line-up's own
                name = self.value(*value) if attribute == "followed" else attribute
                key = "why_" + attribute
            elif attribute == "round":
                name, key = "round", "why_final" if value == 5 else "why_round"
            else:
                name = self.value(attribute, value)
                known = attribute in ("sport", "nation", "athlete")
                key = "why_home" if value in home else "why_" + (attribute if known else "other")
            if name:
                return self(key, name=name)
        return ""

    def time(self, when: float) -> str:
        hour, minute = divmod(self._clock.local(when) % DAY // 60, 60)
        if self._twelve_hours:
            return f"{(hour - 1) % 12 + 1}:{minute:02d} {'am' if hour < 12 else 'pm'}"
        return f"{hour:02d}:{minute:02d}"

    def day(self, day: int) -> str:
        today = self._clock.day(self._clock.now())
        if abs(day - today) <= 1:
            return self(("yesterday", "today", "tomorrow")[day - today + 1])
        date, strings = time.gmtime(max(0, day) * DAY), self._strings
        year = "" if abs(day - today) < 180 else f" {date[0]}"
        return f"{strings['weekdays'][date[6]]} {date[2]} {strings['months'][date[1] - 1]}{year}"

    def when(self, start: float | None) -> str:
        if start is None:
            return ""
        day = self._clock.day(start)
        today = day == self._clock.day(self._clock.now())
        return self.time(start) if today else f"{self.day(day)}, {self.time(start)}"

    def _duel(self, event: Event) -> str:
        sides = event.sides or [self.nation(code) for code in event.nations]
        return self("versus", one=sides[0], other=sides[1]) if len(sides) == 2 else ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
