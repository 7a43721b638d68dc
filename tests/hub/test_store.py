import asyncio
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import aiohttp
import pytest

from homestraight.errors import InputError
from homestraight.hub.store import Store
from homestraight.tracking import Fix, read_tracks
from tests.hub.rig import asynchronous, hub_in, hub_process, until

FIXTURE = Path(__file__).with_name("version-1.sqlite")


@asynchronous
async def test_every_acknowledged_fix_survives_kill_9_and_the_race_goes_on(tmp_path):
    acknowledged = set()

    async def phone(http, address, name):
        with suppress(aiohttp.ClientError):
            for second in count():
                fields = {"id": name, "timestamp": second, "lat": 50 + second / 1e5, "lon": 1}
                async with http.get(address, params=fields, raise_for_status=True):
                    acknowledged.add((name, second))

    with hub_process(tmp_path, "--database=hub.sqlite") as hub:
        async with aiohttp.ClientSession() as http:
            phones = asyncio.gather(*(phone(http, hub.address, name) for name in "abcdefgh"))
            await until(lambda: len(acknowledged) > 300)
            hub.kill()
            await phones
    async with hub_in(tmp_path) as rig:
        tracks = read_tracks((await rig.request("races/1.csv")).content_bytes, "race.csv")
        assert {(track.name, fix.time) for track in tracks for fix in track.fixes} >= acknowledged
        link = await rig.console()
        assert link.race["id"] == 1
        assert all(link.tracks[name].pose(link.now()).stale for name in "abcdefgh")


@asynchronous
async def test_a_full_disk_acknowledges_nothing_and_loses_nothing(tmp_path):
    async with hub_in(tmp_path) as rig:
        link, store = await rig.console(), rig.hub.production.store
        await store._run(lambda: store._rows("PRAGMA max_page_count = 1"))
        fixes = [{"id": "boat", "time": n, "east": n, "north": 0} for n in range(1000)]
        assert (await rig.request("fixes", "POST", json=fixes)).status == 503
        await until(lambda: "not being recorded" in link.notice and "boat" in link.tracks)
        await store._run(lambda: store._rows("PRAGMA max_page_count = 100000"))
        await until(lambda: "again" in link.notice)
        assert (await store.race(1)).fixes == 1000


@asynchronous
async def test_a_database_of_version_1_opens(tmp_path):
    with closing(Store(Path(shutil.copy(FIXTURE, tmp_path)))) as store:
        (race,) = await store.races()
        assert (race.name, race.venue, race.fixes) == ("Heat 1", '{"format":1,"name":"Bay"}', 3)
        assert [report async for page in store.recording(race.id) for report in page] == [
            ("boat", Fix(1750504714, 39.5, -0.25, heading=110)),
            ("head", Fix(1750504714.5, None, None, 1, -2, 1.5, 90, -10.5, 0, 400, 30)),
            ("boat", Fix(1750504715, 39.5001, -0.25)),
        ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("user_version = 2", "later version"),
        ("application_id = 7", "another program"),
        ("", "cannot be opened"),
    ],
)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, change, cause):
    path = Path(shutil.copy(FIXTURE, tmp_path))
    if change:
        with closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA {change}")
    else:
        path.write_text("time,lat,lon\n" * 100)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        Store(path)
    assert path.read_bytes() == before
