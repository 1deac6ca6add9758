"""What a contest reports."""

from pathlib import Path
from typing import final

import attrs

from jackpot.arena.isolation.failures import Cause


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
    """Team A's letters and team B's."""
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
    rating: float
    """On the Elo scale, where 400 points are odds of ten to one. The mean is 1500."""
    interval: tuple[float, float]
    """The rating's 95% interval, (low, high)."""
    wins: int
    """Games won, by forfeit too."""
    losses: int
    """Games lost, by forfeit too."""
    draws: int
    """Games that reached the move limit."""
    forfeits: int
    """How many of its losses were forfeits."""


@final
@attrs.frozen(kw_only=True)
class ContestResult:
    """A contest as it stands."""

    standings: tuple[Standing, ...]
    """The entrants, best first."""
    played: int
    """How many games this run played."""
    unplayed: int
    """How many games are still missing, as when an entrant's files changed during the run."""
    notes: tuple[str, ...]
    """What the organiser should know, such as which old games no longer count."""
    page: Path
    """The leaderboard's file."""
    games: tuple[ContestGame, ...] = attrs.field(repr=False)
    """Every game that counts, from this run or an earlier one."""
