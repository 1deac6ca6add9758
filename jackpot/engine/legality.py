"""What is allowed, and why not. The rules that act and `legal_actions` both ask here.

A refusal may depend only on what its player can see (V2), so these are given only public facts.
The one secret behind any refusal is the player's own hand.
"""

from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.model.actions import (
    Action,
    Fire,
    Pass,
    PlayerAction,
    SetSign,
)
from jackpot.model.phases import BETWEEN_ROUNDS, OVER, PLAYING, Beat
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, partners
from jackpot.model.tells import Sign, Tell
from jackpot.model.values import show

CLOSED = {BETWEEN_ROUNDS: Reason.BETWEEN_ROUNDS, OVER: Reason.GAME_OVER}
"""D4: the phases in which no player may act. The rules below are for the other two."""

SIGN_PHASE = PLAYING
"""S4: a sign may change in a round, but not in a beat."""

# `legal_actions` meets these all the time, and on Python 3.11 an enum's members are slow to read.
_NOT_HOLDER, _PASS_IN_BEAT = Reason.NOT_HOLDER, Reason.PASS_IN_BEAT
_CALL_IN_BEAT, _OWN_BEAT = Reason.CALL_IN_BEAT, Reason.OWN_BEAT


def why_not_pass(seat: int, holder: int | None, beat: Beat | None) -> Reason | None:
    """B1, P1."""
    if beat is not None:
        return _PASS_IN_BEAT
    return None if seat == holder else _NOT_HOLDER


def why_not_fire(tells_left: int) -> Reason | None:
    """S1, S2."""
    return None if tells_left else Reason.NO_TELLS_LEFT


def why_not_call(beat: Beat | None) -> Reason | None:
    """C5."""
    return None if beat is None else _CALL_IN_BEAT


def why_not_suspect(seat: int, suspects_left: int, beat: Beat | None) -> Reason | None:
    """B4, B3, X3."""
    if beat is not None:
        if beat.team is SEAT_TEAMS[seat]:
            return _OWN_BEAT
        if not beat.suspects_left:
            return Reason.NO_BEAT_SUSPECTS_LEFT
    return None if suspects_left else Reason.NO_SUSPECTS_LEFT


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


def why_not_this_sign(sign: Sign, tells: tuple[Tell, ...], rules: Rules) -> Reason | None:
    """S3."""
    if not 1 <= len(sign) <= rules.max_sign_length:
        return Reason.SIGN_LENGTH
    for tell in sign:
        if tell not in tells:
            return Reason.TELL_NOT_ON_TABLE
    return None


def own_action(action: object, seat: int) -> PlayerAction:
    """What came from a seat, if it is that seat's to do."""
    if not isinstance(action, PlayerAction):
        if isinstance(action, Action):
            raise IllegalAction(Reason.HOST_ACTION)
        raise not_an_action(action)
    if action.seat != seat:
        raise IllegalAction(Reason.WRONG_SEAT, f"seat {seat}, not {show(action.seat)}")
    return action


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


def not_an_action(value: object) -> InvalidValue:
    """The error for anything else that was given in place of an action."""
    # Only the type: a list of actions, say, could hold a secret.
    given = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
    return InvalidValue(f"action must be an action, such as Pass(0, 'QH') or Deal(), not {given}")
