"""The claims about a state's events: that they are one step, and the one that led here."""

from collections.abc import Callable
from typing import Any

from jackpot.engine.invariants.claims import (
    Claims,
    are_partners,
    four,
    is_hand,
    is_time,
    seated,
    team,
)
from jackpot.engine.state import GameState
from jackpot.model.events import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    Fault,
    Fired,
    GameEnded,
    Outcome,
    Passed,
    Reshuffled,
    RoundEnded,
    SignChanged,
    Suspected,
)
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER, PLAYING, Phase
from jackpot.model.time import to_ms

# Each step's events, and the phases that it can leave the game in.
_MOVES: dict[tuple[type, ...], tuple[Phase, ...]] = {
    (Passed,): (PLAYING,),
    (Passed, RoundEnded): (BETWEEN_ROUNDS,),
    (Fired,): (PLAYING, BEAT),
    (Called,): (BEAT,),
    (Suspected,): (PLAYING, BEAT),
    (Suspected, Reshuffled): (PLAYING, BEAT),
    (Suspected, CallCancelled): (PLAYING,),
    (Suspected, Reshuffled, CallCancelled): (PLAYING,),
}
_STEPS: dict[tuple[type, ...], tuple[Phase, ...]] = {
    **_MOVES,
    **{(*move, GameEnded): (OVER,) for move in _MOVES},
    (): tuple(Phase),
    (Dealt,): (PLAYING,),
    (GameEnded,): (OVER,),
    (SignChanged,): (PLAYING,),
    (CallSettled, RoundEnded): (BETWEEN_ROUNDS,),
    (CallSettled, RoundEnded, Dealt): (PLAYING,),
    (CallSettled, RoundEnded, GameEnded): (OVER,),
}


def last_step(state: GameState) -> Claims:
    """Every claim, for a state whose other fields are sound."""
    events = state.events
    yield (
        state.phase in _STEPS.get(tuple(map(type, events)), ()),
        "K3: events must be those of one step that leads to this phase",
    )
    for event in events:
        ended = state.last_round
        by_the_host = type(event) is Dealt or (type(event) is GameEnded and state.early_end)
        settled = type(events[0]) is CallSettled and not by_the_host
        yield (
            event.at == (ended.at if ended and settled else state.clock),
            "K3: events must be dated at the clock, or at the end of the beat that they settle",
        )
        fits, rule = _FITS[type(event)]
        yield fits(state, event), f"{rule}: events has a {type(event).__name__} that does not fit"


def _dealt(state: GameState, event: Dealt) -> bool:
    return (
        (event.dealer, event.hands, event.signs) == (state.dealer, state.hands, state.signs)
        and all(len(sign) == 1 for sign in state.signs if state.deals > 1)  # Or it was arranged.
        and not (state.passes or state.tell_log or state.discard)
        and set(state.suspects_left) == {state.rules.suspects_per_round}
        and set(state.sign_changes_left or [None]) == {state.rules.sign_changes_per_round}
    )


def _passed(state: GameState, event: Passed) -> bool:
    return (
        event.to == state.holder
        and event.seat == (event.to - 1) % state.rules.players
        and event.card in state.hands[event.to]
    )


def _fired(state: GameState, event: Fired) -> bool:
    return state.tell_log[-1:] == (event,)


def _sign_changed(state: GameState, event: SignChanged) -> bool:
    signal, changes = state._signals[event.team], state.sign_changes_left
    return (
        event.seat in range(event.team, state.rules.players, 2)
        and (event.sign, len(state.tell_log)) == (signal.sign, signal.since)
        and not (changes and changes[event.team] == state.rules.sign_changes_per_round)
    )


def _called(state: GameState, event: Called) -> bool:
    beat, call = state.beat, state._call
    if beat is not None and call is not None:
        told = (event.ends_at, event.seat, event.target, state.rules.suspects_per_beat)
        if told != (beat.ends_at, call.seat, call.target, beat.suspects_left):
            return False
    return (
        event.seat is not None
        and event.target is not None
        and are_partners(state, event.seat, event.target)
        and event.team is team(event.seat)
        and is_time(event.ends_at, state.rules)
        and to_ms(event.ends_at) == to_ms(event.at) + to_ms(state.rules.beat_length)
    )


def _suspected(state: GameState, event: Suspected) -> bool:
    lost = four(event.hand)[: state.rules.cards_lost]
    kept = [card for card in event.hand if card not in lost]
    return (
        seated(state, event.seat, event.target)
        and team(event.seat) is not team(event.target)
        and is_hand(event.hand)
        and (event.caught, event.lost) == (bool(lost), lost)
        and (not lost or state.discard[-len(lost) :] == lost)
        and event.drawn == tuple(card for card in state.hands[event.target] if card not in kept)
        and set(event.hand) & set(state.hands[event.target]) == set(kept)
        and len(event.hand) == len(state.hands[event.target])
    )


def _reshuffled(state: GameState, event: Reshuffled) -> bool:
    catch = state.events[0]
    return isinstance(catch, Suspected) and catch.caught and state.discard == catch.lost


def _call_cancelled(state: GameState, event: CallCancelled) -> bool:
    catch = state.events[0]
    return (
        isinstance(catch, Suspected)
        and catch.caught
        and (event.team, event.target) == (team(catch.target), catch.target)
    )


def _call_settled(state: GameState, event: CallSettled) -> bool:
    faults: tuple[Fault | None, ...] = (Fault.NO_FOUR,)
    if four(event.hand):
        faults = (None,) if state.rules.in_the_room else (None, Fault.NO_SIGN, Fault.LATE)
    result = (Outcome.JACKPOT, event.team) if event.won else (Outcome.MISFIRE, event.team.other)
    return (
        are_partners(state, event.seat, event.target)
        and event.team is team(event.seat)
        and is_hand(event.hand)
        and (state.phase is PLAYING or event.hand == state.hands[event.target])
        and event.fault in faults
        and event.won == (event.fault is None)
        and state.events[1] == RoundEnded(event.at, *result)
    )


def _round_ended(state: GameState, event: RoundEnded) -> bool:
    by_a_pass = type(state.events[0]) is Passed
    return event == state.last_round and by_a_pass == (event.winner is None)


def _game_ended(state: GameState, event: GameEnded) -> bool:
    first = type(state.events[0])
    if event.early_end is not None:
        fits_the_step = first in (CallSettled, GameEnded)
    else:
        fits_the_step = first is not GameEnded and (first is CallSettled) == bool(event.winner)
    return fits_the_step and (event.winner, event.early_end) == (state.winner, state.early_end)


_FITS: dict[type, tuple[Callable[[GameState, Any], bool], str]] = {
    Dealt: (_dealt, "D3"),
    Passed: (_passed, "P1"),
    Fired: (_fired, "S1"),
    SignChanged: (_sign_changed, "S4"),
    Called: (_called, "C1"),
    Suspected: (_suspected, "X2"),
    Reshuffled: (_reshuffled, "X4"),
    CallCancelled: (_call_cancelled, "B5"),
    CallSettled: (_call_settled, "B6"),
    RoundEnded: (_round_ended, "E1"),
    GameEnded: (_game_ended, "E3"),
}
