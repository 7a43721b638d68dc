"""Writes a race's fixes behind the live feed, so that a slow or full disk never holds that up."""

from __future__ import annotations

import asyncio
import sqlite3
import time
from collections.abc import Callable

from homestraight.hub.store import Store, StoredDevice

PAUSE_SECONDS = 0.05  # between commits, unless a sender waits for one
RETRY_SECONDS = 1.0
MAX_WAITING = 500_000


class Recorder:
    def __init__(self, store: Store, race: int, warn: Callable[[str], None]) -> None:
        self._store, self._race, self._warn = store, race, warn
        self._rows: list[object] = []
        self._devices: dict[str, StoredDevice] = {}
        self._writing = asyncio.Lock()
        self._is_failing = False

    def add(self, row: object) -> bool:
        """Queue a fix, unless the disk has been refusing them for too long."""
        if len(self._rows) >= MAX_WAITING:
            return False
        self._rows.append(row)
        return True

    def describe(self, device: StoredDevice) -> None:
        self._devices[device.id] = device

    async def commit(self) -> bool:
        """Put all that came so far on the disk. What fails stays queued for the next try."""
        return await asyncio.shield(self._commit())  # a sender that hangs up must not cut it short

    async def _commit(self) -> bool:
        async with self._writing:
            rows, devices = self._rows[:], list(self._devices.values())
            if not (rows or devices):
                return True
            try:
                await self._store.add_fixes(self._race, rows, devices, time.time())
            except sqlite3.Error as error:
                if not self._is_failing:
                    self._warn(f"The race is not being recorded: {error}")
                self._is_failing = True
                return False
            if self._is_failing:
                self._warn("The race is being recorded again")
            self._is_failing = False
            del self._rows[: len(rows)]
            self._devices = {k: v for k, v in self._devices.items() if v not in devices}
            return True

    async def pace(self) -> None:
        """Commit, and wait until it is time to do so again."""
        await asyncio.sleep(PAUSE_SECONDS if await self.commit() else RETRY_SECONDS)
