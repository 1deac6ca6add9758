"""The bot that sits at the table on behalf of one in another process."""

import json
import pickle
import re
import signal
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from time import monotonic
from typing import NoReturn, TypeVar

from jackpot.arena.entrants import Command, PythonRecipe
from jackpot.arena.errors import Cause, ProcessFailure, ProgramError
from jackpot.arena.seats import lines, python_seat
from jackpot.arena.seats.placing import Placement
from jackpot.arena.seats.process import SeatProcess
from jackpot.arena.seats.speedups import MessageWriter
from jackpot.arena.seats.time_bank import ProcessTree, TimeBank
from jackpot.arena.seats.traces import users_stack
from jackpot.bot import Wait
from jackpot.errors import DecodeError
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.values import MAX_SAFE_INTEGER
from jackpot.views.view import Observation

T = TypeVar("T")

LONGEST_LINE = 65_536
"""The most bytes in an answer."""

_STUCK_SECONDS = 1.0
_QUOTED = 80
_LAST_OUTPUT = 2000
# What a shell, env or a container engine exits with when it cannot start what it was given.
_NOT_STARTED = (125, 126, 127)
_ENGINE_IS_DOWN = re.compile(r"(?i)connect to (the docker|podman)|error during connect")


class RemoteBot:
    """Asks a process for each answer. The process ends when it fails, or when this is dropped."""

    def __init__(self, placement: Placement, rng: Random, preload: PythonRecipe | None) -> None:
        self.wake_on: Mapping[type, str] | None = None
        self.failure: ProcessFailure | None = None
        self.place_of_act = ""
        """Where its ``act`` is, as a traceback would say it, if it is in Python."""
        self._placement, self._rng = placement, rng
        self._process = process = SeatProcess(placement.launch, preload, echo=not placement.box)
        self._finalizer = weakref.finalize(self, process.end)
        limits = placement.limits
        self._bank = TimeBank(limits, ProcessTree(process.pid)) if limits else None
        self._started = False
        self._unread = b""

    def hang_up(self) -> None:
        """Tell it that the game is over, without waiting."""
        self._process.hang_up()

    def end(self) -> bytes:
        """End its processes, wait until they have gone, and give what it printed."""
        self._unread += self._process.end()
        self._finalizer.detach()
        return self._placement.shortened(bytes(self._process.output))

    def last_output(self) -> str:
        """The end of what it printed. This ends it."""
        return self.end()[-_LAST_OUTPUT:].decode(errors="replace").strip()

    def check_nothing_is_spare(self) -> None:
        """After the table has refused an answer, raise if that was meant for an earlier wake."""

    def _begin(self, ready: bytes) -> None:
        """End the start-up, and take the news that the bot wants to be woken for."""
        self.wake_on = self._read(lines.read_ready, ready)
        self._started = True
        if self._bank:
            self._bank.open()

    def _ask(self, question: bytes) -> bytes:
        """The next line that is not blank."""
        if self.failure is not None:
            raise self.failure.error
        self._process.send(question)
        asked_at = since = monotonic()
        bank = self._bank
        try:
            while not self._has_answered():
                self._listen(bank.spell if bank else _STUCK_SECONDS)
                if bank and monotonic() - since >= bank.spell and not self._has_answered():
                    sleep = bank.sleep_in_spell()
                    # It may have answered and gone to sleep while this process was kept waiting.
                    self._listen(0)
                    self._charge(bank, 0 if self._has_answered() else sleep)
                    since = monotonic()
        except KeyboardInterrupt as interrupt:
            if (seconds := monotonic() - asked_at) > _STUCK_SECONDS:
                self._process.end(hurry=True)
                where = f"A bot had not answered for {seconds:.0f} s.\n{self._stack()}"
                interrupt.add_note(where.rstrip())
            raise
        line, _, self._unread = self._unread.lstrip().partition(b"\n")
        if bank and self._started and bank.is_due_after(monotonic() - since):
            self._charge(bank, 0)
        return line.rstrip()

    def _has_answered(self) -> bool:
        if b"\n" in self._unread[: LONGEST_LINE + 1].lstrip():
            return True
        if len(self._unread) > LONGEST_LINE:
            self._fail(Cause.ILLEGAL, f"wrote a line of more than {LONGEST_LINE:,} bytes")
        return False

    def _listen(self, seconds: float) -> None:
        if (more := self._process.receive(seconds)) == b"":
            self._gone()
        elif more:
            self._unread += more

    def _charge(self, bank: TimeBank, sleep: float) -> None:
        limits, has_time = bank.limits, bank.charge(sleep)
        if limits.memory and bank.tree.megabytes() > limits.memory:
            self._fail(Cause.CRASH, f"used more than its {limits.memory:,} MB of memory")
        if has_time:
            return
        problem = (
            f"emptied its time bank of {limits.bank:g} s, which gains {limits.think:g} s a wake"
            if self._started
            else f"did not answer within {limits.startup:g} s of starting"
        )
        if self._process.is_sending:
            problem += ". It was not reading its input"
        elif (unfinished := self._unread.lstrip()) and b"\n" not in unfinished:
            problem += f". It had written {_quote(unfinished)}, with no end of line"
        elif self._placement.launch.command and bank.tree.is_asleep():
            problem += ". If it had printed its answer, it must flush its output after each line"
        self._fail(Cause.TIMEOUT, problem)

    def _gone(self) -> NoReturn:
        output, status = self.last_output(), self._process.status
        if status is None:
            self._fail(None, "was ended when the process that had started it was killed")
        # Only a bot that has seen no card is excused, so none can get a second look at a deal.
        if not self._started and (status in _NOT_STARTED or _ENGINE_IS_DOWN.search(output)):
            reason = self._diagnosis() or output.partition("\n")[0] or f"status {status}"
            self._fail(None, f"could not be started: {reason}")
        if status < 0:
            self._fail(Cause.CRASH, f"was killed by signal {-status} ({signal.strsignal(-status)})")
        self._fail(Cause.EXIT, f"exited with status {status} before the game was over")

    def _diagnosis(self) -> str:
        return ""

    def _stack(self) -> str:
        return users_stack(self.end().decode(errors="replace"))

    def _read(self, reader: Callable[[bytes], T], line: bytes) -> T:
        try:
            answer = reader(line)
        except DecodeError as error:
            self._refuse(line, re.sub(r"^line 1\b\W*", "", str(error)))
        return answer

    def _refuse(self, line: bytes, why: str) -> NoReturn:
        hint = "" if line.startswith(b"{") else ". Print anything else to standard error"
        self._fail(Cause.ILLEGAL, f"answered {_quote(line)}: {why}{hint}")

    def _fail(
        self, cause: Cause | None, problem: str, trace: str = "", *, loading: bool = False
    ) -> NoReturn:
        self._process.end(hurry=cause is Cause.TIMEOUT)
        if trace:
            self._process.output.add(f"Traceback (most recent call last):\n{trace}\n".encode())
        output = self.last_output()
        problem = self._placement.shortened(problem.encode()).decode()
        message = f"The program {problem}" + (f"\nIts last output:\n{output}" if output else "")
        # A contest's entrant could name any file in its output, and a stack quotes what it names.
        trace = trace or ("" if self._placement.box else self._stack()) or output
        self.failure = ProcessFailure(
            error=ProgramError(message), cause=cause, problem=problem, trace=trace, loading=loading
        )
        raise self.failure.error


