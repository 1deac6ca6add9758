"""A program in any language, as a bot for a match or a live table."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import SupportsFloat

import attrs

from jackpot.arena.entrants.commands import Command, as_command
from jackpot.arena.errors import require_extra
from jackpot.arena.terms import STARTUP, THINK, as_limits
from jackpot.bot import Bot, BotFactory


@attrs.frozen
class Program:
    """The factory that `program` gives."""

    command: Command

    @property
    def __name__(self) -> str:
        return " ".join(self.command.words)

    def __call__(self, rng: Random) -> Bot:
        from jackpot.arena.seats.placing import in_the_open
        from jackpot.arena.seats.remote import ProgramBot

        return ProgramBot(self.command, in_the_open(self.command, None), rng)


def program(
    command: Sequence[str | PathLike[str]] | str,
    *,
    cwd: str | PathLike[str] = ".",
    think: SupportsFloat = THINK,
    bank: SupportsFloat | None = None,
    startup: SupportsFloat = STARTUP,
) -> BotFactory:
    r"""Make a bot of a program that speaks the :ref:`line protocol <line-protocol>`.

    Each seat runs the command afresh, and its processes end when its game or table is gone. Its
    standard error goes to ours, and it is not confined. The table waits while it starts and while
    it thinks. If it fails, the table raises `~jackpot.BotError`, caused by a `ProgramError`. The
    factory can be pickled.

    :param command: The program and its arguments. No shell reads them.
    :param cwd: The folder to run it in.
    :param think: Seconds for a wake, on average. This, ``bank`` and ``startup`` are as in a
        :ref:`contest's file <contest-file>`.
    :raises ~jackpot.InvalidValue: If there is no such program.

    >>> import sys, jackpot as jp
    >>> idle = program([sys.executable, "-uc", "import sys\nfor _ in sys.stdin: print('null')"])
    >>> table = jp.Table(jp.Rules(players=4), bots={0: idle}, pace=jp.Pace(idle_pass=5))
    >>> table.advance(6)
    >>> table.state.holder
    1
    """
    require_extra("A program as a bot")
    limits = as_limits(think, bank, startup, memory=None)
    return Program(attrs.evolve(as_command(command, Path(cwd).resolve()), limits=limits))
