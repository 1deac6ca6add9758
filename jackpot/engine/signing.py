"""Tells and signs (S1 to S5)."""

from operator import attrgetter

from jackpot.engine.state import Draft, Signal, new_signal
from jackpot.model import quick
from jackpot.model.actions import Fire, SetSign
from jackpot.model.events import Fired, SignChanged
from jackpot.model.phases import Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, Team
from jackpot.model.tells import Sign
from jackpot.model.time import later

_seat_of = attrgetter("seat")
_fired = quick.constructor(Fired)
_signed = quick.constructor(Signed)
_sign_changed = quick.constructor(SignChanged)


def fire(game: Draft, action: Fire) -> None:
    """Spend a tell (S2), for all to see (S1)."""
    seat = action.seat
    fired = _fired(game.clock, seat, action.tell)
    left = list(game.tells_left)
    left[seat] -= 1
    game.tells_left = tuple(left)
    game.events = (fired,)
    game.tell_log += (fired,)
    signal = game._signals[SIDES[seat]]
    if signal.signed or fired.tell is signal.sign[-1]:  # No other tell can make or spoil a sign.
        _put(game, seat, _after_tell(signal, game.tell_log, game.rules))


def set_sign(game: Draft, action: SetSign) -> None:
    """Change the team's sign (S4). Nobody has signed it yet, even if it is the same (S5)."""
    _put(game, action.seat, new_signal(action.sign, len(game.tell_log), ()))
    game.events = (_sign_changed(game.clock, SEAT_TEAMS[action.seat], action.seat, action.sign),)


def signal_from(
    team: Team, sign: Sign, since: int, tell_log: tuple[Fired, ...], rules: Rules
) -> Signal:
    """Work out who has signed, given how long the tell log was when the sign was set."""
    signal = Signal(sign, since, ())
    for length, fired in enumerate(tell_log[since:], since + 1):
        if SEAT_TEAMS[fired.seat] is team:
            signal = _after_tell(signal, tell_log[:length], rules)
    return signal


def rest_of_sign(tell_log: tuple[Fired, ...], seat: int, sign: Sign) -> Sign:
    """The fewest tells, and at least one, that would complete the sign after these (S5)."""
    for begun in range(len(sign) - 1, 0, -1):
        if _ends_with(tell_log, seat, sign[:begun]):
            return sign[begun:]
    return sign


def _after_tell(signal: Signal, tell_log: tuple[Fired, ...], rules: Rules) -> Signal:
    """S5: a player has signed when their own latest tells, since the sign was set, are the sign."""
    last, sign, signed = tell_log[-1], signal.sign, signal.signed
    for at, entry in enumerate(signed):
        if entry.seat == last.seat:
            signed = signed[:at] + signed[at + 1 :]
    if last.tell is sign[-1] and _ends_with(tell_log[signal.since :], last.seat, sign):
        entry = _signed(last.seat, later(last.at, rules.call_window))
        signed = tuple(sorted((*signed, entry), key=_seat_of)) if signed else (entry,)
    return signal if signed is signal.signed else new_signal(sign, signal.since, signed)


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
