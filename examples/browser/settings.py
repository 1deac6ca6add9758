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

PACE = jp.Pace(reaction=(0.9, 2.0), between_rounds=7, idle_pass=20)
"""Slower than the library's default, so that a person can follow each pass and read each result."""


@dataclass(frozen=True)
class Rate:
    """So many at once, and so many a second after that."""

    burst: int
    per_second: float


@dataclass(frozen=True)
class Settings:
    """One server's options and limits. Times are in seconds."""

    folder: Path
    pace: jp.Pace = PACE
    grace: float = 10
    """How long a seat waits for someone who has left, before a bot or another person has it."""

    max_tables: int = 100
    """Tables open at once. The others stay on disk, and their links open them again."""
    abandoned_after: float = 600
    """How long a table must be quiet before it gives up its place to another."""
    max_watchers: int = 20
    """Connections without a seat, at each table."""
    max_message_bytes: int = 1024
    max_backlog: int = 200
    """Frames that may wait for a slow client before it is cut off."""
    message_rate: Rate = Rate(burst=30, per_second=10)
    sign_rate: Rate = Rate(burst=3, per_second=0.2)
    """The rules make sign changes free, but each one wakes the table and grows its record."""
    patience: float = 4
    """How long a client may take to say hello, and how long it may be silent before a ping.

    It then has half as long again to answer. Together these should be shorter than ``grace``.
    """

    clock: Callable[[], float] = time.monotonic
    new_game: Callable[[jp.Rules], jp.GameState] = jp.new_game
    """Makes each game's first state, by default from a secret seed. Tests arrange one here.

    The default moves the deal on at a rematch. Any other function picks its own dealer.
    """

    max_windows: int = 4
    """Connections that share one seat."""
    save_again_after: float = 5
    """How long a table that could not be saved waits to try again, if nothing happens sooner."""
    origins: tuple[str, ...] = ()
    """Where the page is served from, if a proxy hides that by changing the ``Host`` header."""
