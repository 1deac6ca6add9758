"""The ways in which a bot in another process can fail."""

from enum import StrEnum, auto

from jackpot.errors import JackpotError


class Cause(StrEnum):
    """Why a game was forfeited."""

    CRASH = auto()
    """The bot raised an exception, or a signal killed it."""
    EXIT = auto()
    """Its process ended, or closed its output."""
    ILLEGAL = auto()
    """Its answer was unreadable, too long, or against the rules."""
    TIMEOUT = auto()
    """It emptied its time bank, or took too long to start."""
    STALL = auto()
    """It kept the fifth card, at a table with no idle pass."""


class ProgramError(JackpotError):
    """A bot in another process failed. It is the ``__cause__`` of the table's `~jackpot.BotError`.

    Its message says what the bot did, and ends with the last that it printed.
    """

    def __str__(self) -> str:
        _, problem, output = self.args
        return f"The program {problem}" + (f"\nIts last output:\n{output}" if output else "")
