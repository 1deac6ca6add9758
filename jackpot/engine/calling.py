"""Calling and the beat (C1 to C5, B1 to B6)."""

from jackpot.engine import ending
from jackpot.engine.passing import four_in
from jackpot.engine.state import Draft, GameState, OpenCall, Signal, not_a_state
from jackpot.model.actions import Call
from jackpot.model.events import CallCancelled, Called, CallSettled, Fault, Outcome
from jackpot.model.phases import BEAT, PLAYING, Beat
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, partners
from jackpot.model.time import later


def next_deadline(state: GameState) -> float | None:
    """The end of the beat, if one is running. A `Tick` at that time settles the call."""
    if not isinstance(state, GameState):
        raise not_a_state(state)
    return None if state.beat is None else state.beat.ends_at


def named_by(action: Call, rules: Rules) -> int:
    """Whom a legal call names. At a table of four, that goes without saying (C1)."""
    return partners(action.seat, rules.players)[0] if action.target is None else action.target


def sign_fault(signal: Signal, target: int, at: float, rules: Rules) -> Fault | None:
    """What is wrong with the sign, for a call at this moment (C2). In the room, nothing (C4)."""
    if rules.in_the_room:
        return None
    for signed in signal.signed:
        if signed.seat == target:
            return Fault.LATE if at > signed.until else None
    return Fault.NO_SIGN


def call(game: Draft, action: Call) -> None:
    """Put a call on the table, good or not (C3), and start its beat (B1)."""
    seat, rules, at = action.seat, game.rules, game.clock
    target, team, ends_at = named_by(action, rules), SEAT_TEAMS[seat], later(at, rules.beat_length)
    game.phase = BEAT
    game.beat = Beat(team, ends_at, rules.suspects_per_beat)
    game._call = OpenCall(seat, target, sign_fault(game._signals[SIDES[seat]], target, at, rules))
    game.events = (Called(at, team, ends_at, seat, target),)


def suspect_in_beat(game: Draft, beat: Beat, target: int, caught: bool) -> None:
    """A suspect uses up one of the beat's (B3). Catching the named player cancels the call (B5)."""
    assert game._call is not None
    if caught and target == game._call.target:
        game.phase, game.beat, game._call = PLAYING, None, None
        game.events += (CallCancelled(game.clock, beat.team, target),)
    else:
        game.beat = Beat(beat.team, beat.ends_at, beat.suspects_left - 1)


def settle(game: Draft, beat: Beat) -> None:
    """The named player shows their cards, and one team wins the round (B6)."""
    made, team, at = game._call, beat.team, beat.ends_at  # K3: dated at the beat's end.
    assert made is not None
    hand = game.hands[made.target]
    fault = made.sign_fault if four_in(hand) else Fault.NO_FOUR
    game.events = (CallSettled(at, team, made.seat, made.target, hand, fault is None, fault),)
    if fault is None:
        ending.end_round(game, at, Outcome.JACKPOT, team)
    else:
        ending.end_round(game, at, Outcome.MISFIRE, team.other)
