from collections import Counter, defaultdict
from itertools import pairwise

import pytest
from lxml import etree

from homestraight.sample import games
from homestraight.sample.games import DAY, FIRST_DAY, HOUR, TODAY
from homestraight.sample.site import write_feeds

MINUTES = range(TODAY, TODAY + DAY, 60)


@pytest.fixture(scope="module")
def units():
    return games.generate()


@pytest.fixture(scope="module")
def feeds(tmp_path_factory):
    return write_feeds(tmp_path_factory.mktemp("feeds"))


def day(unit):
    return (unit.start - FIRST_DAY) // DAY + 1


def test_the_feeds_are_valid_sportsml(feeds, shared):
    schema = etree.XMLSchema(file=str(shared / "feeds/sportsml/xsd/sportsml.xsd"))
    for path in feeds:
        schema.assertValid(etree.parse(path))


def test_every_run_writes_the_same_feeds(feeds, tmp_path):
    assert [path.read_bytes() for path in write_feeds(tmp_path)] == [p.read_bytes() for p in feeds]


def test_the_games_fill_seven_days_with_finals_from_the_second(units):
    assert 550 <= len({unit.id for unit in units}) == len(units) <= 650
    by_day = Counter(map(day, units))
    assert sorted(by_day) == [1, 2, 3, 4, 5, 6, 7]
    assert min(by_day.values()) >= 50
    assert {day(unit) for unit in units if unit.phase == "final"} == {2, 3, 4, 5, 6, 7}


def test_today_is_busy_at_every_minute(units):
    near = [unit for unit in units if day(unit) in (4, 5, 6)]
    for now in MINUTES:
        running = [unit for unit in near if unit.start <= now < unit.end]
        assert len({unit.contest.sport.name for unit in running}) >= 4
        assert sum(now < unit.start <= now + HOUR for unit in near) >= 3
        assert {"one", "two"} <= {unit.channel for unit in running}


def test_no_channel_or_athlete_has_two_events_at_once(units):
    diaries = defaultdict(list)
    for unit in units:
        athletes = [athlete for entrant in unit.result for athlete in entrant.athletes]
        for owner in filter(None, [unit.channel, *athletes]):
            diaries[owner].append(unit)
    for diary in diaries.values():
        assert all(earlier.end <= later.start for earlier, later in pairwise(diary))


def test_later_rounds_follow_from_results(units):
    for unit in units:
        assert all(source.end < unit.start for source in unit.sources)
        assert len(set(unit.result)) == len(unit.lineup) >= 2
    by_id = {unit.id: unit for unit in units}
    semi_finals = [by_id[f"tennis-women-singles-semi-final-{n}"] for n in (1, 2)]
    for place, name in enumerate(("final", "bronze-medal-match")):
        expected = {semi_final.result[place] for semi_final in semi_finals}
        assert set(by_id[f"tennis-women-singles-{name}"].result) == expected


def test_a_few_nations_win_most_finals(units):
    golds = Counter(unit.result[0].nation for unit in units if unit.phase == "final")
    assert len(golds) >= 10
    assert sum(count for _, count in golds.most_common(5)) > golds.total() / 2


def test_the_race_with_angles_was_yesterday(units):
    (final,) = (unit for unit in units if unit.id == games.ANGLES_EVENT)
    assert TODAY - DAY <= final.start < final.end <= TODAY
    assert [crew.nation.code for crew in final.result] == ["NZL", "GBR", "CAN", "ESP"]
