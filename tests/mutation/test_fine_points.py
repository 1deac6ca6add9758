"""Behaviour of the engine and the views that a mutant could change with no other test noticing."""

from hashlib import shake_256
from itertools import permutations
from random import Random

import pytest
from support.forgeries import sound
from support.positions import HANDS, Game, cards

import jackpot as jp
from jackpot import Call, Fire, Reason, Tick
from jackpot.engine import chance
from jackpot.testing import check_invariants

FOUR = jp.Rules(players=4)


@pytest.mark.parametrize(
    "ask",
    [
        jp.next_deadline,
        jp.spectate,
        lambda state: jp.observe(state, 0),
        lambda state: jp.news(state, 0),
        lambda state: jp.refusal(state, Tick(), 0),
    ],
)
def test_what_was_given_for_a_state_is_named(ask):
    with pytest.raises(jp.InvalidValue, match=r"^state must be a GameState, not a Rules$"):
        ask(FOUR)


def test_a_bad_seed_and_a_bad_list_of_hands_are_named():
    with pytest.raises(jp.InvalidValue, match=r"^seed must be a whole number"):
        jp.new_game(seed="7")
    with pytest.raises(jp.InvalidValue, match=r"^hands must be a list of 4, not \['2H'\]$"):
        jp.arrange(FOUR, ["2H"])


@pytest.mark.parametrize(
    ("action", "reason", "ending"),
    [
        (jp.Deal(), Reason.HOST_ACTION, "deal or tick."),
        (Call(2), Reason.WRONG_SEAT, "own seat (seat 0, not 2)."),
    ],
)
def test_a_seat_acts_only_for_itself(action, reason, ending):
    table = jp.Table(state=Game().state)
    with pytest.raises(jp.IllegalAction) as caught:
        table.submit(0, action, 0)
    assert caught.value.reason is reason
    assert str(caught.value).endswith(ending)
    with pytest.raises(jp.InvalidValue, match=r"not str$"):
        table.submit(0, "call", 0)
    table.submit(0, Call(0), 0)
    assert table.state.phase is jp.Phase.BEAT


def test_a_seat_off_the_table_is_named_in_an_action_with_no_target():
    with pytest.raises(jp.IllegalAction, match=r"table \(9\)\.$"):
        Game().do(Fire(9, "sip"))


def test_arrange_starts_from_seed_0_at_time_0():
    assert jp.arrange(FOUR, HANDS) == jp.arrange(FOUR, HANDS, seed=0, clock=0)


def test_a_new_game_is_the_same_after_storage():
    state = jp.new_game(seed=7)
    assert jp.codec.loads(jp.codec.dumps(state), jp.GameState) == state


@pytest.mark.rule("X4")
def test_a_seed_gives_the_same_reshuffle_in_every_release():
    assert sound("reshuffled").stock[:5] == cards("4C AH JC 7S TC")


def test_the_seeds_of_bots_are_the_same_in_every_release():
    digest = shake_256(b"jackpot:bot 3:5:ff").digest(16)
    assert chance.derive_seed(255, "bot 3", 5) == int.from_bytes(digest)


@pytest.mark.rule("S5")
def test_spoiling_ones_own_sign_leaves_a_partners_alone():
    game = Game().fire(0, "cap yawn").fire(2, "cap yawn").fire(0, "tap")
    assert game.signed() == [2]


@pytest.mark.rule("S5")
@pytest.mark.parametrize("order", list(permutations([1, 3, 5, 7])))
def test_those_who_have_signed_are_in_seat_order_whoever_signs_or_spoils_first(order):
    game = Game(players=8)
    for count, seat in enumerate(order, 1):
        assert game.fire(seat, "sip").signed(1) == sorted(order[:count])
    for count, seat in enumerate(order, 1):
        assert game.fire(seat, "tap").signed(1) == sorted(order[count:])


def test_the_seat_after_the_last_has_no_view():
    with pytest.raises(jp.InvalidValue, match="seat must be from 0 to 3, not 4"):
        Game().view(4)


@pytest.mark.rule("B6")
def test_the_other_team_learns_all_of_a_settlement_but_the_fault():
    state = sound("no sign")
    assert jp.news(state, 1)[0] == jp.CallSettled(4, jp.Team.A, 2, 0, state.hands[0], False, None)


def test_the_winner_is_in_every_view_and_the_score_is_in_the_repr():
    state = sound("won")
    assert jp.spectate(state).winner is jp.observe(state, 1).winner is jp.Team.A
    assert repr(state) == "<GameState over: 4 players, deal 1, score 1-0, move 3, clock 8.0>"


@pytest.mark.rule("V1")
def test_a_debugger_that_prints_a_states_private_parts_shows_no_secret():
    state = sound("called")
    for part in (state._ledger, state._signals[0], state._call):
        assert repr(part) == object.__repr__(part)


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


def test_every_tell_has_its_words():
    words = [jp.describe(jp.Fired(0, 0, tell), ["Ada"])[4:-1] for tell in jp.Tell]
    assert ", ".join(words) == (
        "sips a drink, yawns, shrugs, taps the table, checks a phone, adjusts a cap, winks, "
        "coughs, nods, stretches, sniffs, smiles, frowns, scratches an ear, whistles, leans back"
    )


def test_every_fault_has_its_words():
    late = Game(state=sound("called late")).settle()
    assert jp.describe(late).endswith("K♥: the call was late.")
    assert jp.describe(sound("no four").events[0]).endswith("5♠: no four.")


def test_a_dealt_sign_of_two_tells_is_told_in_order():
    assert jp.describe(Game().news(0)[0]).endswith(" Team A's sign is cap, yawn.")
