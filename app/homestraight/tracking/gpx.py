"""GPX 1.0 and 1.1 tracks, read as a stream. Entities are refused, never expanded."""

from __future__ import annotations

from io import BytesIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from homestraight.errors import InputError
from homestraight.tracking.fix import Fix
from homestraight.tracking.spelling import iso_time, number

MAX_DEPTH = 32


def read_gpx(data: bytes) -> dict[str, list[Fix]]:
    """The fixes under each track's name. Tracks of one name are legs of one recording."""
    tracks: dict[str, list[Fix]] = {}
    fixes: list[Fix] = []
    depth = points = 0
    try:
        for event, element in iterparse(BytesIO(data), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise InputError(f"nested deeper than the limit of {MAX_DEPTH}")
            if event == "start":
                continue
            tag = _local_name(element)
            if tag == "trkpt":
                points += 1
                fixes += _read_point(element, points)
                element.clear()
            elif tag == "trk" and fixes:
                tracks.setdefault((element.findtext("{*}name") or "").strip(), []).extend(fixes)
                fixes = []
    except InputError:
        raise
    except DefusedXmlException as error:
        raise InputError("XML entities are not allowed in a GPX file") from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"not well-formed XML: {error}") from error
    if not tracks:
        raise InputError("its points have no <time>" if points else "no GPX track (<trkpt>) in it")
    return tracks


def _read_point(point: Element, ordinal: int) -> list[Fix]:
    values = {_local_name(child): (child.text or "").strip() for child in point.iter()}
    if not values.get("time"):
        return []
    try:
        fix = Fix(
            iso_time(values["time"]),
            lat=number(point.get("lat", "")),
            lon=number(point.get("lon", "")),
            up=number(values["ele"]) if values.get("ele") else None,
            heading=number(values["heading"]) if values.get("heading") else None,
        )
        return [fix.checked()]
    except InputError as error:
        raise InputError(f"track point {ordinal}: {error}") from error


def _local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
