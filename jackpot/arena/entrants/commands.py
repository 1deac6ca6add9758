"""A program in any language: its command, and what can be wrong with that."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

import attrs

from jackpot.arena.entrants.paths import no_such_path
from jackpot.arena.terms import Limits
from jackpot.bots.names import suggestion
from jackpot.errors import InvalidValue
from jackpot.model.values import show


@attrs.frozen(kw_only=True)
class Command:
    """A command's words, and the folder that it runs in."""

    words: tuple[str, ...]
    folder: Path
    limits: Limits | None = None
    """Its own limits, if it is not under a contest's."""

    @property
    def executable(self) -> Path | None:
        """The file that its first word stands for, if there is one that can be run."""
        name = self.words[0]
        found = shutil.which(self.folder / name if os.path.dirname(name) else name)
        return Path(os.path.abspath(found)) if found else None

    @property
    def interpreter(self) -> Path | None:
        """What runs it, if it is a script."""
        words = os.fsdecode(self._first_line()).removeprefix("#!").split()
        names = (word for word in words if Path(word).name != "env" and word[0] != "-")
        found = self._first_line().startswith(b"#!") and shutil.which(next(names, ""))
        return Path(found) if found else None

    def diagnosis(self) -> str:
        """Why the system would not run it, if its file shows that."""
        line, name = self._first_line(), self.words[0]
        if line.startswith(b"#!") and line.endswith(b"\r\n"):
            return f"{name} has Windows line ends (CRLF). Save it with LF"
        if line.startswith(b"#!") and self.interpreter is None:
            return f"{name} begins {show(os.fsdecode(line).strip())}, which is not installed"
        if line and not line.startswith(b"#!") and b"\0" not in line:
            return f"{name} has no #! line. Add one, or put its interpreter before it"
        return ""

    def _first_line(self) -> bytes:
        with suppress(OSError), open(self.executable or os.devnull, "rb") as file:
            return file.readline(256)
        return b""

    def check(self) -> None:
        """Raise `InvalidValue` unless this machine can run it."""
        name = self.words[0]
        if not self.folder.is_dir():
            raise InvalidValue(f"there is no folder {str(self.folder)!r} to run {name!r} in")
        is_path = bool(os.path.dirname(name))  # Path would drop a "./".
        if self.executable:
            return
        if os.path.isfile(self.folder / name):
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


def _is_word(word: object) -> bool:
    return isinstance(word, str | PathLike) and "\0" not in str(word)
