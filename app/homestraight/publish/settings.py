"""The tables of `homestraight.toml` that describe the site."""

from __future__ import annotations

import datetime as dt
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from homestraight.config import Table

Colour = Annotated[str, Meta(pattern="^#([0-9a-fA-F]{3}){1,2}$")]
Instant = Annotated[dt.datetime, Meta(tz=True)]
Address = Annotated[str, Meta(pattern=r"^https?://[^\s;,'\"<>]+$")]


class Colours(Table, frozen=True):
    accent: Colour = "#ffd23f"
    background: Colour = "#0b1020"


class SiteSettings(Table, frozen=True):
    name: str = "Homestraight"
    logo: str = ""
    colours: Colours = Colours()
    language: Literal["en", "es"] = "en"  # for a browser whose own we do not speak
    media: str = ""  # a folder to publish as media/
    runtime: Literal["auto", "pyodide", "micropython"] = "auto"
    consent: Literal["tv", "always"] = "tv"
    director: bool = False  # link to the director's page
    clock: Instant | None = None  # rehearse: every visit starts at this time
    today: dt.date | None = None  # rehearse: this day of the schedule is always today


class PlayerSettings(Table, frozen=True):
    script: str = ""  # the broadcaster's own player
    autoplay: bool = True
    shaka: dict[str, Any] = field(default_factory=dict)  # passed through, DRM included


class Channel(Table, frozen=True):
    id: str
    name: str
    triplet: tuple[int, int, int]  # original network, transport stream and service ids


class StreamEvents(Table, frozen=True):
    url: str
    name: str


class TvSettings(Table, frozen=True):
    channels: tuple[Channel, ...] = ()
    url: Address = "https://example.org/"  # where the site is published, for the AIT
    organisation_id: Annotated[int, Meta(ge=1, lt=2**24)] = 1
    application_id: Annotated[int, Meta(ge=1, lt=0x4000)] = 1
    stream_events: StreamEvents | None = None


class Rule(Table, frozen=True):
    """Some events, named by id, sport or attribute, and a window of time."""

    match: Annotated[dict[str, str], Meta(min_length=1)]
    start: Instant | None = field(default=None, name="from")
    until: Instant | None = None


class EditorialSettings(Table, frozen=True):
    pins: tuple[Rule, ...] = ()  # first in the list during the window
    rights: tuple[Rule, ...] = ()  # on offer only during the window
