"""Plays a recording into the hub through its real sockets, as its trackers would have sent it."""

from __future__ import annotations

import asyncio
import heapq
import re
import socket
import time
from collections.abc import AsyncIterator, Iterable
from itertools import repeat

import aiohttp

from homestraight.hub.protocols import Report, device_id, freed, nmea, osmand, plain
from homestraight.hub.store import Store
from homestraight.tracking import Fix, Track

LONGEST_SILENCE_SECONDS = 60.0  # of all trackers at once, as between two races
MAX_REQUESTS = 32


def of_tracks(tracks: Iterable[Track]) -> AsyncIterator[Report]:
    streams = [zip(repeat(device_id(track.name)), track.fixes) for track in tracks]

    async def merged() -> AsyncIterator[Report]:
        for report in heapq.merge(*streams, key=lambda report: report[1].time):
            yield report

    return merged()


async def of_stored_race(store: Store, race: int) -> AsyncIterator[Report]:
    async for page in store.recording(race):
        for report in page:
            yield report


async def play(
    recording: AsyncIterator[Report], speed: float, udp: socket.socket, phone_address: str
) -> int:
    """Send each fix when it is due, stamped with that time, and return how many there were."""
    loop = asyncio.get_running_loop()
    numbers: dict[str, int] = {}
    due, previous, count = time.time(), None, 0
    requests = asyncio.Semaphore(MAX_REQUESTS)

    async def request(fields: dict[str, str]) -> None:
        try:
            async with session.get(phone_address, params=fields):
                pass  # the hub itself counts what it refuses
        finally:
            requests.release()

    async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as tasks:
        async for device, recorded in recording:
            if previous is not None:
                due += min(recorded.time - previous, LONGEST_SILENCE_SECONDS) / speed
            previous, count = recorded.time, count + 1
            await asyncio.sleep(due - time.time())
            number = numbers.setdefault(device, len(numbers))
            message = _encode(device, number, recorded._replace(time=due))
            if isinstance(message, bytes):
                await loop.sock_sendall(udp, message)
            else:
                await requests.acquire()
                tasks.create_task(request(message))
    return count


def _encode(device: str, number: int, fix: Fix) -> bytes | dict[str, str]:
    """In the trade's own protocol where that can carry the name and the whole fix; else in JSON."""
    given = {name for name, value in zip(Fix._fields, fix, strict=True) if value is not None}
    if (camera := re.fullmatch(r"freed-([1-9]?\d|1\d\d)", device)) and _fits_freed(fix, given):
        return freed.encode(int(camera[1]), fix)
    if fix.lat is not None:
        fits_phone = given <= {"time", "lat", "lon", "up"}
        fits_nmea = given <= {"time", "lat", "lon", "heading"} and re.fullmatch(
            r"[-. \w]+", device, re.A
        )
        if fits_phone and (number % 2 or not fits_nmea):
            return osmand.encode(device, fix)
        if fits_nmea:
            return nmea.encode(device, fix)
    return plain.encode(device, fix)


def _fits_freed(fix: Fix, given: set[str]) -> bool:
    is_near = all(abs(metres or 0) < freed.REACH_METRES for metres in (fix.east, fix.north, fix.up))
    return is_near and 0 <= (fix.zoom or 0) < 2**24 - 1 and not given & {"lat", "fov"}
