"""What a contest reports."""

from pathlib import Path
from typing import final

import attrs

from jackpot.arena.errors import Cause


@final
@attrs.frozen(kw_only=True)
class Forfeit:
    """Why an entrant lost a game that was not played out."""

    name: str
    """The entrant."""
    seat: int
    """The seat whose bot failed."""
    cause: Cause
    """The kind of failure."""
    message: str
    """What the bot did, in words."""
    line: str
    """Where in the entrant's code, as ``file:number: code``, or empty if that cannot be told.
    For a Python bot's illegal answer, it is the first line of its ``act``."""
    output: str
    """The last that the bot printed, which includes any traceback."""


@final
@attrs.frozen(kw_only=True)
class ContestGame:
    """One game of a contest."""

    teams: tuple[str, str]
    """The entrants that played as team A and as team B."""
    number: int
    """Its place among the games of its pairing, from 0."""
    winner: str | None
    """The entrant that won, or ``None`` for a draw."""
    letters: tuple[int, int]
    """How many letters team A won, and how many team B."""
    forfeit: Forfeit | None
    """What ended it, if it was not played out."""
    record: Path = attrs.field(eq=False)
    """The file that holds its `~jackpot.Record`."""


@final
@attrs.frozen(kw_only=True)
class Standing:
    """One entrant's line of the leaderboard."""

    name: str
    """The entrant."""
    place: int
    """By points, from 1. Equals share a place."""
    points: float
    """1 for each win, and for each draw its own letters over twice the word's length."""
    rating: float | None
    """On the Elo scale, where a lead of 400 is odds of ten to one, and the mean is 1500. ``None``
    if the games with a winner :ref:`cannot give it <ratings>`."""
    interval: tuple[float | None, float | None]
    """The rating's 95% interval, (low, high). An end that the games leave open is ``None``."""
    wins: int
    """Games won, by forfeit too."""
    losses: int
    """Games lost, by forfeit too."""
    draws: int
    """Games that reached the move limit."""
    forfeits: int
    """How many of its losses were forfeits."""
    think: float | None = attrs.field(eq=False)
    """The mean seconds that it took over a wake, by the clock. ``None`` if none was timed."""


@final
@attrs.frozen(kw_only=True)
class ContestResult:
    """A contest as it stands."""

    standings: tuple[Standing, ...]
    """The entrants, by place."""
    played: int
    """How many games this run played."""
    unplayed: int
    """How many games are still due, as when this machine could not start an entrant."""
    notes: tuple[str, ...]
    """What the organiser should know, such as which old games no longer count."""
    page: Path
    """The leaderboard's file."""
    games: tuple[ContestGame, ...] = attrs.field(repr=False)
    """Every game that counts, from this run or an earlier one."""
