"""What is allowed, and why not. `apply`, `refusal` and `legal_actions` all ask here.

A refusal may depend only on what its player can see (V2). So the rules of *when* read `Visible`,
which states and views both are, and the one secret that any rule reads is the player's own hand.
"""

from collections.abc import Callable
from typing import Any, Protocol

from jackpot.engine.calling import is_over
from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.model.actions import (
    Action,
    Call,
    Deal,
    Fire,
    Pass,
    PlayerAction,
    SetSign,
    Suspect,
    Tick,
)
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER, PLAYING, Beat, Phase
from jackpot.model.seats import SEAT_TEAMS, partners
from jackpot.model.tells import Sign
from jackpot.model.values import show


class Visible(Protocol):
    """The public facts that decide when a player may act."""

    @property
    def phase(self) -> Phase: ...
    @property
    def holder(self) -> int | None: ...
    @property
    def tells_left(self) -> tuple[int, ...]: ...
    @property
    def suspects_left(self) -> tuple[int, ...]: ...
    @property
    def beat(self) -> Beat | None: ...


CLOSED = {BETWEEN_ROUNDS: Reason.BETWEEN_ROUNDS, OVER: Reason.GAME_OVER}
"""D4: the phases in which no player may act. The rules of *when* below are for the other two."""

_NOT_HOLDER = Reason.NOT_HOLDER  # The usual answer, and slow to read from the enum.


def why_not_pass(table: Visible, seat: int) -> Reason | None:
    """B1, P1."""
    if table.phase is BEAT:
        return Reason.PASS_IN_BEAT
    return None if seat == table.holder else _NOT_HOLDER


def why_not_fire(table: Visible, seat: int) -> Reason | None:
    """S1, S2."""
    return None if table.tells_left[seat] else Reason.NO_TELLS_LEFT


def may_set_sign(phase: Phase) -> bool:
    """S4: in a round, but not in a beat."""
    return phase is PLAYING


def why_not_call(table: Visible) -> Reason | None:
    """C5."""
    return Reason.CALL_IN_BEAT if table.phase is BEAT else None


def why_not_suspect(table: Visible, seat: int) -> Reason | None:
    """B4, B3, X3."""
    beat = table.beat
    if beat is not None:
        if beat.team is SEAT_TEAMS[seat]:
            return Reason.OWN_BEAT
        if not beat.suspects_left:
            return Reason.NO_BEAT_SUSPECTS_LEFT
    return None if table.suspects_left[seat] else Reason.NO_SUSPECTS_LEFT


def why_not_call_for(seat: int, target: int | None, players: int) -> Reason | None:
    """C1."""
    if target is None:
        return None if len(partners(seat, players)) == 1 else Reason.TARGET_NEEDED
    if not 0 <= target < players:
        return Reason.NO_SUCH_SEAT
    if target == seat:
        return Reason.TARGET_IS_SELF
    return None if SEAT_TEAMS[target] is SEAT_TEAMS[seat] else Reason.NOT_A_TEAMMATE


def why_not_suspect_of(seat: int, target: int, players: int) -> Reason | None:
    """X1."""
    if not 0 <= target < players:
        return Reason.NO_SUCH_SEAT
    return Reason.NOT_AN_OPPONENT if SEAT_TEAMS[target] is SEAT_TEAMS[seat] else None


def why_not_this_sign(state: GameState, sign: Sign) -> Reason | None:
    """S3."""
    if not 1 <= len(sign) <= state.rules.max_sign_length:
        return Reason.SIGN_LENGTH
    return None if set(sign).issubset(state.tells) else Reason.TELL_NOT_ON_TABLE


def _pass(state: GameState, action: Pass) -> Reason | None:
    seat, card = action.seat, action.card
    for held in state.hands[seat]:  # Quicker than ``in``, which is slow for a class with an order.
        if held is card:
            return why_not_pass(state, seat)
    return why_not_pass(state, seat) or Reason.CARD_NOT_HELD


