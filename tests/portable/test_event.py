import pytest

from homestraight import Event
from homestraight.errors import InputError


def test_competitors_are_sorted_sets():
    event = Event(id="e", nations=["USA", "CAN", "USA"], attributes={"gender": "women"})
    assert event.nations == ("CAN", "USA")
    assert event.attributes == {"gender": ("women",)}


def test_replace_changes_only_what_it_is_given():
    event = Event(id="e", sport="judo", round=1)
    assert event.replace(round=5) == Event(id="e", sport="judo", round=5) != event


@pytest.mark.parametrize("field, value", [("round", 6), ("status", "over")])
def test_a_value_out_of_range_is_refused(field, value):
    with pytest.raises(InputError, match=field):
        Event(id="e", **{field: value})
