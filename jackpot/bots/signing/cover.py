"""Covering a partner's sign with a false tell."""

from random import Random

from jackpot import Fire, Observation, opponents
from jackpot.bots.signing.signer import Signer

_TIME_TO_COVER = 3.0
_STILL_FRESH = 1.5  # A tell this many seconds before the sign is cover enough.


def opposed(view: Observation) -> bool:
    """Whether the other side has a suspect left. If not, there is nothing to hide from."""
    return any(view.suspects_left[seat] for seat in opponents(view.seat, view.rules.players))


def last_tell_at(view: Observation, seat: int) -> float:
    """When a seat last fired since the sign was set, or minus infinity."""
    tells = reversed(view.tell_log[view.sign_since :])
    return next((fired.at for fired in tells if fired.seat == seat), float("-inf"))


def time_to_spare(view: Observation, seat: int) -> float:
    """How long a call for a seat may wait, and still be in time a wake later at a slow table."""
    until = next((signed.until for signed in view.signed if signed.seat == seat), view.clock)
    return until - view.clock - max(_TIME_TO_COVER, view.rules.call_window * 0.6)


def cover(view: Observation, signer: Signer, rng: Random) -> Fire | None:
    """A false tell between a partner's sign and the call, so that the beat's suspect is a guess."""
    call = signer.call(view) if view.signed else None
    if call is None or not opposed(view):
        return None
    assert call.target is not None
    covered = last_tell_at(view, view.seat) >= last_tell_at(view, call.target) - _STILL_FRESH
    if covered or time_to_spare(view, call.target) <= 0:
        return None
    return signer.sign(view) or signer.decoy(view, rng)
