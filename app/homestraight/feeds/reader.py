"""Many files to one listing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from homestraight.catalogue.event import Event
from homestraight.catalogue.merge import fields_of, merged
from homestraight.catalogue.report import Report, property_name
from homestraight.catalogue.sports import sport_named
from homestraight.errors import InputError
from homestraight.feeds import media
from homestraight.feeds.files import FeedFile, read_file
from homestraight.feeds.highlights import place_highlights
from homestraight.feeds.identity import Identities
from homestraight.feeds.local import LocalReading
from homestraight.feeds.odf import UNSCHEDULED
from homestraight.feeds.settings import FeedSettings
from homestraight.feeds.versions import oldest_first


class Listing(NamedTuple):
    events: list[Event]
    """By start and then id; those with no start come last."""
    names: dict[str, str]
    """Athlete id -> name, where a feed gave one."""
    notes: list[str]
    """One-line remarks for the publisher."""


def read_feeds(paths: Iterable[Path], settings: FeedSettings | None = None) -> Listing:
    """The events of all these files. One bad file raises InputError, so none goes missing unseen."""
    return FeedReader(settings or FeedSettings()).read(paths)


class FeedReader:
    """Reads the same feeds again and again, opening only the files that have changed."""

    def __init__(self, settings: FeedSettings) -> None:
        self._settings = settings
        self._zone = settings.zone()
        self._attributes = [property_name(name) for name in settings.attributes]
        self._files: dict[Path, tuple[tuple[int, ...], FeedFile]] = {}
        self._overrides: dict[str, dict[str, Any]] = {}
        reading = LocalReading(settings)
        for id, overrides in settings.events.items():
            try:
                self._overrides[id] = media.parse_overrides(overrides, reading.instant)
            except InputError as error:
                raise InputError(f'[feeds.events."{id}"]: {error}') from None
        self._override_notes = [f"[feeds.events]: {note}" for note in reading.notes]

    def read(self, paths: Iterable[Path]) -> Listing:
        files = {path: self._file(path) for path in map(Path, paths)}
        self._files = {path: self._files[path] for path in files}

        reports: dict[str, Report] = {}
        names: dict[str, str] = {}
        identities = Identities(reports)
        for document in oldest_first([each for file in files.values() for each in file.documents]):
            for id, report in zip(identities.of(document.reports), document.reports, strict=True):
                reports[id] = merged(reports[id], report) if id in reports else report
                names.update(report.names)

        events = [
            self._event(id, report)
            for id, report in reports.items()
            if report.facts.get("status") != UNSCHEDULED
        ]
        events.sort(key=lambda event: (event.start is None, event.start or 0, event.id))
        listed = {athlete for event in events for athlete in event.athletes}
        notes = [note for file in files.values() for note in file.notes]
        names = {id: name for id, name in names.items() if id in listed}
        return Listing(events, names, notes + self._remarks(events, reports))

    def _file(self, path: Path) -> FeedFile:
        try:
            status = path.stat()
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
            if path not in self._files or self._files[path][0] != stamp:
                self._files[path] = (stamp, read_file(path, self._settings))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        return self._files[path][1]

    def _event(self, id: str, report: Report) -> Event:
        settings = self._settings
        fields = fields_of(report, self._attributes)
        sport = fields.get("sport") or sport_named(settings.sport)
        fields.update(id=id, sport=sport, title=fields.get("title") or sport.capitalize())
        where = report.media | self._overrides.get(id, {})
        for name, template in (("live", settings.live), ("replay", settings.replay)):
            filled = template and media.fill(template, lambda key: self._value(key, fields, where))
            fields[name] = media.video(name, where, filled)
        if where:
            fields["airings"] = media.airings(where, fields.get("start"), fields.get("end"))
            fields["angles"] = where.get("angles", "")
            if replay := fields["replay"]:
                fields["highlights"] = place_highlights(report, where, replay, sport, settings)
        return Event(**fields)

    def _value(self, placeholder: str, fields: Mapping[str, Any], where: Mapping[str, Any]) -> str:
        values: list[str]
        match placeholder:
            case "id" | "sport":
                values = [fields[placeholder]]
            case "key":
                values = [fields["id"].split(":", 1)[-1]]
            case "sport_slug":
                values = [fields["sport"].replace(" ", "-")]
            case "date" if "start" in fields:
                values = [datetime.fromtimestamp(fields["start"], self._zone).date().isoformat()]
            case "channel":
                values = where.get("channel") or [each.channel for each in where.get("airings", ())]
            case _:
                values = sorted(fields["attributes"].get(property_name(placeholder), ()))
        return values[0] if values else ""

    def _remarks(self, events: list[Event], reports: Mapping[str, Report]) -> list[str]:
        """Settings that came to nothing, and gaps that a setting would fill."""
        remarks = list(self._override_notes)
        remarks += [
            f'[feeds.events."{id}"]: no feed has that event'
            for id in self._overrides
            if id not in reports
        ]
        if nameless := sum(not event.sport for event in events):
            remarks.append(f"{nameless} of the events have no sport; set `sport` in [feeds]")
        found = {name for event in events for name in event.attributes} | {
            *FeedSettings().attributes
        }
        missing = [name for name in self._attributes if events and name not in found]
        return remarks + [f"[feeds] attributes: no feed gives `{name}`" for name in missing]
