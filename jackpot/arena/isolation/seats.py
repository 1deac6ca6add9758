"""The bot that sits at the table on behalf of one in another process."""

import json
import os
import re
import signal
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from time import monotonic
from typing import NoReturn, TypeVar

from jackpot.arena.isolation import fork_server, python_seat
from jackpot.arena.isolation.failures import Cause, ProgramError
from jackpot.arena.isolation.forking import start_program
from jackpot.arena.isolation.keeper import all_pids
from jackpot.arena.isolation.process import Ending, Process, python_command, python_environment
from jackpot.arena.isolation.spawning import SpawnedProcess
from jackpot.arena.isolation.time_bank import Limits, ProcessTree, TimeBank
from jackpot.arena.loading import NamedBot
from jackpot.arena.speedups import WakeWriter
from jackpot.bot import Wait
from jackpot.errors import DecodeError
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.values import MAX_SAFE_INTEGER
from jackpot.views.view import Observation

T = TypeVar("T")

LONGEST_LINE = 65_536
"""The most bytes in an answer."""

_CHARGE_EVERY = 0.5  # Seconds. It catches a bot that answers at once, and works between wakes.
_QUOTED = 80
_LAST_OUTPUT = 2000


class RemoteBot:
    """Asks a process for each answer. The process ends when it fails, or when this is dropped."""

    def __init__(self, launch: Callable[[], Process], limits: Limits) -> None:
        self.failure: tuple[Cause, str] | None = None
        """What it did wrong, in a word and in a clause."""
        self.trace = ""
        """Where, if the bot itself has said so."""
        strangers, process = all_pids(), launch()
        self._process, self._limits = process, limits
        self._bank = TimeBank(limits, ProcessTree(process.pid, strangers) if process.pid else None)
        self._started = False
        self._unread = b""
        self._charged_at = monotonic()
        self._ending: Ending | None = None
        self._finalizer = weakref.finalize(self, _end, process)

    def hang_up(self) -> None:
        """Tell it that the game is over, without waiting."""
        if self._ending is None:
            self._process.hang_up()

    def end(self, *, hurry: bool = False) -> Ending:
        """End its processes, and wait until they have gone."""
        if self._ending is None:
            self._finalizer.detach()
            self._ending = _end(self._process, hurry=hurry)
        return self._ending

    def last_output(self) -> str:
        """The end of what it printed. This ends it."""
        return self.end().output[-_LAST_OUTPUT:].decode(errors="replace").strip()

    def _take_ready(self, line: bytes) -> Mapping[type, str] | None:
        """End the start-up, and give the news that the bot wants to be woken for."""
        from jackpot.arena.isolation.lines import read_ready

        self._bank.open()
        self._started = True
        return self._read(read_ready, line)

    def _ask(self, question: bytes) -> bytes:
        """The next line that is not blank. It counts only once the question has gone."""
        if self.failure is not None:
            self._fail(*self.failure)
        self._process.send(question)
        self._bank.wakes += self._started
        since = monotonic()
        while not self._has_answered():
            self._listen(self._bank.spell)
            if monotonic() - since >= self._bank.spell and not self._has_answered():
                sleep = self._bank.sleep_in_spell()
                # It may have answered and gone to sleep while this process was kept waiting.
                self._listen(0)
                self._charge(0 if self._has_answered() else sleep)
                since = monotonic()
        line, _, self._unread = self._unread.lstrip().partition(b"\n")
        if self._started and since - self._charged_at > _CHARGE_EVERY:
            self._charge(0)
        return line.rstrip()

    def _has_answered(self) -> bool:
        if b"\n" in self._unread[: LONGEST_LINE + 1].lstrip():
            return not self._process.is_sending
        if len(self._unread) > LONGEST_LINE:
            self._fail(Cause.ILLEGAL, f"wrote a line of more than {LONGEST_LINE:,} bytes")
        return False

    def _listen(self, seconds: float) -> None:
        if self._process.is_sending:
            self._process.send_more(seconds)
        elif (more := self._process.receive(seconds)) == b"":
            self._gone()
        elif more:
            self._unread += more

    def _charge(self, sleep: float) -> None:
        self._charged_at = monotonic()
        if self._bank.charge(sleep):
            return
        limits = self._limits
        problem = (
            f"emptied its time bank of {limits.bank:g} s, which gains {limits.think:g} s a wake"
            if self._started
            else f"did not answer within {limits.startup:g} s of starting"
        )
        if self._process.is_sending:
            problem += ". It was not reading its input"
        elif (unfinished := self._unread.lstrip()) and b"\n" not in unfinished:
            problem += f". It had written {_quote(unfinished)}, with no end of line"
        self._fail(Cause.TIMEOUT, problem)

    def _gone(self) -> NoReturn:
        status = self.end().status
        if status is None:
            self._fail(Cause.CRASH, "was killed")
        if status < 0:
            self._fail(Cause.CRASH, f"was killed by signal {-status} ({signal.strsignal(-status)})")
        self._fail(Cause.EXIT, f"exited with status {status} before the game was over")

    def _read_answer(self, line: bytes) -> PlayerAction | Wait | None:
        from jackpot.arena.isolation.lines import read_answer

        return self._read(read_answer, line)

    def _read(self, reader: Callable[[bytes], T], line: bytes) -> T:
        try:
            answer = reader(line)
        except DecodeError as error:
            self._refuse(line, re.sub(r"^line 1\b\W*", "", str(error)))
        return answer

    def _refuse(self, line: bytes, why: str) -> NoReturn:
        hint = "" if line.startswith(b"{") else ". Print anything else to standard error"
        self._fail(Cause.ILLEGAL, f"answered {_quote(line)}: {why}{hint}")

    def _fail(self, cause: Cause, problem: str) -> NoReturn:
        self.failure = cause, problem
        self.end(hurry=cause is Cause.TIMEOUT)
        raise ProgramError(cause, problem, self.last_output())