class ProgramBot(RemoteBot):
    """A program in any language, which speaks the line protocol."""

    wake_on = None  # The table looks for it on a bot's own class.

    def __init__(self, command: Command, placement: Placement, rng: Random) -> None:
        super().__init__(placement, rng, preload=None)
        self._command = command

    def set_pace(self, pace: Pace) -> None:
        """Send its first line, and wait until it is ready."""
        assert self._bank is not None
        seed = self._rng.randint(0, MAX_SAFE_INTEGER)
        self._begin(self._ask(lines.start_line(seed, pace, self._bank.limits)))

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        assert self._bank is not None
        if self.failure is None:
            if not self._started:  # It is inside another bot, which the table told instead.
                self.set_pace(Pace())
            self._unread += self._process.receive(0) or b""
            self._refuse_spare_line()
        line = self._ask(lines.wake_line(view, news, self._bank.wake()))
        return self._read(lines.read_answer, line)

    def check_nothing_is_spare(self) -> None:
        self.end()
        self._refuse_spare_line()

    def _diagnosis(self) -> str:
        return self._command.diagnosis()

    def _refuse_spare_line(self) -> None:
        if b"\n" in (spare := self._unread.lstrip()):
            self._fail(
                Cause.ILLEGAL,
                "wrote more lines than it was sent, so its answers fell out of step at or before "
                f"{_quote(spare.splitlines()[0])}. Answer each line once, and print anything else "
                "to standard error",
            )


class PythonBot(RemoteBot):
    """A Python bot, which is loaded in its own process and never in the table's."""

    wake_on = None  # The table looks for it on a bot's own class.

    def __init__(self, recipe: PythonRecipe, placement: Placement, rng: Random) -> None:
        # Under limits, loading counts against the time to start. And in a contest, no code of an
        # entrant's may run before it is confined.
        super().__init__(placement, rng, preload=None if placement.limits else recipe)
        self._recipe, self._writer = recipe, MessageWriter()

    def set_pace(self, pace: Pace) -> None:
        """Wait until it is ready. It gets the generator that it would get in this process."""
        recipe = None if self._process.is_preloaded else self._placement.moved(self._recipe)
        path = self._placement.import_path
        setup = python_seat.SeatSetup(recipe=recipe, path=path, rng=self._rng, pace=pace)
        line = self._unless_failed(self._ask(pickle.dumps(setup)))
        with suppress(ValueError, RecursionError):
            self.place_of_act = str(json.loads(line))
        self._begin(self._unless_failed(self._ask(b"")))

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        line = self._ask(self._writer.write((view, news, self._bank and self._bank.wake())))
        return None if line == b"null" else self._read(lines.read_answer, self._unless_failed(line))

    def explain(self) -> str:
        return str(json.loads(self._unless_failed(self._ask(self._writer.write(None)))))

    def _unless_failed(self, line: bytes) -> bytes:
        if line.startswith(python_seat.FAILED):
            self._take_report(line)
        return line

    def _take_report(self, line: bytes) -> NoReturn:
        try:
            word, problem, trace, loading = json.loads(line.removeprefix(python_seat.FAILED))
            cause = None if word is None and not self._started else Cause(word)  # As in _gone.
        except (ValueError, TypeError, RecursionError):
            self._refuse(line, "that is not an answer")
        problem, trace = (str(each).encode(errors="replace").decode() for each in (problem, trace))
        self._fail(cause, problem, trace, loading=bool(loading))


def _quote(line: bytes) -> str:
    return repr(line[:_QUOTED].decode(errors="replace")) + "..." * (len(line) > _QUOTED)
