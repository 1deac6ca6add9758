"""What a step reports. A field that may be ``None`` is hidden from those who may not know it."""

from enum import StrEnum, auto
from typing import TypeAlias, final

import attrs

from jackpot.model.cards import Card, Hand
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import BySeat, Seat, Team
from jackpot.model.tells import Sign, Tell


class Outcome(StrEnum):
    """How a round ended."""

    JACKPOT = auto()
    MISFIRE = auto()
    DEAD_DEAL = auto()


class Fault(StrEnum):
    """Why a call misfired: the first of these that applies (B6)."""

    NO_FOUR = auto()
    NO_SIGN = auto()
    LATE = auto()


class EarlyEnd(StrEnum):
    """Why a game ended before it was played out: a team gave up (E4), or nobody won (E5)."""

    CONCEDED = auto()
    ABANDONED = auto()


@final
@may_gain_fields
@attrs.frozen
class Dealt:
    """A round began. A seat sees its own entry of ``hands`` and its team's of ``signs``."""

    at: float
    dealer: Seat
    hands: BySeat[Hand | None]
    signs: tuple[Sign | None, Sign | None]


@final
@may_gain_fields
@attrs.frozen
class Passed:
    """``seat`` passed to ``to``. Only those two see the ``card``."""

    at: float
    seat: Seat
    to: Seat
    card: Card | None


@final
@may_gain_fields
@attrs.frozen
class Fired:
    """``seat`` fired a ``tell``."""

    at: float
    seat: Seat
    tell: Tell


@final
@may_gain_fields
@attrs.frozen
class SignChanged:
    """``team`` changed its sign. Only that team sees the ``seat`` and the ``sign``."""

    at: float
    team: Team
    seat: Seat | None
    sign: Sign | None


@final
@may_gain_fields
@attrs.frozen
class Called:
    """``team`` called, and a beat began. Only the caller sees the ``seat`` and the ``target``."""

    at: float
    team: Team
    ends_at: float
    seat: Seat | None
    target: Seat | None


@final
@may_gain_fields
@attrs.frozen
class Suspected:
    """``seat`` made ``target`` show a ``hand``. Only the target sees the cards ``drawn``.

    ``lost`` and ``drawn`` hold no cards unless the target was ``caught``.
    """

    at: float
    seat: Seat
    target: Seat
    hand: Hand
    caught: bool
    lost: Hand
    drawn: Hand | None


@final
@may_gain_fields
@attrs.frozen
class Reshuffled:
    """The earlier discards were shuffled and put under the stock."""

    at: float


@final
@may_gain_fields
@attrs.frozen
class CallCancelled:
    """The ``target`` of ``team``'s call was caught, so play goes on."""

    at: float
    team: Team
    target: Seat


@final
@may_gain_fields
@attrs.frozen
class CallSettled:
    """The beat ended and ``target`` showed a ``hand``. Only the calling team sees the ``fault``."""

    at: float
    team: Team
    seat: Seat
    target: Seat
    hand: Hand
    won: bool
    fault: Fault | None


@final
@may_gain_fields
@attrs.frozen
class RoundEnded:
    """A round ended. A dead deal has no ``winner``."""

    at: float
    outcome: Outcome
    winner: Team | None


@final
@may_gain_fields
@attrs.frozen
class GameEnded:
    """The game ended. A draw has no ``winner``, and nor has an abandoned game.

    ``early_end`` is ``None`` for a game that was played out.
    """

    at: float
    winner: Team | None
    early_end: EarlyEnd | None = None


Event: TypeAlias = (
    Dealt
    | Passed
    | Fired
    | SignChanged
    | Called
    | Suspected
    | Reshuffled
    | CallCancelled
    | CallSettled
    | RoundEnded
    | GameEnded
)
"""Anything that can happen. Each has ``at``, in seconds. Later releases may add members."""
