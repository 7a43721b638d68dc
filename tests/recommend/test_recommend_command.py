import json

import pytest
from click.testing import CliRunner

from homestraight.cli import main

SCHEDULE = """\
id,title,sport,round,nations,start,status
j1,Heat,judo,1,JPN FRA,2026-07-01T10:00Z,finished
j=2,Semi-final,judo,4,JPN BRA,2026-07-02T10:00Z,
g1,Semi-final,golf,4,USA KEN,2026-07-02T11:00Z,
r1,Heat,rowing,1,CAN NZL,2026-07-02T12:00Z,
x1,Final,judo,5,CAN JPN,2026-07-03T10:00Z,cancelled
x2,Final,judo,5,CAN JPN,2026-07-03T11:00Z,postponed
"""


@pytest.fixture
def recommend(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.csv").write_text(SCHEDULE)
    return lambda *arguments: CliRunner().invoke(main, ["recommend", "games.csv", *arguments])


def entries(result):
    return json.loads(result.stdout)["recommendations"]


def test_the_list_follows_what_was_watched(recommend):
    listed = entries(recommend("--watched", "j1=80%", "--json"))
    assert [entry["id"] for entry in listed] == ["j=2", "g1", "r1"]
    assert listed[0]["reasons"][0] == {
        "attribute": "sport",
        "value": "judo",
        "weight": pytest.approx(0.5, abs=0.4),
    }


def test_an_id_may_hold_an_equals_sign(recommend):
    for argument in ("j=2", "j=2=0.5"):
        assert "j=2" not in [
            entry["id"] for entry in entries(recommend("--watched", argument, "--json"))
        ]


def test_the_settings_choose_the_model_and_the_option_overrules_them(recommend, tmp_path):
    (tmp_path / "homestraight.toml").write_text(
        '[recommend]\nmodel = "tree"\nlimits = {nation = 9}'
    )
    assert entries(recommend("--nation", "can", "--json"))[0]["score"] == 21
    first = entries(recommend("--nation", "CAN", "--model", "paper", "--json"))[0]
    assert (first["id"], first["score"]) == ("r1", pytest.approx(1 + 1 / 3 + 5 + 1))


def test_the_list_in_words(recommend):
    first, why, id = recommend(
        "--nation", "CAN", "--model", "tree", "--top", "1"
    ).stdout.splitlines()
    assert first == " 1. rowing | Heat | CAN v NZL"
    assert (why.strip(), id.strip()) == ("score 21.00: CAN +15.00", "r1")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--watched", "j9"], "no event has the id 'j9'"),
        (["--watched", "j1=80"], "like 0.8 or 80%"),
        (["--watched", "j1=nan"], "like 0.8 or 80%"),
        (["--nation", "DEU"], "DEU is not an IOC code"),
        (["missing.csv"], "no such file"),
    ],
)
def test_bad_input_gets_one_line(recommend, arguments, cause):
    result = recommend(*arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_a_misspelt_setting_names_its_file(recommend, tmp_path):
    (tmp_path / "homestraight.toml").write_text("[recommend]\nhalf_life = 3")
    assert "homestraight.toml: [recommend] has no setting `half_life`" in recommend().stderr
