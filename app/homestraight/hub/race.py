"""The live model: the race in progress, with its venue and each device's recent track."""

from __future__ import annotations

import hashlib
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from homestraight.errors import InputError
from homestraight.hub.clock import Clock
from homestraight.hub.consoles import Consoles
from homestraight.hub.protocols import Report
from homestraight.hub.recorder import Recorder
from homestraight.hub.store import Store, StoredDevice, StoredRace
from homestraight.tracking import Track

MAX_DEVICES = 256
RESUME_SECONDS = 600  # a hub that comes back within this time goes on with the same race
SILENT_SECONDS = 60
RESTORED_FIXES = 20_000
SNAPSHOT_FIXES = 64  # for each device: enough for its rate and its course


@dataclass
class Device:
    protocol: str
    sender: str
    track: Track
    clock: Clock
    heard_at: float = 0.0


class Race:
    def __init__(self, store: Store, stored: StoredRace, consoles: Consoles) -> None:
        self.id, self.name, self.is_replay = stored.id, stored.name, stored.is_replay
        self.venue = stored.venue  # JSON that only the consoles understand
        self.devices: dict[str, Device] = {}
        self.refused: Counter[str] = Counter()
        self._last_refusal = ""
        self.recorder = Recorder(store, stored.id, lambda text: consoles.tell(notice=text))
        self._store, self._consoles = store, consoles

    async def restore(self) -> None:
        """Take up where the database ends, so that a restart loses no device from the page."""
        for name, protocol, sender, offset in await self._store.devices(self.id):
            self.devices[name] = Device(protocol, sender, Track(name, live=True), Clock(offset))
            self.devices[name].track.clock_offset = offset
        for name, fix in await self._store.latest_fixes(self.id, RESTORED_FIXES):
            self.devices[name].track.add(fix)
        for device in self.devices.values():
            device.track.counts.clear()

    def carry_on(self, ended: Race) -> None:
        """Keep the devices that are still sending, so that nothing on air goes stale."""
        now = time.time()
        for name, device in ended.devices.items():
            if now - device.heard_at < SILENT_SECONDS:
                self.devices[name] = device
                device.track.counts.clear()
                self._describe(name, device)

    def receive(self, reports: Iterable[Report], protocol: str, sender: str, now: float) -> None:
        for name, fix in reports:
            device = self.devices.get(name) or self._admit(name, protocol, sender)
            device.heard_at = now
            if device.clock.observe(fix.time, now, (each.clock for each in self.devices.values())):
                device.track.set_clock(device.clock.offset, now)
                self._describe(name, device)
                self._consoles.tell(**self.status())
            if device.track.add(fix) != "repeated":
                row = (name, *fix)
                self._consoles.relay(row)
                if not self.recorder.add(row):
                    self.refused["unrecorded"] += 1

    def refuse(self, kind: str, sender: str, cause: str) -> None:
        self.refused[kind] += 1
        self._last_refusal = f"{sender}: {cause}"

    def _admit(self, name: str, protocol: str, sender: str) -> Device:
        if len(self.devices) >= MAX_DEVICES:
            raise InputError(f"more than the limit of {MAX_DEVICES} devices in one race")
        device = self.devices[name] = Device(protocol, sender, Track(name, live=True), Clock())
        self._describe(name, device)
        return device

    def _describe(self, name: str, device: Device) -> None:
        self.recorder.describe(
            StoredDevice(name, device.protocol, device.sender, device.clock.offset)
        )

    @property
    def venue_revision(self) -> str | None:
        return self.venue and hashlib.sha256(self.venue.encode()).hexdigest()[:16]

    def shared_venue(self) -> dict[str, object]:
        return {"revision": self.venue_revision, "document": self.venue and msgspec.Raw(self.venue)}

    def status(self) -> dict[str, object]:
        devices = {
            name: {
                "protocol": device.protocol,
                "sender": device.sender,
                "clock_offset": device.clock.offset,
                **{
                    key: device.track.counts[key]
                    for key in ("accepted", "late", "repeated", "wild")
                },
            }
            for name, device in self.devices.items()
        }
        return {"devices": devices, "refused": self.refused, "last_refusal": self._last_refusal}

    def snapshot(self) -> list[tuple[object, ...]]:
        return [
            (name, *fix)
            for name, device in self.devices.items()
            for fix in device.track.fixes[-SNAPSHOT_FIXES:]
        ]


async def live_race(store: Store) -> StoredRace:
    """The race that was cut short a moment ago, or else a new one at the same venue."""
    latest = next((race for race in await store.races() if not race.is_replay), None)
    if latest and (latest.end is None or time.time() - latest.end < RESUME_SECONDS):
        return latest
    return await store.add_race(default_name(), False, latest.venue if latest else None)


def default_name() -> str:
    return time.strftime("Race of %Y-%m-%d %H:%M")
