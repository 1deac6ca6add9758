"""What is allowed, and why not. The rules that act and `legal_actions` both ask here.

A refusal may depend only on what its player can see (V2), so these are given only public facts.
The one secret behind any refusal is the player's own hand.
"""

from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason, illegal
from jackpot.messages import N_, Message
from jackpot.model.actions import (
    Action,
    Fire,
    Pass,
    PlayerAction,
    SetSign,
)
from jackpot.model.phases import BETWEEN_ROUNDS, OVER, PLAYING, Beat, Phase
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, partners
from jackpot.model.tells import Sign, Tell
from jackpot.model.values import show

CLOSED = {BETWEEN_ROUNDS: Reason.BETWEEN_ROUNDS, OVER: Reason.GAME_OVER}
"""The phases in which no player may act (D4). The rules below are for the other two."""


def why_not_pass(seat: int, holder: int | None, beat: Beat | None) -> Reason | None:
    """Nobody passes in a beat (B1), and otherwise only the holder does (P1)."""
    if beat is not None:
        return Reason.PASS_IN_BEAT
    return None if seat == holder else Reason.NOT_HOLDER


def why_not_fire(tells_left: int) -> Reason | None:
    """Anyone may fire at any time in a round (S1), while they have a tell left (S2)."""
    return None if tells_left else Reason.NO_TELLS_LEFT


def why_not_call(beat: Beat | None) -> Reason | None:
    """Nobody calls while a call is on the table (C5)."""
    return None if beat is None else Reason.CALL_IN_BEAT


def why_not_suspect(seat: int, suspects_left: int, beat: Beat | None) -> Reason | None:
    """A player needs a suspect of their own (X3).

    In a beat, the calling team may not suspect (B4), and the other team shares a limit (B3).
    """
    if beat is not None:
        if beat.team is SEAT_TEAMS[seat]:
            return Reason.OWN_BEAT
        if not beat.suspects_left:
            return Reason.NO_BEAT_SUSPECTS_LEFT
    return None if suspects_left else Reason.NO_SUSPECTS_LEFT


def why_not_set_sign(seat: int, phase: Phase, left: tuple[int, int] | None) -> Reason | None:
    """A sign changes only in open play (S4), and while the team has a change left (S6)."""
    if phase is not PLAYING:
        return Reason.SIGN_IN_BEAT
    return None if left is None or left[SIDES[seat]] else Reason.NO_SIGN_CHANGES_LEFT


def why_not_call_for(seat: int, target: int | None, players: int) -> Reason | None:
    """A call names a teammate, which may go unsaid if there is only one (C1)."""
    if target is None:
        return None if len(partners(seat, players)) == 1 else Reason.TARGET_NEEDED
    if not 0 <= target < players:
        return Reason.NO_SUCH_SEAT
    if target == seat:
        return Reason.TARGET_IS_SELF
    return None if SEAT_TEAMS[target] is SEAT_TEAMS[seat] else Reason.NOT_A_TEAMMATE


def why_not_suspect_of(seat: int, target: int, players: int) -> Reason | None:
    """Only an opponent can be suspected (X1)."""
    if not 0 <= target < players:
        return Reason.NO_SUCH_SEAT
    return Reason.NOT_AN_OPPONENT if SEAT_TEAMS[target] is SEAT_TEAMS[seat] else None


def why_not_this_sign(sign: Sign, tells: tuple[Tell, ...], rules: Rules) -> Reason | None:
    """A sign is one or more of the table's tells, up to a limit (S3)."""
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
        named = show(action.seat)
        english = N_("You can only act for your own seat (seat {seat}, not {value}).")
        sentence = Message(english, seat=seat, value=named)
        raise illegal(Reason.WRONG_SEAT, f"seat {seat}, not {named}", sentence)
    return action


def refused(reason: Reason, state: GameState, action: Action, at: float) -> IllegalAction:
    """The error for a refusal. It names the value at fault, which the player already knows."""
    match reason, action:
        case Reason.EARLIER_TIME, _:
            detail = f"{at} is before {state.clock}"
            english = N_("The clock cannot go back ({value} is before {low}).")
            sentence = Message(english, value=str(at), low=str(state.clock))
        case Reason.NO_SUCH_SEAT, _:
            seats = (getattr(action, name, None) for name in ("seat", "target"))
            detail = show(next(seat for seat in seats if seat not in range(state.rules.players)))
            sentence = Message("There is no such seat at this table ({value}).", value=detail)
        case Reason.CARD_NOT_HELD, Pass(card=card):
            detail = str(card)
            sentence = Message("You do not hold that card ({card}).", card=card.symbol)
        case Reason.TELL_NOT_ON_TABLE, Fire() | SetSign():
            tells = (action.tell,) if isinstance(action, Fire) else action.sign
            detail = next(tell.value for tell in tells if tell not in state.tells)
            english = N_("That tell is not one of this table's ({tell}).")
            sentence = Message(english, tell=Message(detail))
        case Reason.SIGN_LENGTH, SetSign(sign=sign):
            longest = state.rules.max_sign_length
            detail = f"{len(sign)}, where a sign has 1 to {longest}"
            english = N_(
                "That sign has too few or too many tells ({count}, where a sign has 1 to {high})."
            )
            sentence = Message(english, count=len(sign), high=longest)
        case _:
            return IllegalAction(reason)
    return illegal(reason, detail, sentence)


def not_an_action(value: object) -> InvalidValue:
    """The error for anything else that was given in place of an action."""
    # Only the type: a list of actions, say, could hold a secret.
    given = f"the class {value.__name__}" if isinstance(value, type) else type(value).__name__
    return InvalidValue(f"action must be an action, such as Pass(0, 'QH') or Deal(), not {given}")
