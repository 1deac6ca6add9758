"""The conditions that games are played under."""

from typing import SupportsFloat, SupportsIndex

import attrs

from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import int_between, seconds_between, show

CONTEST_RULES = Rules(sign_changes_per_round=8)
"""With no budget, a team could talk freely through its sign changes."""
CONTEST_PACE = Pace(idle_pass=10)
"""With no idle pass, a losing bot could stop the game by keeping the fifth card."""
THINK = 0.1
STARTUP = 10.0
MEMORY = 2048
MAX_GAMES = 10**9

_WAKES_IN_BANK = 30
_SMALLEST_BANK = 1.0
_A_DAY = 86_400


@attrs.frozen(kw_only=True)
class Limits:
    """What a seat may use: seconds, and megabytes if its memory is limited."""

    think: float
    bank: float
    startup: float
    memory: int | None


@attrs.frozen(kw_only=True)
class Terms:
    """What all the games of a match or a contest have in common."""

    rules: Rules
    pace: Pace
    limits: Limits | None = None
    in_process: bool = False
    """Whether Python bots share the table's process, where no limit holds."""


def as_limits(
    think: SupportsFloat = THINK,
    bank: SupportsFloat | None = None,
    startup: SupportsFloat = STARTUP,
    memory: SupportsIndex | None = MEMORY,
) -> Limits:
    """Checked limits. With no bank, it follows from ``think``."""
    each = seconds_between(think, "think", 0.0001, _A_DAY)
    usual = min(max(_SMALLEST_BANK, round(_WAKES_IN_BANK * each, 6)), _A_DAY)
    return Limits(
        think=each,
        bank=seconds_between(usual if bank is None else bank, "bank", each, _A_DAY),
        startup=seconds_between(startup, "startup", 0.001, _A_DAY),
        memory=None if memory is None else int_between(memory, "memory", 64, 1_000_000),
    )


def as_games(games: SupportsIndex, most: int = MAX_GAMES) -> int:
    """A checked number of games for a pairing."""
    count = int_between(games, "games", 2, most)
    if count % 2:
        raise InvalidValue(f"games must be even, since the sides take turns as team A, not {count}")
    return count


def check_callback(callback: object, name: str) -> None:
    """Raise `InvalidValue` unless it is a function or ``None``."""
    if callback is not None and not callable(callback):
        raise InvalidValue(f"{name} must be a function, not {show(callback)}")


def option_names(options: type[Rules | Pace]) -> list[str]:
    """The fields that bear on a game between bots. ``outage`` is only for tables with people."""
    return [name for name in attrs.fields_dict(options) if name != "outage"]
