"""What a step reports. A field that may be ``None`` is hidden from those who may not know it."""

from enum import StrEnum, auto
from typing import TypeAlias, final

import attrs

from jackpot.model.cards import Card, Hand
from jackpot.model.seats import Team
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


@final
@attrs.frozen
class Dealt:
    """A round began. A seat sees its own entry of ``hands`` and its team's of ``signs``."""

    at: float
    dealer: int
    hands: tuple[Hand | None, ...]
    signs: tuple[Sign | None, Sign | None]


@final
@attrs.frozen
class Passed:
    """``seat`` passed to ``to``. Only those two see the ``card``."""

    at: float
    seat: int
    to: int
    card: Card | None


@final
@attrs.frozen
class Fired:
    """``seat`` fired a ``tell``."""

    at: float
    seat: int
    tell: Tell


@final
@attrs.frozen
class SignChanged:
    """``team`` changed its sign. Only that team sees the ``seat`` and the ``sign``."""

    at: float
    team: Team
    seat: int | None
    sign: Sign | None


@final
@attrs.frozen
class Called:
    """``team`` called, and a beat began. Only the caller sees the ``seat`` and the ``target``."""

    at: float
    team: Team
    ends_at: float
    seat: int | None
    target: int | None


@final
@attrs.frozen
class Suspected:
    """``seat`` made ``target`` show a ``hand``. Only the target sees the cards ``drawn``.

    ``lost`` and ``drawn`` hold no cards unless the target was ``caught``.
    """

    at: float
    seat: int
    target: int
    hand: Hand
    caught: bool
    lost: Hand
    drawn: Hand | None


@final
@attrs.frozen
class Reshuffled:
    """The earlier discards were shuffled and put under the stock."""

    at: float


@final
@attrs.frozen
class CallCancelled:
    """The ``target`` of ``team``'s call was caught, so play goes on."""

    at: float
    team: Team
    target: int


@final
@attrs.frozen
class CallSettled:
    """The beat ended and ``target`` showed a ``hand``. Only the calling team sees the ``fault``."""

    at: float
    team: Team
    seat: int
    target: int
    hand: Hand
    won: bool
    fault: Fault | None


@final
@attrs.frozen
class RoundEnded:
    """A round ended. A dead deal has no ``winner``."""

    at: float
    outcome: Outcome
    winner: Team | None


@final
@attrs.frozen
class GameEnded:
    """The game ended. A draw has no ``winner``."""

    at: float
    winner: Team | None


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
