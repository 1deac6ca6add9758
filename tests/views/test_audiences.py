"""The table of who sees what must decide every field, and news must follow it."""

from typing import get_args

import attrs
import pytest
from support.forgeries import SOUND, sound

import jackpot as jp
from jackpot.views import audiences
from jackpot.views.audiences import (
    ALL,
    OWN_SEAT,
    OWN_TEAM,
    SEEN_BY,
    THE_TEAM,
    check_audiences,
    only,
)
from jackpot.views.speedups import redactor


@attrs.frozen
class Grown:
    seat: int
    hands: tuple[int, ...]
    mood: int | None = None


def as_seen(event, seat, table):
    """What a line of the table means, read a field at a time."""

    def field(value, audience):
        if isinstance(audience, audiences.OwnEntry):
            own = None if seat is None else audience.places[seat]
            return tuple(entry if place == own else None for place, entry in enumerate(value))
        if isinstance(audience, audiences.Seats):
            return value if seat in [getattr(event, name) for name in audience.fields] else None
        if audience == THE_TEAM:
            return value if seat is not None and jp.team_of(seat) is event.team else None
        return value

    return type(event)(**{name: field(getattr(event, name), who) for name, who in table.items()})


@pytest.mark.parametrize("name", SOUND)
def test_news_is_what_the_table_says(name):
    state = sound(name)
    for seat in (None, *range(state.rules.players)):
        plain = tuple(as_seen(event, seat, SEEN_BY[type(event)]) for event in state.events)
        assert jp.news(state, seat) == redactor(SEEN_BY)(state.events, seat) == plain


@pytest.mark.parametrize("shown", ["signs seat mood", "signs mood", "signs seat", "signs", ""])
def test_a_new_event_keeps_its_public_fields_and_tells_audiences_apart(shown):
    names = {"team": ALL, "seat": only("seat"), "signs": OWN_TEAM, "mood": THE_TEAM, "new": ALL}
    New = attrs.make_class("New", {name: attrs.field(default=0) for name in names}, slots=True)
    event, table = (
        New(jp.Team.B, 3, ("a", "b"), "glad", 7),
        names | dict.fromkeys(shown.split(), ALL),
    )
    for seat in (None, *range(4)):
        assert redactor({New: table})([event], seat) == (as_seen(event, seat, table),)
    assert as_seen(event, 0, names) == New(jp.Team.B, None, ("a", None), None, 7)
    with pytest.raises(KeyError):  # An event that the table lacks is shown to nobody.
        redactor({})([event], 0)


def test_a_secret_that_can_be_hidden_is_accepted():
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
