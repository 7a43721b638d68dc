"""Plain JSON, for any other tracker: an object with an `id` and a fix's fields, or a list of them."""

from __future__ import annotations

import msgspec

from homestraight.errors import InputError
from homestraight.hub.protocols import Report, device_id
from homestraight.tracking import Fix
from homestraight.tracking.spelling import stamp, unix_time


class Message(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt field is refused: passed over, it would leave a camera pointing north."""

    id: str | int
    time: float | str | None = None
    lat: float | None = None
    lon: float | None = None
    east: float | None = None
    north: float | None = None
    up: float | None = None
    heading: float | None = None
    pitch: float | None = None
    roll: float | None = None
    zoom: float | None = None
    fov: float | None = None


def parse(packet: bytes) -> object:
    try:
        return msgspec.json.decode(packet)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"not JSON: {error}") from error


def decode(document: object, now: float) -> list[Report]:
    try:
        messages = msgspec.convert(
            document if isinstance(document, list) else [document], _MESSAGES
        )
    except msgspec.ValidationError as error:
        raise InputError(str(error)[:200]) from error
    reports = []
    for message in messages:
        name, time, *values = msgspec.structs.astuple(message)
        time = now if time is None else stamp(time) if isinstance(time, str) else unix_time(time)
        reports.append((device_id(name), Fix(time, *values).checked()))
    return reports


def encode(device: str, fix: Fix) -> bytes:
    return msgspec.json.encode(Message(device, *fix))


_MESSAGES = list[Message]