class ProgramBot(RemoteBot):
    """A program in any language, which speaks the line protocol."""

    wake_on: Mapping[type, str] | None = None  # The table looks for it on a bot's own class.

    def __init__(
        self, command: Sequence[str], folder: Path, limits: Limits, *, echo: bool = False
    ) -> None:
        start = start_program if _can_fork() else SpawnedProcess
        super().__init__(lambda: start(command, folder, echo=echo), limits)

    def start(self, rng: Random) -> None:
        """Wait until it is ready."""
        from jackpot.arena.isolation.lines import start_line

        self.wake_on = self._take_ready(self._ask(start_line(rng.randint(0, MAX_SAFE_INTEGER))))

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        from jackpot.arena.isolation.lines import wake_line

        return self._read_answer(self._ask(wake_line(view, news)))


class PythonBot(RemoteBot):
    """A Python bot, which is loaded by its name in its own process and nowhere else."""

    wake_on: Mapping[type, str] | None = None  # The table looks for it on a bot's own class.

    def __init__(self, bot: NamedBot, limits: Limits) -> None:
        self._bot, self._wakes = bot, WakeWriter()
        super().__init__(lambda: _start_python(bot.base), limits)

    def start(self, rng: Random) -> None:
        """Wait until it is ready. It gets the generator that it would get in this process."""
        line = self._unless_failed(self._ask(python_seat.greeting(self._bot, rng)))
        with suppress(ValueError, RecursionError):
            self.trace = str(json.loads(line))
        self.wake_on = self._take_ready(self._unless_failed(self._ask(b"")))

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        line = self._ask(self._wakes.write(view, news))
        return None if line == b"null" else self._read_answer(self._unless_failed(line))

    def _unless_failed(self, line: bytes) -> bytes:
        if line.startswith(python_seat.FAILED):
            self._take_report(line)
        return line

    def _take_report(self, line: bytes) -> NoReturn:
        try:
            word, problem, trace = map(str, json.loads(line.removeprefix(python_seat.FAILED)))
            cause = Cause(word)
        except (ValueError, TypeError, RecursionError):
            self._refuse(line, "that is not an answer")
        self.trace = trace or self.trace
        self._fail(cause, problem)


def _can_fork() -> bool:
    return hasattr(os, "fork")


def _start_python(folder: Path) -> Process:
    if _can_fork():
        return fork_server.start_seat()
    command = python_command(python_seat.__name__)
    return SpawnedProcess(command, folder, environment=python_environment())


def _end(process: Process, *, hurry: bool = False) -> Ending:
    process.hang_up(hurry=hurry)
    return process.wait()


def _quote(line: bytes) -> str:
    return repr(line[:_QUOTED].decode(errors="replace")) + "..." * (len(line) > _QUOTED)
