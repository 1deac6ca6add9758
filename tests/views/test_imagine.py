"""States that fit a view."""

from random import Random

import pytest
from support.forgeries import sound
from support.positions import Game, cards

import jackpot as jp
from jackpot import Call, Fault, SetSign, Suspect, Tick
from jackpot.testing import check_invariants

GAMES = {
    "fresh": Game(state=jp.new_game(jp.Rules(players=6))),
    "ticked": Game(state=jp.new_game(jp.Rules(players=6))).do(Tick(), at=-3),
    "playing": Game(players=6).fire(0, "cap").do(SetSign(2, "nod"), Suspect(1, 0)).fire(4, "nod"),
    "beat": Game(players=6).pass_on().do(Call(2, 0), at=1).do(Suspect(1, 4)),
    "between": Game(players=6).misfire(0),
    "over": Game(players=6, word="J").misfire(0),
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_imagined_state_gives_the_same_view(game):
    rng = Random(1)
    for seat in list(range(6)) * 3:
        state = jp.imagine(game.view(seat), rng)
        assert jp.observe(state, seat) == game.view(seat)
        assert sorted(sum(state.hands, state.stock + state.discard)) == list(
            jp.DECK if game.deals else ()
        )
        assert jp.refusal(state, Tick(), -9) == jp.refusal(game.state, Tick(), -9)


def test_secrets_vary_but_the_same_generator_gives_the_same_state():
    view = GAMES["beat"].view(1)
    states = [jp.imagine(view, Random(seed)) for seed in range(60)]
    assert states[0] == jp.imagine(view, Random(0))
    assert len({state.hands for state in states}) == 60
    assert len({state.signs[0] for state in states}) > 6
    settled = [jp.apply(state, Tick(), 5).events[0] for state in states]
    assert len({(event.seat, event.target) for event in settled}) == 6


def test_known_cards_go_to_their_seats():
    known = {"kh": 0, jp.Card.parse("AS"): 1, "2D": 3}
    state = jp.imagine(Game().view(1), Random(1), known=known)
    assert all(jp.Card.parse(card) in state.hands[seat] for card, seat in known.items())


@pytest.mark.parametrize(
    ("known", "named"),
    [
        ({"AS": 0}, "AS to seat 0"),
        ({"2H": 0}, "2H to seat 0"),
        ({"KD": 0, "kd": 2}, "KD to seat 2"),
        ({"KD": 1}, "seat 1 5 cards"),
        (dict.fromkeys(cards("9D TD JD QD KD"), 2), "seat 2 5 cards"),
        ({"KD": -1}, "-1"),
        ({"KX": 0}, "KX"),
        (["KD"], "list"),
    ],
)
def test_known_cards_that_contradict_the_view_are_refused(known, named):
    with pytest.raises(jp.InvalidValue, match=named):
        jp.imagine(Game().do(Suspect(1, 0)).view(1), Random(1), known=known)


@pytest.mark.parametrize(("called", "fault"), [(15, None), (15.001, Fault.LATE)])
def test_the_callers_imagined_call_is_judged_as_it_was_made(called, fault):
    game = Game().fire(0, "cap yawn").do(Call(2), at=called).fire(0, "tap", at=16)
    state = jp.imagine(game.view(2), Random(1), known=dict.fromkeys(game.hands[0], 0))
    assert jp.apply(state, Tick(), 20).events[0].fault is fault


@pytest.mark.parametrize("name", ["new", "dealt", "called", "jackpot"])
def test_an_imagined_state_is_sound_and_has_no_news(name):
    state = jp.imagine(jp.observe(sound(name), 1), Random(0))
    check_invariants(state)
    assert jp.news(state, 1) == ()


def test_each_imagined_state_has_deals_of_its_own_to_come():
    view, rng = jp.observe(sound("jackpot"), 0), Random(0)
    assert len({jp.apply(jp.imagine(view, rng), jp.Deal(), 9).hands for _ in range(5)}) == 5


def test_imagined_opponents_have_signed_when_their_latest_tell_is_their_imagined_sign():
    view, rng = Game().fire(3, "tap").fire(1, "sip nod").fire(0, "cap").view(0), Random(0)
    found = {}
    for _ in range(100):
        theirs = jp.observe(jp.imagine(view, rng), 1)
        found[theirs.sign[0]] = [entry.seat for entry in theirs.signed]
    assert {tell: seats for tell, seats in found.items() if seats} == {"nod": [1], "tap": [3]}


def test_an_imagined_call_counts_a_sign_that_was_completed_in_the_same_millisecond():
    game = Game().fire(0, "cap yawn").do(Call(2))
    assert Game(state=jp.imagine(game.view(0), Random(0))).settle().won


def test_a_named_opponent_has_signed_with_its_last_tell_before_the_call():
    game = Game(players=6).fire(0, "tap nod").do(Call(2, 0), at=1).fire(0, "sip", at=2)
    four = dict.fromkeys(game.hands[0], 0)
    states = [jp.imagine(game.view(1), Random(n), known=four, named=0) for n in range(20)]
    calls = [jp.apply(state, Tick(), 9).events[0] for state in states]
    assert {(call.seat, call.target, call.won) for call in calls} == {(2, 0, True), (4, 0, True)}


@pytest.mark.parametrize(
    ("game", "seat", "named", "message"),
    [
        (Game(), 1, 0, "no call"),
        (GAMES["beat"], 1, 3, "not for that seat"),
        (GAMES["beat"], 2, 4, "not for that seat"),
        (GAMES["beat"], 1, 6, "6"),
        (Game().do(Call(2)), 0, 2, "only this seat"),
    ],
)
def test_a_named_seat_that_contradicts_the_view_is_refused(game, seat, named, message):
    with pytest.raises(jp.InvalidValue, match=message):
        jp.imagine(game.view(seat), Random(1), named=named)


@pytest.mark.parametrize("team", ["A", None])
def test_a_game_that_ended_early_is_imagined_so(team):
    view = jp.observe(jp.apply(jp.new_game(seed=1), jp.Concede(team), 0), 0)
    assert jp.observe(jp.imagine(view, Random(0)), 0) == view
