"""Races, their venues and every fix, in SQLite. One thread does all the waiting for the disk."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from homestraight.errors import InputError
from homestraight.hub.protocols import Report
from homestraight.tracking import Fix

APPLICATION_ID = int.from_bytes(b"HmSt")
VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE races (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, is_replay INTEGER NOT NULL, venue TEXT,
    start REAL, end REAL, fixes INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE devices (
    race INTEGER NOT NULL REFERENCES races, id TEXT NOT NULL,
    protocol TEXT NOT NULL, sender TEXT NOT NULL, clock_offset REAL NOT NULL,
    PRIMARY KEY (race, id)
);
-- As they were sent and stamped, wild ones too: a replay cleans them afresh.
CREATE TABLE fixes (
    race INTEGER NOT NULL REFERENCES races, device TEXT NOT NULL, time REAL NOT NULL,
    lat REAL, lon REAL, east REAL, north REAL, up REAL,
    heading REAL, pitch REAL, roll REAL, zoom REAL, fov REAL
);
CREATE INDEX fixes_of_race ON fixes (race);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
# SQLite unpacks a whole batch in one step. Row by row, this thread would queue for the
# interpreter's lock once for each fix, and fall behind just when the hub is busiest.
INSERT_BATCH = "INSERT INTO fixes SELECT ?, {} FROM json_each(?)".format(
    ", ".join(f"json_extract(value, '$[{n}]')" for n in range(1 + len(Fix._fields)))
)
MEASURES = ", ".join(Fix._fields[1:])
PAGE_ROWS = 2000

T = TypeVar("T")


class StoredRace(NamedTuple):
    id: int
    name: str
    is_replay: bool
    venue: str | None
    start: float | None  # when its first and last fixes arrived
    end: float | None
    fixes: int


class StoredDevice(NamedTuple):
    id: str
    protocol: str
    sender: str
    clock_offset: float


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = sqlite3.connect(path, check_same_thread=False)
            self._prepare()
        except sqlite3.Error as error:
            raise InputError(f"{path}: cannot be opened as the hub's database: {error}") from error
        self._thread = ThreadPoolExecutor(1, "store")

    def _prepare(self) -> None:
        if not self._rows("SELECT 1 FROM sqlite_master"):
            self._db.executescript(SCHEMA)
        if self._rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise InputError(f"{self.path}: another program's database")
        if self._rows("PRAGMA user_version")[0][0] > VERSION:
            raise InputError(f"{self.path}: written by a later version of Homestraight")
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    async def races(self) -> list[StoredRace]:
        """The newest first."""
        rows = await self._run(lambda: self._rows("SELECT * FROM races ORDER BY id DESC"))
        return [StoredRace(*row) for row in rows]

    async def race(self, id: int) -> StoredRace | None:
        return next((race for race in await self.races() if race.id == id), None)

    async def add_race(self, name: str, is_replay: bool, venue: str | None) -> StoredRace:
        sql = "INSERT INTO races (name, is_replay, venue) VALUES (?, ?, ?)"
        cursor = await self._run(lambda: self._db.execute(sql, (name, is_replay, venue)))
        return StoredRace(cursor.lastrowid or 0, name, is_replay, venue, None, None, 0)

    async def set_venue(self, race: int, venue: str) -> None:
        await self._run(lambda: self._rows("UPDATE races SET venue = ? WHERE id = ?", venue, race))

    async def add_fixes(
        self, race: int, rows: Sequence[object], devices: Sequence[StoredDevice], now: float
    ) -> None:
        """Once this returns they are on the disk. A row is a device's id, then a fix's fields."""
        batch = msgspec.json.encode(rows).decode()

        def write() -> None:
            self._rows(INSERT_BATCH, race, batch)
            for device in devices:
                self._rows("REPLACE INTO devices VALUES (?, ?, ?, ?, ?)", race, *device)
            sql = (
                "UPDATE races SET start = ifnull(start, ?), end = ?, fixes = fixes + ? WHERE id = ?"
            )
            self._rows(sql, now, now, len(rows), race)

        await self._run(write)

    async def devices(self, race: int) -> list[StoredDevice]:
        sql = "SELECT id, protocol, sender, clock_offset FROM devices WHERE race = ?"
        return [StoredDevice(*row) for row in await self._run(lambda: self._rows(sql, race))]

    async def latest_fixes(self, race: int, count: int) -> list[Report]:
        """The last to arrive, in that order."""
        sql = (
            f"SELECT device, time, {MEASURES} FROM fixes WHERE race = ? ORDER BY rowid DESC LIMIT ?"
        )
        rows = await self._run(lambda: self._rows(sql, race, count))
        return [(device, Fix(*values)) for device, *values in reversed(rows)]

    async def recording(self, race: int) -> AsyncGenerator[list[Report], None]:
        """A whole race in pages, on the hub's clock and in the order of the stamps."""
        sql = f"""
            SELECT device, time + clock_offset, {MEASURES} FROM fixes
            JOIN devices ON devices.race = fixes.race AND devices.id = device
            WHERE fixes.race = ? ORDER BY 2, fixes.rowid"""
        # A connection of its own, so that a long read holds up no write.
        with closing(sqlite3.connect(self.path, check_same_thread=False)) as db:
            cursor = await asyncio.to_thread(db.execute, sql, (race,))
            while rows := cursor.fetchmany(PAGE_ROWS):
                yield [(device, Fix(*values)) for device, *values in rows]
                await asyncio.sleep(0)

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        return self._db.execute(sql, parameters).fetchall()

    async def _run(self, work: Callable[[], T]) -> T:
        def transaction() -> T:
            with self._db:
                return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
