"""Calling and the beat (C1 to C5, B1 to B6)."""

from jackpot.engine import ending
from jackpot.engine.draft import Draft
from jackpot.engine.legality import why_not_call, why_not_call_for
from jackpot.engine.passing import four_in
from jackpot.engine.state import GameState, OpenCall, Signal, not_a_state
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Call
from jackpot.model.events import CallCancelled, Called, CallSettled, Fault, Outcome
from jackpot.model.phases import BEAT, PLAYING, Beat, Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, partners
from jackpot.model.time import later

_beat = speedups.constructor(Beat)
_open_call = speedups.constructor(OpenCall)
_called = speedups.constructor(Called)
_cancelled = speedups.constructor(CallCancelled)
_settled = speedups.constructor(CallSettled)


def next_deadline(state: GameState) -> float | None:
    """The end of the beat, if one is running. A `Tick` at that time settles the call."""
    if not isinstance(state, GameState):
        raise not_a_state(state)
    return None if state.beat is None else state.beat.ends_at


def named_by(action: Call, rules: Rules) -> int:
    """Whom a legal call names. At a table of four, that goes without saying (C1)."""
    return partners(action.seat, rules.players)[0] if action.target is None else action.target


def in_time(signed: Signed, at: float) -> bool:
    """Whether a sign is still good for a call at this moment (C2)."""
    return at <= signed.until


def sign_fault(signed: tuple[Signed, ...], target: int, at: float) -> Fault | None:
    """What is wrong with the sign, for a call at this moment (C2)."""
    for entry in signed:
        if entry.seat == target:
            return None if in_time(entry, at) else Fault.LATE
    return Fault.NO_SIGN


def open_call(seat: int, target: int, signal: Signal, at: float, rules: Rules) -> OpenCall:
    """A call, with its sign judged there and then. In the room, no sign is needed (C4)."""
    fault = None if rules.in_the_room else sign_fault(signal.signed, target, at)
    return _open_call(seat, target, fault)


def call(game: Draft, action: Call) -> Reason | None:
    """Put a call on the table, good or not (C3), and start its beat (B1)."""
    seat, rules, at = action.seat, game.rules, game.clock
    if reason := why_not_call(game.beat) or why_not_call_for(seat, action.target, rules.players):
        return reason
    target, team, ends_at = named_by(action, rules), SEAT_TEAMS[seat], later(at, rules.beat_length)
    game.phase = BEAT
    game.beat = _beat(team, ends_at, rules.suspects_per_beat)
    game._call = open_call(seat, target, game._signals[SIDES[seat]], at, rules)
    game.events = (_called(at, team, ends_at, seat, target),)
    return None


def suspect_in_beat(game: Draft, beat: Beat, target: int, caught: bool) -> None:
    """A suspect uses up one of the beat's (B3). Catching the named player cancels the call (B5)."""
    assert game._call is not None
    if caught and target == game._call.target:
        game.phase, game.beat, game._call = PLAYING, None, None
        game.events += (_cancelled(game.clock, beat.team, target),)
    else:
        game.beat = _beat(beat.team, beat.ends_at, beat.suspects_left - 1)


def settle(game: Draft, beat: Beat) -> None:
    """The named player shows their cards, and one team wins the round (B6)."""
    made, team, at = game._call, beat.team, beat.ends_at  # K3: dated at the beat's end.
    assert made is not None
    hand = game.hands[made.target]
    fault = made.sign_fault if four_in(hand) else Fault.NO_FOUR
    game.events = (_settled(at, team, made.seat, made.target, hand, fault is None, fault),)
    if fault is None:
        ending.end_round(game, at, Outcome.JACKPOT, team)
    else:
        ending.end_round(game, at, Outcome.MISFIRE, team.other)
