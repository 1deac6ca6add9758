"""Tells and signs (S1 to S6)."""

from jackpot.engine.draft import Draft, amend, new_signal
from jackpot.engine.legality import why_not_fire, why_not_set_sign, why_not_this_sign
from jackpot.engine.state import Signal
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Fire, SetSign
from jackpot.model.events import Fired, SignChanged
from jackpot.model.phases import Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, Team
from jackpot.model.tells import Sign
from jackpot.model.time import later

_fired = speedups.constructor(Fired)
_signed = speedups.constructor(Signed)
_sign_changed = speedups.constructor(SignChanged)


def fire(game: Draft, action: Fire) -> Reason | None:
    """Spend a tell (S2), for all to see (S1)."""
    seat, tell = action.seat, action.tell
    if reason := why_not_fire(game.tells_left[seat]):
        return reason
    if tell not in game._ledger.tells:
        return Reason.TELL_NOT_ON_TABLE
    left = [*game.tells_left]
    left[seat] -= 1
    game.tells_left = tuple(left)
    game.events = fired = (_fired(game.clock, seat, tell),)
    game.tell_log += fired
    signal = game._signals[SIDES[seat]]
    if signal.signed or tell is signal.sign[-1]:  # No other tell can make or spoil a sign.
        signed = _signed_after(signal, game.tell_log, game.rules)
        if signed is not signal.signed:
            _put(game, seat, new_signal(signal.sign, signal.since, signed))
    return None


def set_sign(game: Draft, action: SetSign) -> Reason | None:
    """Change the team's sign (S4). Nobody has signed it yet, even if it is the same (S5)."""
    seat, sign, ledger = action.seat, action.sign, game._ledger
    left = ledger.sign_changes_left
    if reason := why_not_set_sign(seat, game.phase, left):
        return reason
    if reason := why_not_this_sign(sign, ledger.tells, game.rules):
        return reason
    if left is not None:  # S6
        a, b = left
        game._ledger = amend(ledger, sign_changes_left=(a, b - 1) if SIDES[seat] else (a - 1, b))
    _put(game, seat, new_signal(sign, len(game.tell_log), ()))
    game.events = (_sign_changed(game.clock, SEAT_TEAMS[seat], seat, sign),)
    return None


def signal_from(
    team: Team, sign: Sign, since: int, tell_log: tuple[Fired, ...], rules: Rules
) -> Signal:
    """Work out who has signed, given how long the tell log was when the sign was set."""
    signal = Signal(sign, since, ())
    for length, fired in enumerate(tell_log[since:], since + 1):
        if SEAT_TEAMS[fired.seat] is team:
            signal = Signal(sign, since, _signed_after(signal, tell_log[:length], rules))
    return signal


def rest_of_sign(tell_log: tuple[Fired, ...], seat: int, sign: Sign) -> Sign:
    """The fewest tells, and at least one, that would complete the sign after these (S5)."""
    for begun in range(len(sign) - 1, 0, -1):
        if _ends_with(tell_log, seat, sign[:begun]):
            return sign[begun:]
    return sign


def _signed_after(signal: Signal, tell_log: tuple[Fired, ...], rules: Rules) -> tuple[Signed, ...]:
    """A player has signed when their latest tells, since the sign was set, are the sign (S5)."""
    last, sign, signed = tell_log[-1], signal.sign, signal.signed
    place = 0  # This player's, in a list that is in seat order.
    for entry in signal.signed:
        if entry.seat < last.seat:
            place += 1
        elif entry.seat == last.seat:
            signed = signed[:place] + signed[place + 1 :]
    if last.tell is sign[-1] and (
        len(sign) == 1 or _ends_with(tell_log[signal.since :], last.seat, sign)
    ):
        entry = _signed(last.seat, later(last.at, rules.call_window))
        return (*signed[:place], entry, *signed[place:])
    return signed


def _ends_with(tell_log: tuple[Fired, ...], seat: int, sign: Sign) -> bool:
    missing = len(sign)
    for fired in reversed(tell_log):
        if fired.seat == seat:
            missing -= 1
            if fired.tell is not sign[missing]:
                return False
            if not missing:
                return True
    return False


def _put(game: Draft, seat: int, signal: Signal) -> None:
    a, b = game._signals
    game._signals = (a, signal) if SIDES[seat] else (signal, b)
