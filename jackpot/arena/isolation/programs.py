"""A program in any language, as a bot."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from random import Random
from typing import SupportsFloat

import attrs

from jackpot.arena.isolation.seats import ProgramBot
from jackpot.arena.isolation.time_bank import STARTUP, THINK, Limits, as_limits
from jackpot.bot import Bot, BotFactory
from jackpot.bots.names import suggestion
from jackpot.errors import InvalidValue
from jackpot.model.values import show


@attrs.frozen(kw_only=True)
class Command:
    """A command's words, and the folder that it runs in."""

    words: tuple[str, ...]
    folder: Path

    def check(self) -> None:
        """Raise `InvalidValue` unless this machine can run it."""
        name = self.words[0]
        if not self.folder.is_dir():
            raise InvalidValue(f"there is no folder {str(self.folder)!r} to run {name!r} in")
        is_path = bool(os.path.dirname(name))  # noqa: PTH120 (Path would drop a "./".)
        if shutil.which(self.folder / name if is_path else name):
            return
        if os.path.isfile(self.folder / name):  # noqa: PTH113 (Path's raises for a long name.)
            fix = "Make it executable" if is_path else f"Write it as './{name}'"
            raise InvalidValue(f"{name!r} cannot be run. {fix}, or put its interpreter before it.")
        if len(words := name.split()) > 1 and shutil.which(words[0]):
            raise InvalidValue(f"give each word of a command apart, as in {json.dumps(words)}")
        if is_path:
            raise no_such_path(name, self.folder)
        places = filter(os.path.isdir, os.get_exec_path())
        hint = suggestion(name, (each.name for place in places for each in Path(place).glob("*")))
        raise InvalidValue(f"there is no program {name!r} on the PATH.{hint}")


def as_command(command: Sequence[str | PathLike[str]] | str, folder: Path) -> Command:
    """A checked command. A text is split into words as a shell would split it."""
    words: object = command
    if isinstance(command, str):
        try:
            words = shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
        except ValueError as error:
            raise InvalidValue(f"cannot read the command {show(command)}: {error}") from None
    if not isinstance(words, list | tuple) or not words or not all(map(_is_word, words)):
        raise InvalidValue(
            f'command must be a list of words, such as ["node", "bot.js"], not {show(command)}'
        )
    checked = Command(words=tuple(map(os.fspath, words)), folder=folder)
    checked.check()
    return checked


def no_such_path(path: str, folder: Path) -> InvalidValue:
    """The error for a mistyped path, with the nearest one that exists."""
    if re.search(r"[\\\b\f\n\r\t]", path):  # Between double quotes, \b is one character.
        hint = " Write paths with /, not \\."
    else:
        found = nearest_path(Path(path), folder)
        hint = f" Did you mean {found.as_posix()}?" if found else ""
    return InvalidValue(f"there is no {path!r} in {folder}.{hint}")


def nearest_path(path: Path, folder: Path) -> Path | None:
    """The path if it exists in the folder, or else one that does and is spelt much like it."""
    found = Path()
    for part in path.parts:
        if not os.path.exists(folder / found / part):  # noqa: PTH110
            names = os.listdir(folder / found) if os.path.isdir(folder / found) else []  # noqa: PTH112, PTH208
            part = next(iter(get_close_matches(part, names, n=1)), part)
        found /= part
    return found if os.path.exists(folder / found) else None  # noqa: PTH110


def _is_word(word: object) -> bool:
    return isinstance(word, str | PathLike) and "\0" not in str(word)


@attrs.frozen
class _Program:
    command: Command
    limits: Limits

    @property
    def __name__(self) -> str:
        return " ".join(self.command.words)

    def __call__(self, rng: Random) -> Bot:
        bot = ProgramBot(self.command.words, self.command.folder, self.limits, echo=True)
        bot.start(rng)
        return bot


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
    standard error goes to ours. The table waits while it starts and while it thinks. If it fails,
    the table raises `~jackpot.BotError`, caused by a `ProgramError`. The factory can be pickled.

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
    return _Program(as_command(command, Path(cwd).resolve()), as_limits(think, bank, startup))
