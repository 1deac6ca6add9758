"""Seats and teams (T1)."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, SupportsIndex, TypeAlias, TypeVar

from jackpot.errors import InvalidValue, invalid
from jackpot.messages import N_, Message
from jackpot.model.values import as_items, int_among, int_between, show

Player = TypeVar("Player")
T = TypeVar("T")

TABLE_SIZES = (4, 6, 8)

# To Python, these are an int and a tuple. The codec checks a field of either against its table.
Seat: TypeAlias = Annotated[int, "a seat"]
BySeat: TypeAlias = Annotated[tuple[T, ...], "by seat"]


class Team(StrEnum):
    """Team A has the even seats and team B the odd ones. A team indexes any (A, B) pair.

    >>> score = (2, 5)
    >>> score[Team.B], score[Team.B.other]
    (5, 2)
    """

    A = "A"
    B = "B"

    @property
    def other(self) -> Team:
        """The opposing team."""
        return TEAMS[1 - self.__index__()]

    def __index__(self) -> int:
        return TEAMS.index(self)

    @classmethod
    def _missing_(cls, value: object) -> Team:
        if isinstance(value, str) and (team := cls.__members__.get(value.strip().upper())):
            return team
        english = N_("{value} is not a team: the teams are A and B")
        raise invalid("not_a_team", Message(english, value=show(value)))


TEAMS = (Team.A, Team.B)

# For seats that are already checked: the place in an (A, B) pair, the team, the next seat.
SIDES = tuple(seat % 2 for seat in range(max(TABLE_SIZES)))
SEAT_TEAMS = tuple(TEAMS[side] for side in SIDES)
NEXT_SEAT = {players: (*range(1, players), 0) for players in TABLE_SIZES}


def as_players(players: SupportsIndex) -> int:
    """A checked table size."""
    if type(players) is int and players in TABLE_SIZES:
        return players
    return int_among(players, "players", TABLE_SIZES)


def as_seat(seat: SupportsIndex, players: int) -> int:
    """A seat that exists at a table of this size."""
    if type(seat) is int and 0 <= seat < players:
        return seat
    return int_between(seat, "seat", 0, players - 1)


def as_seats(seats: object, name: str, players: int) -> frozenset[int]:
    """Some seats that exist at a table of this size."""
    return frozenset(as_seat(seat, players) for seat in as_items(seats, name))


def team_of(seat: SupportsIndex) -> Team:
    """The team that a seat plays for.

    >>> team_of(3)
    <Team.B: 'B'>
    """
    return SEAT_TEAMS[as_seat(seat, len(SEAT_TEAMS))]


def seats_of(team: Team, players: int) -> tuple[int, ...]:
    """A team's seats, in order."""
    return tuple(seat for seat in range(players) if SEAT_TEAMS[seat] is team)


_PARTNERS = {
    n: [tuple(s for s in seats_of(SEAT_TEAMS[seat], n) if s != seat) for seat in range(n)]
    for n in TABLE_SIZES
}
_OPPONENTS = {n: [seats_of(SEAT_TEAMS[seat].other, n) for seat in range(n)] for n in TABLE_SIZES}


def partners(seat: SupportsIndex, players: SupportsIndex) -> tuple[int, ...]:
    """The other seats of this seat's team, in order.

    >>> partners(2, 6)
    (0, 4)
    """
    count = as_players(players)
    return _PARTNERS[count][as_seat(seat, count)]


def opponents(seat: SupportsIndex, players: SupportsIndex) -> tuple[int, ...]:
    """The other team's seats, in order.

    >>> opponents(2, 6)
    (1, 3, 5)
    """
    count = as_players(players)
    return _OPPONENTS[count][as_seat(seat, count)]


def next_seat(seat: SupportsIndex, players: SupportsIndex) -> int:
    """The seat that this seat passes to.

    >>> next_seat(3, 4)
    0
    """
    count = as_players(players)
    return NEXT_SEAT[count][as_seat(seat, count)]


def seating(side_a: Iterable[Player], side_b: Iterable[Player]) -> tuple[Player, ...]:
    """The players, whatever objects they are, in seat order.

    >>> seating(["Ada", "Bisi"], ["Chidi", "Dayo"])
    ('Ada', 'Chidi', 'Bisi', 'Dayo')
    """
    if not isinstance(side_a, Iterable) or not isinstance(side_b, Iterable):
        raise InvalidValue(f"each side must be a list, not {show(side_a)} and {show(side_b)}")
    a, b = tuple(side_a), tuple(side_b)
    if len(a) != len(b) or len(a) + len(b) not in TABLE_SIZES:
        # Translators: The two teams must be the same size, which {count} and {other} are not.
        english = N_("each side needs 2, 3 or 4 players alike, not {count} and {other}")
        raise invalid("wrong_count", Message(english, count=len(a), other=len(b)))
    return tuple(player for pair in zip(a, b, strict=True) for player in pair)
