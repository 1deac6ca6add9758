"""Everything that you may want to tune."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Expert, Reader, level

BOTS: Mapping[str, jp.BotFactory] = {
    "easy": Collector,
    "tricky": Bluffer,
    "sharp": Reader,
    "expert": Expert,
    **{f"level{number}": level(number) for number in range(1, 11)},
}
"""The strengths on offer. Saved tables name them, so add to these and never rename one."""

PACE = jp.Pace(reaction=(0.9, 2.0), between_rounds=7, idle_pass=20, outage=3)
"""Slow enough to follow each pass and read each result. Even a quick restart is an outage."""


@dataclass(frozen=True)
class Rate:
    """So many at once, and so many a second after that."""

    burst: int
    per_second: float


@dataclass(frozen=True)
class Settings:
    """One server's options and limits. Times are in seconds."""

    folder: Path
    origins: tuple[str, ...] = ()
    """Where the page is served from, if a proxy hides that by changing the ``Host`` header."""
    pace: jp.Pace = PACE
    grace: float = 10
    """How long a seat waits for someone who is silent, before a bot or another person has it."""
    patience: float = 4
    """How long a socket may take to say hello, or be silent before it is pinged."""

    max_windows: int = 4
    """Connections that share one seat."""
    max_watchers: int = 20
    """Connections without a seat, at each table."""
    max_message_bytes: int = 1024
    max_backlog: int = 200
    """Messages that may wait for a slow client before it is cut off."""
    table_rate: Rate = Rate(burst=100, per_second=0.2)
    message_rate: Rate = Rate(burst=30, per_second=10)
    sign_rate: Rate = Rate(burst=3, per_second=0.2)
    """The rules make sign changes free, but each one wakes the table and grows its record."""

    clock: Callable[[], float] = time.time
    new_game: Callable[[jp.Rules], jp.GameState] = jp.new_game
    """Makes the state of a table's first game. Tests arrange one here."""
