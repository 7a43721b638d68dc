import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from homestraight.errors import InputError
from tests.feeds.test_odf import SCHEDULE
from tests.feeds.test_schedule import CLEAN
from tests.feeds.test_videos import GOAL, START, match
from tests.feeds.writing import content, event, part, tournament


@pytest.mark.parametrize(
    "text, cause",
    [
        ("<sports-content>\n<a>\n</sports-content>", "line 3: not well-formed XML: mismatched tag"),
        ("<sports-content>\n<sports-event", "line 2: not well-formed"),
        ("<html><body>502 Bad Gateway</body></html>", "line 1: <html> is neither SportsML"),
        ('<?xml version="1.0" encoding="klingon"?><a/>', "line 1: the declared encoding"),
        (
            content("\n", event(start="2026-13-01T10:00:00Z")),
            "line 4: .*'2026-13-01T10:00:00Z' is not",
        ),
        ("<a>" * 100_000, "line 1: nested deeper than the limit"),
        ('<!DOCTYPE a [\n<!ENTITY b "bb">]><a>&b;</a>', "line 2: XML entities are not allowed"),
        ('<!DOCTYPE a [<!ATTLIST a b CDATA "c">]><a/>', "line 1: XML attribute declarations"),
        ("id,title\n" + "," * 200_000, "line 2: longer than the limit"),
        (content(tournament("Cup " * 3000)), "line 3: names and properties longer than the limit"),
        ("", "line 1: not a schedule"),
        ('{"matches": [1, 2]}', "line 1: not a schedule"),
        ("id,start,Start\n1,2026-07-05,2026-07-06", "line 1: two columns are headed"),
        ("id,start\n1.23457E+11,2026-07-05", "line 2: .* has lost its digits"),
    ],
    ids=lambda value: value[:30],
)
def test_one_bad_file_stops_the_reading_and_names_its_line(read, text, cause):
    with pytest.raises(InputError, match=rf"2\.(xml|csv): {cause}"):
        read(CLEAN, text)


def test_no_outside_file_is_opened(read, tmp_path):
    outside = tmp_path / "outside.dtd"
    outside.write_text('<!ENTITY secret "Final">')
    for declaration in (f'SYSTEM "{outside}"', f'[<!ENTITY secret SYSTEM "{outside}">]'):
        with pytest.raises(InputError, match="entit"):
            read(f"<!DOCTYPE sports-content {declaration}>" + content(event(name="&secret;")))


SOUND = [
    CLEAN,
    "title;date;time;duration;sync;airings\n"
    "A v B;25/07/26;6pm UTC+2;1:45;1 0:00=5;one 2026-07-06T10:00Z\n",
    SCHEDULE,
    match(GOAL, replay_start=START, sync="2 45:00 = 9"),
    content(tournament("Cup", part(event(key=""), type="p:elimination", maximum_subparts=4))),
]


@settings(max_examples=400, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(SOUND), st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(read, text, data):
    cut = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text('0129:-./,;" \n\0²٣TZ+<(', max_size=6))
    try:
        read(text[:cut] + damage + text[cut + data.draw(st.integers(0, 4)) :])
    except InputError as error:
        assert ": line " in str(error)
        assert "\n" not in str(error)
