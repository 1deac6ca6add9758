"""Each trick for speed in the model, the engine and the views, against its plain version."""

import inspect
from collections import Counter
from itertools import combinations, product

import attrs
import pytest
from support.forgeries import SOUND, sound
from support.properties import every_action

import jackpot as jp
from jackpot.engine.speedups import Draft, thaw
from jackpot.model import speedups
from jackpot.model.time import as_clock
from jackpot.views import audiences
from jackpot.views.audiences import ALL, OWN_TEAM, THE_TEAM, as_seen, only
from jackpot.views.redaction import BROADCAST
from jackpot.views.speedups import broadcaster, observer, redactor
from jackpot.views.view import _PUBLIC, observe_at, observe_plainly

STATES = [sound(name) for name in SOUND]


@attrs.frozen
class Sample:
    first: int
    _second: tuple = ()
    third: int = attrs.field(kw_only=True)
    fourth: int | None = attrs.field(default=4, kw_only=True)


def test_a_constructor_has_the_parameters_and_defaults_of_its_class():
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    build = speedups.constructor(Sample)
    assert parameters(build) == parameters(Sample)
    assert build(1, third=3) == Sample(1, third=3)
    assert build(1, second=(2,), third=3, fourth=None) == Sample(1, (2,), third=3, fourth=None)


def test_an_evolver_agrees_with_attrs():
    value, changes = Sample(1, third=3), {"second": (2,), "fourth": None}
    assert speedups.evolver(Sample)(value, **changes) == attrs.evolve(value, **changes)


@pytest.mark.parametrize(
    "field",
    [{"converter": int}, {"validator": print}, {"factory": tuple}, {"init": False}],
    ids=str,
)
@pytest.mark.parametrize("shortcut", [speedups.constructor, speedups.evolver])
def test_there_is_no_shortcut_that_would_skip_part_of_a_constructor(field, shortcut):
    with pytest.raises(TypeError, match="Odd does more than set its fields"):
        shortcut(attrs.make_class("Odd", {"x": attrs.field(**field)}, frozen=True, slots=True))


def test_a_hand_over_is_a_remove_and_a_sort():
    cards = jp.DECK[::6]
    for five, card in product(combinations(cards, 5), cards):
        four = tuple(other for other in cards if other not in five)
        hands, expected = [four, five], [four, five]
        if card in five:
            expected = [tuple(sorted([*four, card])), tuple(c for c in five if c is not card)]
        assert (speedups.hand_over(hands, 1, card, 0), hands) == (card in five, expected)


@pytest.mark.parametrize("cards", [(), jp.DECK, jp.DECK[5:40:3], ("2H", "qh"), "2H 3S"])
def test_a_tally_is_a_count_by_suit(cards):
    given = cards.split() if isinstance(cards, str) else cards
    plain = Counter(jp.Card.parse(card).suit for card in given)
    assert Counter(dict(speedups.counts_in(speedups.tally_of(cards)))) == plain


def test_a_thawed_state_is_a_copy_in_which_nothing_has_happened():
    assert list(inspect.get_annotations(Draft)) == list(attrs.fields_dict(jp.GameState))
    for state in STATES:
        draft = thaw(state, 9.0)
        draft.__class__ = jp.GameState
        assert draft == attrs.evolve(state, clock=9.0, events=(), started=True)


@pytest.mark.parametrize("clock", [0.0005, -0.0005, 1.2344, 1.2345, 1e12, -1e12, 7])
def test_thawing_rounds_a_clock_as_all_others_are_rounded(clock):
    assert repr(thaw(STATES[0], clock).clock) == repr(as_clock(clock))


def test_a_view_is_the_one_that_is_built_plainly():
    for build, state in product([observe_at, observer(jp.Observation, _PUBLIC)], STATES):
        for seat in range(state.rules.players):
            assert build(state, seat, 9.0) == observe_plainly(state, seat, 9.0)


def test_ready_made_actions_are_those_that_are_not_refused():
    for state in (state for state in STATES if state.clock <= 1e12):
        seat = state.holder or 0
        tried = [a for a in every_action(state, seat) if type(a) is not jp.SetSign]
        legal = {a for a in tried if not jp.refusal(state, a, state.clock)} - {jp.Call(seat)}
        assert set(jp.legal_actions(jp.observe(state, seat))) == legal


def test_news_is_what_the_table_of_audiences_says():
    redact = redactor(audiences.SEEN_BY)
    for state in STATES:
        for seat in (None, *range(state.rules.players)):
            plain = tuple(as_seen(event, seat) for event in state.events)
            assert jp.news(state, seat) == redact(state.events, seat) == plain
        for event, players in product(state.events, [state.rules.players]):
            seen = BROADCAST[type(event)](event, players)
            assert seen == [as_seen(event, seat) for seat in range(players)]


def test_a_redactor_keeps_a_new_field_and_tells_audiences_apart(monkeypatch):
    names = {"team": ALL, "seat": only("seat"), "signs": OWN_TEAM, "mood": THE_TEAM, "new": ALL}
    Grown = attrs.make_class("Grown", {n: attrs.field(default=0) for n in names}, slots=True)
    event = Grown(jp.Team.B, 3, ("a", "b"), "glad", 7)
    for shown in ("signs seat mood", "signs mood", "signs seat", "signs", ""):
        table = names | dict.fromkeys(shown.split(), ALL)
        monkeypatch.setitem(audiences.SEEN_BY, Grown, table)
        for seat in (None, *range(4)):
            assert redactor({Grown: table})([event], seat) == (as_seen(event, seat),)
        assert broadcaster(Grown, table)(event, 4) == [as_seen(event, seat) for seat in range(4)]
    assert as_seen(event, 0) == Grown(jp.Team.B, None, ("a", None), None, 7)
    with pytest.raises(KeyError):  # An event that the table lacks is shown to nobody.
        redactor({})([event], 0)
