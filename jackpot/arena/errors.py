"""The ways in which a bot, or the machine under it, can fail."""

from enum import StrEnum, auto
from importlib.util import find_spec

import attrs

from jackpot.bot import BotFactory
from jackpot.errors import JackpotError, missing_extra
from jackpot.hosting.failure import BotError

ARENA_EXTRA = ("cattrs", "cloudpickle", "filelock", "jinja2", "psutil")


class Cause(StrEnum):
    """Why a game was forfeited."""

    CRASH = auto()
    """The bot raised an exception, ran out of memory, or was killed by a signal."""
    EXIT = auto()
    """Its process ended, or closed its output."""
    ILLEGAL = auto()
    """Its answer was unreadable, too long, not asked for, or against the rules."""
    TIMEOUT = auto()
    """It emptied its time bank, or took too long to start."""
    STALL = auto()
    """It kept the fifth card, at a table with no idle pass."""


class ProgramError(JackpotError):
    """A bot in another process failed. It is the ``__cause__`` of the table's `~jackpot.BotError`.

    Its message says what the bot did, and ends with the last that it printed.
    """


@attrs.frozen(kw_only=True)
class ProcessFailure:
    """What a `ProgramError` stands for, in the parts that matches and contests need."""

    error: ProgramError
    cause: Cause | None
    """``None`` if this machine, or a wrong name for the bot, is to blame."""
    problem: str
    """What the bot did, as a clause."""
    trace: str
    """The lines of a Python bot's code that raised or hung, or else the last that it printed."""
    loading: bool
    """Whether a Python bot failed before its factory was found."""


class BotCrash(BotError):
    """A `~jackpot.BotError` in a match. It also says which game, and where the bot raised.

    ``jackpot.play(rules, crash.bots, seed=crash.seed, pace=pace)`` raises it again, in this
    process and with its traceback.
    """

    number: int
    """The game's place in the match, from 0."""
    seed: int
    """The game's seed."""
    bots: tuple[BotFactory, ...]
    """The game's bots, by seat."""
    trace: str
    """Where the bot failed, as a short traceback of its author's frames. Empty if it gave an
    illegal answer or never passed."""


def require_extra(user: str) -> None:
    """Raise a one-line `ImportError` unless the ``arena`` extra is installed."""
    if not all(map(find_spec, ARENA_EXTRA)):
        raise missing_extra(user, "arena")
