"""Events as each seat sees them."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from jackpot.engine.state import GameState, not_a_state
from jackpot.model import quick
from jackpot.model.cards import Hand
from jackpot.model.events import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    Event,
    Fired,
    GameEnded,
    Passed,
    Reshuffled,
    RoundEnded,
    SignChanged,
    Suspected,
)
from jackpot.model.seats import SEAT_TEAMS, SIDES, Team, as_seat
from jackpot.model.tells import Sign

_new_called = quick.constructor(Called)
_new_dealt = quick.constructor(Dealt)
_new_passed = quick.constructor(Passed)


def news(state: GameState, seat: SupportsIndex | None) -> tuple[Event, ...]:
    """The last step's events as a seat sees them. ``None`` is a spectator.

    >>> import jackpot as jp
    >>> state = jp.apply(jp.new_game(jp.Rules(players=4), seed=7), jp.Deal(), 0)
    >>> news(jp.apply(state, jp.Pass(0, state.hands[0][0]), 1.2), 2)
    (Passed(at=1.2, seat=0, to=1, card=None),)
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    return redact(state.events, None if seat is None else as_seat(seat, state.rules.players))


def redact(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """Full events, with all that this seat may not know left out."""
    seen: list[Event] = []
    for event in events:  # On Python 3.11, a comprehension costs more than one or two events do.
        seen.append(_REDACTIONS[type(event)](event, seat))
    return tuple(seen)


def _plays_for(team: Team, seat: int | None) -> bool:
    return seat is not None and SEAT_TEAMS[seat] is team


def _dealt(event: Dealt, seat: int | None) -> Dealt:
    """D1, S3."""
    hands: list[Hand | None] = [None] * len(event.hands)
    signs: list[Sign | None] = [None, None]
    if seat is not None:
        hands[seat], signs[SIDES[seat]] = event.hands[seat], event.signs[SIDES[seat]]
    return _new_dealt(event.at, event.dealer, tuple(hands), (signs[0], signs[1]))


def _passed(event: Passed, seat: int | None) -> Passed:
    """P2."""
    if seat == event.seat or seat == event.to:
        return event
    return _new_passed(event.at, event.seat, event.to, None)


def _sign_changed(event: SignChanged, seat: int | None) -> SignChanged:
    """S4."""
    return event if _plays_for(event.team, seat) else SignChanged(event.at, event.team, None, None)


def _called(event: Called, seat: int | None) -> Called:
    """B2."""
    if seat == event.seat:
        return event
    return _new_called(event.at, event.team, event.ends_at, None, None)


def _suspected(event: Suspected, seat: int | None) -> Suspected:
    """X2."""
    if seat == event.target:
        return event
    return Suspected(event.at, event.seat, event.target, event.hand, event.caught, event.lost, None)


def _call_settled(event: CallSettled, seat: int | None) -> CallSettled:
    """B6."""
    if _plays_for(event.team, seat):
        return event
    return CallSettled(event.at, event.team, event.seat, event.target, event.hand, event.won, None)


def _public(event: Event, seat: int | None) -> Event:
    return event


# There is no default, so a new kind of event is shown to nobody until it is listed here.
_REDACTIONS: dict[type, Callable[[Any, int | None], Event]] = {
    Dealt: _dealt,
    Passed: _passed,
    Fired: _public,
    SignChanged: _sign_changed,
    Called: _called,
    Suspected: _suspected,
    Reshuffled: _public,
    CallCancelled: _public,
    CallSettled: _call_settled,
    RoundEnded: _public,
    GameEnded: _public,
}
