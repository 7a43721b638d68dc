"""Videos, airings, and highlights placed in them."""

import pytest

from homestraight.errors import InputError
from tests.feeds.writing import at, content, event, player, team

START = "2026-07-05T23:30:00Z"


def test_settings_outrank_the_feed_which_outranks_templates(read):
    rows = f"""id,sport,start,live,replay,replay in,replay out
    v:a/1 &,table tennis,{START},yes,,,
    b,judo,{START},https://cdn.example/b.mpd,day.mp4,1:00:00,"4.000,5"
    c,judo,,,own.mp4,,
    """
    b, a, c = read(
        rows,
        settings="""timezone = "Europe/Paris"
        live = "https://cdn.example/{date}/{key}.mpd"
        replay = "{sport_slug}/{id}.mp4?s={sport}"
        events.c = {replay = "other.mp4", replay_in = 60, angles = "c.json"}""",
    ).events
    assert a.live.url == "https://cdn.example/2026-07-06/a%2F1%20%26.mpd"
    assert a.replay.url == "table-tennis/v%3Aa%2F1%20%26.mp4?s=table%20tennis"
    assert (b.live.url, b.replay) == ("https://cdn.example/b.mpd", ("day.mp4", 3600, 4000.5))
    assert (c.live, c.replay, c.angles) == (None, ("other.mp4", 60, None), "c.json")


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1.0)",
        "data:text/html,x",
        "file:///a.mp4",
        "C:\\a.mp4",
        "//b.example/a",
        "http:a.b",
    ],
)
def test_only_web_addresses_are_taken_from_anywhere(read, address):
    for texts, settings in [
        ([f'id,replay\n1,"{address}"\n'], ""),
        ([content(event(angles=address))], ""),
        ([], f"live = '{address}'"),
        ([], f"events.a.live = '{address}'"),
    ]:
        with pytest.raises(InputError, match="neither an http"):
            read(*texts, settings=settings)


@pytest.mark.parametrize(
    "settings, cause",
    [
        ('live = "{id.__class__}.mpd"', "is not one of id, key"),
        ('live = "{id!r}.mpd"', "a name in braces"),
        ('timezone = "Paris"', "not a name like Europe/Paris"),
        ('encoding = "zip"', "not a name like cp1252"),
        ('events.a.reply = "a.mp4"', "`reply` is not one of"),
        ("events.a = {replay_in = 9, replay_out = 5}", "does not come after"),
        ('events.a.sync = "1 0:00"', "period, clock, video"),
    ],
)
def test_a_bad_setting_is_named(read, settings, cause):
    with pytest.raises(InputError, match=cause):
        read(settings=settings)


def test_airings_come_from_columns_and_settings(read):
    rows = f"""id,start,duration,channel,airings
    a,{START},30,one; two,two 2026-07-06T10:00Z/2026-07-06T10:30Z
    b,{START},30,,
    """
    settings = """events.b.airings = [{channel = "BBC One", start = 2026-07-06T10:00:00Z}]
    events.gone.channel = "one" """
    (a, b), _, notes = read(rows, settings=settings)
    start, repeat = at(START), at("2026-07-06T10:00Z")
    assert a.airings == (
        ("one", start, start + 1800),
        ("two", start, start + 1800),
        ("two", repeat, repeat + 1800),
    )
    assert b.airings == (("BBC One", repeat, None),)
    assert '[feeds.events."gone"]: no feed has that event' in notes


def match(*clocks, sport="20001065", issued="", **properties):
    people = '<participant idref="x8" role="r:assist"/><participant idref="x9" role="r:scorer"/>'
    goals = "".join(f'<action class="c:score" {clock}>{people}</action>' for clock in clocks)
    other = '<action class="c:substitution" date-time="2026-07-05T23:35:00Z" time-elapsed="1:00"/>'
    side = team("Ajax", player("8", "Eight"), player("9", "Nine"))
    played = event(
        side, f"<actions>{goals}{other}</actions>", start=START, replay="m.mp4", **properties
    )
    return content(played, sport=sport, issued=issued)


def spans(listing):
    return [highlight[:2] for highlight in listing.events[0].highlights]


GOAL = 'date-time="2026-07-05T23:40:00Z" period-value="2" time-elapsed="50:00"'


def test_no_place_in_the_video_is_guessed(read):
    assert spans(read(match(GOAL))) == []
    assert spans(read(match(GOAL, sync="1 0:00 = 100"))) == []


def test_a_highlight_is_placed_by_the_wall_clock_within_the_replay(read):
    (played,) = read(match(GOAL, replay_start=START)).events
    assert played.highlights == ((585, 610, "score", ("9",)),)
    assert spans(read(match(GOAL, replay_start=START, replay_in=590, replay_out=605))) == [
        (590, 605)
    ]
    assert spans(read(match(GOAL, replay_start=START, replay_out=500))) == []


def test_a_replay_with_a_cut(read):
    goals = [f'date-time="2026-07-05T23:{minute}:00Z"' for minute in (31, 40, 51)]
    feed = match(*goals, replay_start=START, sync="2026-07-05T23:50:00Z = 5:00")
    assert spans(read(feed)) == [(45, 70), (345, 370)]


def test_the_game_clock_needs_its_periods_sync_point(read):
    added_time, minute = 'period-value="1" time-elapsed="46:00"', 'minutes-elapsed="80"'
    feed = match(GOAL, added_time, minute, sync="1 0:00 = 100; 2 45:00 = 1:00:00")
    assert spans(read(feed)) == [(2845, 2870), (3885, 3910), (5625, 5770)]


def test_a_clock_that_stops_needs_a_sync_point_close_by(read):
    goals = [f'period-value="1" period-time-remaining="{left}"' for left in ("16:51", "3:00")]
    assert spans(read(match(*goals, sport="20000965", sync="1 -17:00 = 400"))) == [(394, 419)]


def test_messages_add_goals_and_a_full_list_corrects_them(read):
    first, second = (f'date-time="2026-07-05T23:{minute}:00Z"' for minute in (31, 32))
    one, two = match(first, replay_start=START), match(second)
    assert len(spans(read(one, two))) == 2
    assert spans(read(one, two, match(first))) == [(45, 70)]
