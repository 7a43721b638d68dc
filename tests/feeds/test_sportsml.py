import os
import time

import pytest

from tests.feeds.writing import at, content, event, part, player, team, tournament


@pytest.fixture
def machine_in_tokyo(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(os.environ, "TZ", "Asia/Tokyo")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("settings", ["", 'timezone = "America/Denver"'])
def test_offsets_decide_whatever_the_publishers_zone(read, machine_in_tokyo, settings):
    race = content(event(key="a-race", start="2026-07-04T23:30:00+01:00"))
    match = content(event(key="match", start="2026-07-05T01:00:00+03:00"))
    assert [(each.id, each.start) for each in read(race, match, settings=settings).events] == [
        ("match", at("2026-07-04T22:00Z")),
        ("a-race", at("2026-07-04T22:30Z")),
    ]


def test_a_zoneless_time_is_in_the_set_zone_and_never_the_machines(read, machine_in_tokyo):
    feed = content(event(start="2026-07-04T12:00:00"))
    events, _, notes = read(feed, settings='timezone = "Europe/Paris"')
    assert (events[0].start, notes) == (at("2026-07-04T10:00Z"), [])
    events, _, (note,) = read(feed)
    assert events[0].start == at("2026-07-04T12:00Z")
    assert "read as UTC" in note


def test_a_match_that_runs_over_is_still_live(read):
    match = event(start="2020-07-04T18:00:00Z", end="2020-07-04T20:00:00Z", status="mid-event")
    assert read(content(match, issued="2020-07-04T20:20:00Z")).events[0].status == "live"


def test_codes_are_the_iocs_and_an_unknown_one_stays(read):
    written = ["GER", "Swi", "Korea Republic", "BRN", "XYZ", "NLD", "Norge", "Japón", "Atlantis"]
    field = [player(f"p{index}", "A", nation) for index, nation in enumerate(written)]
    (race,) = read(content(event(*field))).events
    assert race.nations == ("BRN", "GER", "JPN", "KOR", "NED", "NOR", "SUI", "XYZ")


def test_a_headline_is_no_label(read):
    final = event(team("USA"), team("Canada"), name="Canada snatch it 3-2 in extra time")
    (bare,) = read(content(final)).events
    assert (bare.label, bare.sides, bare.nations) == ("", (), ("CAN", "USA"))
    assert bare.title == "Canada snatch it 3-2 in extra time"
    cup = tournament("Women's Cup", part(final, name="Final"))
    assert read(content(cup)).events[0].label == "Women's Cup Final"


@pytest.mark.parametrize(
    "competitors, sides, nations",
    [
        ([team("Zenit"), team("Monaco")], ("Monaco", "Zenit"), ()),
        ([team("Ajax", alignment="away"), team("PSV", alignment="home")], ("PSV", "Ajax"), ()),
        ([team("Scotland"), team("England")], ("England", "Scotland"), ("GBR",)),
        ([team("Spain Women"), team("Winner SF2")], (), ("ESP",)),
        ([player("1", "Zoe Winner"), player("2", "Amy Other")], ("Amy Other", "Zoe Winner"), ()),
    ],
)
def test_sides_are_never_in_finishing_order(read, competitors, sides, nations):
    (duel,) = read(content(event(*competitors))).events
    assert (duel.sides, duel.nations) == (sides, nations)


def test_a_scratched_player_does_not_take_part(read):
    squad = team("Ajax", player("1", "In"), player("2", "Out", status="spplayerstatus:scratched"))
    assert read(content(event(squad))).names == {"1": "In"}


def test_rounds_and_contests_come_from_the_tournament(read):
    def draw(name, prefix):
        heat = part(event(key=prefix + "1"), type="p:heat", name="Heat 1")
        return tournament(
            name,
            part(event(key=prefix + "0"), type="p:round", number="2"),
            part(heat, type="p:semi-final"),
            part(event(key=prefix + "2", name="Final B"), event(key=prefix + "3"), type="p:final"),
        )

    events = read(content(draw("Men's Pair", "m"), draw("Women's Pair", "w"))).events
    assert [each.round for each in events] == [2, 4, None, 5] * 2
    assert [each.contest == events[0].contest for each in events] == [True] * 4 + [False] * 4
    assert events[-1].attributes["gender"] == ("women",)


def test_a_leagues_weeks_are_no_rounds(read):
    weeks = [
        part(event(key=f"{week}a"), event(key=f"{week}b"), type="p:round", number=week)
        for week in range(1, 5)
    ]
    assert {each.round for each in read(content(tournament("League", *weeks))).events} == {None}


def test_sportsml_1_with_a_doctype(read):
    (match,), names, _ = read(
        """<?xml version="1.0" encoding="windows-1252"?>
        <!DOCTYPE sports-content SYSTEM "sportsml-core.dtd">
        <sports-content xmlns="http://www.sportsml.org/schema/"><sports-metadata><sports-content-codes>
          <sports-content-code code-type="sport" code-key="15065000"/>
        </sports-content-codes></sports-metadata>
        <tournament><tournament-division><tournament-round>
          <tournament-round-metadata round-name="Quarterfinals" round-status="post-event"/>
          <sports-event>
            <event-metadata event-key="t1" start-date-time="20091003T200000-0400" duration="PT1H45M"/>
            <player><player-metadata player-key="a" nationality="FRA">
              <name first="Zoé" last="Roux"/></player-metadata></player>
            <player><player-metadata player-key="b">
              <name full="Ana Paz"/><home-location country="Chile"/></player-metadata></player>
          </sports-event>
        </tournament-round></tournament-division></tournament></sports-content>""".encode("cp1252")
    )
    assert (match.id, match.sport, match.round, match.status) == ("t1", "tennis", 3, "finished")
    assert (match.start, match.end) == (at("2009-10-04T00:00Z"), at("2009-10-04T01:45Z"))
    assert (match.nations, names) == (("CHI", "FRA"), {"a": "Zoé Roux", "b": "Ana Paz"})


def test_any_property_can_be_an_attribute(read):
    feed = content(event(team("Ajax"), team("PSV"), kick_off_slot="late"))
    (match,), _, notes = read(feed, settings='attributes = ["team", "Kick-off slot", "referee"]')
    assert match.attributes == {"team": ("Ajax", "PSV"), "kick_off_slot": ("late",)}
    assert notes == ["[feeds] attributes: no feed gives `referee`"]
