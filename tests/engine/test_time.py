"""Time (K)."""

from fractions import Fraction

import pytest
from support.positions import (
    ORIGINS,
    Game,
    player_actions,
    position,
)

import jackpot as jp
from jackpot import (
    Call,
    Deal,
    Fault,
    Phase,
    Reason,
    Suspect,
    Tick,
)

rule = pytest.mark.rule
origins = pytest.mark.parametrize("origin", ORIGINS)


@rule("K1")
@pytest.mark.parametrize(
    ("given", "kept"),
    [(2, 2.0), (1.2344, 1.234), (1.2346, 1.235), (-1.2346, -1.235), (Fraction(1, 3), 0.333)],
)
def test_each_time_is_rounded_to_the_nearest_millisecond(given, kept):
    state = jp.apply(jp.new_game(), Deal(), given)
    assert state.clock == state.events[0].at == kept


@rule("K1")
@pytest.mark.parametrize(
    "clock",
    [float("nan"), float("inf"), -float("inf"), 1e12 + 1, -(10**12) - 1, 10**400, "1", None, True],
)
def test_a_malformed_time_is_refused(clock):
    for state in (jp.new_game(), Game().do(Call(0)).state):
        for ask in (jp.apply, jp.refusal):
            with pytest.raises(jp.InvalidValue, match="clock"):
                ask(state, Tick(), clock)


@rule("K1")
@origins
def test_a_tick_at_the_deadline_always_settles_the_beat(origin):
    state = jp.apply(position(clock=origin), Call(2), origin + 0.0055)
    assert jp.apply(state, Tick(), jp.next_deadline(state)).phase is Phase.BETWEEN_ROUNDS


@rule("K1")
def test_only_a_tick_at_a_beats_end_may_pass_the_largest_time():
    state = jp.apply(position(), Call(2), 1e12)
    assert jp.refusal(state, Tick(), 10**12 + 4) is None
    assert jp.apply(state, Tick(), 1e12 + 4).score == (0, 1)
    for action, clock in [(Deal(), 1e12 + 4), (Tick(), 1e12 + 3), (Tick(), 1e12 + 5)]:
        with pytest.raises(jp.InvalidValue):
            jp.apply(state, action, clock)


@rule("K1", "K2")
@pytest.mark.parametrize("first", [Deal(), Tick()])
@pytest.mark.parametrize("clock", [-5, 0, 5])
def test_the_first_step_may_have_any_time_but_none_after_it_goes_back(first, clock):
    game = Game(state=jp.new_game()).do(first, at=clock)
    assert game.refuses(Tick(), at=clock - 0.001) is Reason.EARLIER_TIME


@rule("K2")
@origins
def test_at_one_instant_the_order_of_actions_decides(origin):
    def signed():
        return Game(origin=origin, stock="2S 3S").fire(0, "cap yawn", at=1)

    assert signed().do(Call(2), Suspect(1, 0)).phase is Phase.PLAYING
    assert signed().do(Suspect(1, 0), Call(2)).settle().fault is Fault.NO_FOUR


@rule("K3")
def test_a_late_deal_settles_the_call_first_dated_at_the_beats_end():
    game = Game().do(Call(2), at=1).do(Deal(), at=60)
    assert game.kinds() == [jp.CallSettled, jp.RoundEnded, jp.Dealt]
    assert [event.at for event in game.events] == [5, 5, 60]


@rule("K3")
def test_nothing_is_dealt_if_the_call_won_the_game():
    game = Game(word="J").do(Call(2), at=1).do(Deal(), at=60)
    assert game.kinds() == [jp.CallSettled, jp.RoundEnded, jp.GameEnded]
    assert (game.deals, game.events[2].at, game.clock) == (1, 5, 60)


@rule("K3", "V2")
@pytest.mark.parametrize("word", ["J", "JACKPOT"])
def test_a_players_action_after_the_beat_finds_the_round_over_and_settles_nothing(word):
    game = Game(word=word).do(Call(2))
    assert {game.refuses(action, at=4) for action in player_actions(game)} == {
        Reason.BETWEEN_ROUNDS
    }
    assert game.phase is Phase.BEAT


@rule("K3")
def test_a_tick_is_accepted_in_every_phase():
    games = [Game().misfire(0), Game(), Game().do(Call(0)), Game(word="J").misfire(0)]
    assert [game.do(Tick(), at=game.now + 1).phase for game in games] == list(Phase)
    assert {game.events for game in games} == {()}
