"""Why a shipped bot gave an answer. It is worked out only when asked for, and changes nothing."""

from collections.abc import Mapping

from jackpot import (
    Call,
    Fire,
    Observation,
    Pass,
    PlayerAction,
    SetSign,
    Suspect,
    Wait,
    four_in,
    next_seat,
    signed_in_time,
)
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer


def explain_answer(
    view: Observation,
    answer: PlayerAction | Wait | None,
    *,
    signer: Signer,
    changes: SignChanges | None = None,
    signing: CuedSigning | None = None,
    reader: TellReader | None = None,
    cards: CardTracker | None = None,
) -> str:
    """A sentence or two, from the bot's aids as they stood when it answered."""
    match answer:
        case Pass():
            return _pass(view, answer, cards)
        case Fire():
            return _fire(view, answer, signer, signing)
        case Call():
            return f"Seat {answer.target} signed in time, and has not shown its hand since."
        case Suspect():
            return _suspect(view, reader)
        case SetSign() if changes:
            return _set_sign(view, answer, changes)
        case Wait() if signer.call(view):
            return f"Waits {answer.seconds:.1f} s before it calls for its partner's sign."
        case Wait() if view.holder == view.seat:
            return "Keeps still after its team's tells, so that its pass shows nothing."
        case Wait() if signing and signing.awaits_burst(view):
            return "Lets the pause after a cue go by, to fire with its team."
        case Wait():
            return f"Holds its four for {answer.seconds:.1f} s more, to hide when it came."
    return ""


def _pass(view: Observation, action: Pass, cards: CardTracker | None) -> str:
    kept = [card.suit for card in view.hand if card is not action.card]
    longest, given = max(kept, key=kept.count), action.card.suit
    count = kept.count(longest)
    note = f"Keeps {count} {longest}." if count > 1 else "Keeps one of each suit."
    if cards is None:
        return note
    taker = next_seat(view.seat, view.rules.players)
    odds = cards.odds(taker, given, cards=3)
    return f"{note} The chance that seat {taker} already has three {given} is {odds:.0%}."


def _fire(view: Observation, action: Fire, signer: Signer, signing: CuedSigning | None) -> str:
    cued = signing is not None and signing.cued(view)
    if action.tell in view.sign:
        return f"Signs{' on the cue' if cued else ''}, with four {four_in(view.hand)}."
    if call := signer.call(view):
        return f"A false tell, to cover seat {call.target}'s sign before the call."
    if cued:
        return "A false tell on the cue, to hide who signs."
    if any(signed.seat == view.seat for signed in signed_in_time(view)):
        return "Spoils its own sign, so that nobody calls for a hand that has been shown."
    if signing and signing.is_cue_tell(view, action):
        return "A false tell that cues its team to fire all at once, after a pause."
    return "A bluff, to draw a suspect."


def _suspect(view: Observation, reader: TellReader | None) -> str:
    if reader is None:
        return "A guess, among any who fired a tell shortly before the call."
    if view.beat:
        return f"The chance that the call names each: {_by_seat(reader.named())}."
    why = "A call seems near. " if reader.expects_call() else ""
    return f"{why}The chance that each has a four: {_by_seat(reader.fours())}."


def _by_seat(odds: Mapping[int, float]) -> str:
    best_first = sorted(odds, key=lambda seat: -odds[seat])
    return ", ".join(f"seat {seat} {odds[seat]:.0%}" for seat in best_first)


def _set_sign(view: Observation, action: SetSign, changes: SignChanges) -> str:
    if action.sign != view.sign:
        return "A new sign, since a call gave the old one away."
    if not changes.all_listen(view):
        return "Sets the same sign again, to show its partners that it answers cues."
    if four_in(view.hand):
        return "Has a four, and cues its team to fire all at once."
    return "A false cue, to draw suspects while it has no four."