def _fire(state: GameState, action: Fire) -> Reason | None:
    return why_not_fire(state, action.seat) or (
        None if action.tell in state._ledger.tells else Reason.TELL_NOT_ON_TABLE
    )


def _set_sign(state: GameState, action: SetSign) -> Reason | None:
    return (
        why_not_this_sign(state, action.sign) if may_set_sign(state.phase) else Reason.SIGN_IN_BEAT
    )


def _call(state: GameState, action: Call) -> Reason | None:
    return why_not_call(state) or why_not_call_for(action.seat, action.target, state.rules.players)


def _suspect(state: GameState, action: Suspect) -> Reason | None:
    seat, players = action.seat, state.rules.players
    return why_not_suspect(state, seat) or why_not_suspect_of(seat, action.target, players)


_PLAYER_RULES: dict[type, Callable[[GameState, Any], Reason | None] | None] = {
    Pass: _pass,
    Fire: _fire,
    SetSign: _set_sign,
    Call: _call,
    Suspect: _suspect,
    Deal: None,
    Tick: None,
}


def why_not(state: GameState, action: Any, at: float) -> Reason | None:
    """Why this action is refused at this time, or ``None`` if it is not."""
    try:
        rule = _PLAYER_RULES[type(action)]
    except KeyError:
        raise _not_an_action(action) from None
    if at < state.clock and state._started:  # K1, K2
        return Reason.EARLIER_TIME
    # V2: whether a finished beat wins the game is still a secret.
    phase = BETWEEN_ROUNDS if state.beat and is_over(state.beat, at) else state.phase
    if rule is None:
        return _why_not_deal(phase) if type(action) is Deal else None  # K3
    if not 0 <= action.seat < state.rules.players:
        return Reason.NO_SUCH_SEAT
    return rule(state, action) if phase is PLAYING or phase is BEAT else CLOSED[phase]


def _why_not_deal(phase: Phase) -> Reason | None:
    if phase is BETWEEN_ROUNDS:
        return None
    return Reason.GAME_OVER if phase is OVER else Reason.ROUND_IN_PLAY


def own_action(action: Any, seat: int) -> PlayerAction:
    """What came from a seat, if it is that seat's to do."""
    if type(action) not in _PLAYER_RULES:
        raise _not_an_action(action)
    if _PLAYER_RULES[type(action)] is None:
        raise IllegalAction(Reason.HOST_ACTION)
    if action.seat != seat:
        raise IllegalAction(Reason.WRONG_SEAT, f"seat {seat}, not {show(action.seat)}")
    return action  # type: ignore[no-any-return]


def refused(reason: Reason, state: GameState, action: Action, at: float) -> IllegalAction:
    """The error for a refusal. It names the value at fault, which the player already knows."""
    match reason, action:
        case Reason.EARLIER_TIME, _:
            detail = f"{at} is before {state.clock}"
        case Reason.NO_SUCH_SEAT, _:
            seats = (getattr(action, name, None) for name in ("seat", "target"))
            detail = show(next(seat for seat in seats if seat not in range(state.rules.players)))
        case Reason.CARD_NOT_HELD, Pass(card=card):
            detail = str(card)
        case Reason.TELL_NOT_ON_TABLE, Fire(tell=tell):
            detail = tell.value
        case Reason.TELL_NOT_ON_TABLE, SetSign(sign=sign):
            detail = next(tell.value for tell in sign if tell not in state.tells)
        case Reason.SIGN_LENGTH, SetSign(sign=sign):
            detail = f"{len(sign)}, where a sign has 1 to {state.rules.max_sign_length}"
        case _:
            detail = ""
    return IllegalAction(reason, detail)


def _not_an_action(value: object) -> InvalidValue:
    # Only the type: a list of actions, say, could hold a secret.
    given = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
    return InvalidValue(f"action must be an action, such as Pass(0, 'QH') or Deal(), not {given}")
