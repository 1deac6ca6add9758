"""Where a game stands: its phase, a running beat, a completed sign."""

from enum import StrEnum, auto
from typing import final

import attrs

from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import Seat, Team


class Phase(StrEnum):
    """The four phases of a game."""

    BETWEEN_ROUNDS = auto()
    PLAYING = auto()
    BEAT = auto()
    OVER = auto()


# Reading a member from its enum is slow on Python 3.11, so hot paths use these.
BETWEEN_ROUNDS, PLAYING, BEAT, OVER = Phase


@final
@may_gain_fields
@attrs.frozen
class Beat:
    """What everyone knows of the call on the table (B2)."""

    team: Team
    """The team that called."""
    ends_at: float
    """When the call is settled."""
    suspects_left: int
    """How many more suspects the other team may use in this beat (B3)."""


@final
@may_gain_fields
@attrs.frozen
class Signed:
    """A player whose latest tells are the sign (S5). It says nothing of their cards."""

    seat: Seat
    """Who signed."""
    until: float
    """The last instant at which a call for them is in time (C2). It may have passed."""
