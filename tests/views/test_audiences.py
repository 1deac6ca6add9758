"""The table of who sees what must decide every field."""

from typing import get_args

import attrs
import pytest

import jackpot as jp
from jackpot.views import audiences
from jackpot.views.audiences import ALL, OWN_SEAT, SEEN_BY, check_audiences, only


@attrs.frozen
class Grown:
    seat: int
    hands: tuple[int, ...]
    mood: int | None = None


def test_the_table_has_just_the_events():
    assert list(SEEN_BY) == list(get_args(jp.Event))
    check_audiences(Grown, {"seat": ALL, "hands": ALL, "mood": only("seat")})


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"seat": ALL, "hands": ALL}, "^SEEN_BY and Grown disagree on the field mood$"),
        ({"seat": ALL, "hands": ALL, "mood": ALL, "gone": ALL}, "the field gone$"),
        ({"seat": only("seat"), "hands": ALL, "mood": ALL}, "^Grown.seat is secret, but cannot"),
        ({"seat": ALL, "hands": OWN_SEAT, "mood": ALL}, "^Grown.hands is secret, but cannot"),
        ({"seat": ALL, "hands": ALL, "mood": "seat"}, "^Grown.mood needs an audience, not 'seat'$"),
    ],
)
def test_a_forgotten_or_impossible_decision_is_an_error(table, words):
    with pytest.raises(TypeError, match=words):
        check_audiences(Grown, table)


def test_an_event_that_the_table_forgets_is_an_error():
    audiences.check_table(SEEN_BY)
    with pytest.raises(TypeError, match="SEEN_BY and Dealt disagree"):
        audiences.check_table({})


def test_an_event_that_views_hold_can_have_no_secret(monkeypatch):
    monkeypatch.setattr(audiences, "IN_EVERY_VIEW", (Grown,))
    with pytest.raises(TypeError, match="mood is secret"):
        check_audiences(Grown, {"seat": ALL, "hands": ALL, "mood": only("seat")})


def test_those_events_are_the_ones_that_views_hold():
    held = {part for field in attrs.fields(jp.Observation) for part in get_args(field.type)}
    assert held & set(SEEN_BY) == set(audiences.IN_EVERY_VIEW)
