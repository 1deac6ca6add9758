"""Inside a Python bot's process.

It reads pickles from the table, which it trusts, and answers with lines of JSON, as any program
does. There are two more kinds: one line before the rest says where the bot's ``act`` is, and one
that begins with `FAILED` says why there will be no answer.
"""

import importlib
import inspect
import json
import os
import pickle
import random
import sys
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from typing import BinaryIO, NoReturn

import attrs

from jackpot.arena.entrants import PythonRecipe
from jackpot.arena.errors import Cause
from jackpot.arena.seats.speedups import read_messages
from jackpot.arena.seats.traces import users_trace, write_stack_when_killed
from jackpot.bot import Bot, BotFactory, Wait, tell_pace
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.interests import declared_by
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.pace import Pace
from jackpot.model.values import show
from jackpot.review.notes import note_of

FAILED = b"!"
_LONGEST_TEXT = 4000  # A report then fits in a line, however it is escaped.

_preloaded: list[BotFactory] = []


@attrs.frozen(kw_only=True)
class SeatSetup:
    """The first thing that the table sends. Each wake then is a view, its news and the bank."""

    recipe: PythonRecipe | None
    """``None`` if the launcher has loaded it."""
    path: Sequence[str]
    rng: random.Random
    pace: Pace


class _Illegal(Exception):
    """The bot has broken its contract, without raising anything."""


def preload(recipe: PythonRecipe) -> bool:
    """Load a bot for all the seats that will be forked from here, and say whether that worked."""
    _take_over_streams()
    with suppress(BaseException):
        _preloaded.append(recipe.load())
    sys.stdout.flush()
    return bool(_preloaded)


def warm_up() -> None:
    """Have the codec prepare each kind of answer."""
    from jackpot.arena.seats.lines import answer_line

    for answer in Pass(0, "2C"), Fire(0, "nod"), SetSign(0, "nod"), Call(0), Suspect(0, 1), Wait(0):
        answer_line(answer)


def main() -> None:
    """Play one seat of one game, over the standard streams."""
    with open(os.dup(0), "rb") as wakes, open(os.dup(1), "wb", buffering=0) as answers:
        _take_over_streams()
        write_stack_when_killed()
        factory = None
        try:
            if wakes.peek():
                setup: SeatSetup = pickle.load(wakes)
                factory = _load(setup)
                _play(factory, setup, wakes, answers)
        except BaseException as error:
            with suppress(OSError):
                answers.write(_report(error, loading=factory is None))
        finally:
            with suppress(Exception):
                sys.stdout.flush()


def _take_over_streams() -> None:
    """Leave the bot no input, and send all that it prints to standard error."""
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(  # noqa: SIM115
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    sys.breakpointhook = _refuse_breakpoint
    sys.dont_write_bytecode = True  # Bytecode does not notice an edit within the same second.


def _refuse_breakpoint(*_: object, **__: object) -> NoReturn:
    raise JackpotError("a debugger needs jackpot arena --in-process, or in_process=True")


def _load(setup: SeatSetup) -> BotFactory:
    # Each seat begins as a copy of one process, so a bot that ignores its rng would otherwise draw
    # the same numbers in every game.
    random.seed(repr(setup.rng.getstate()))
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(random.getrandbits(32))
    if setup.recipe is None:
        return _preloaded[0]
    sys.path[:] = setup.path
    tempfile.tempdir = None  # The launcher may have found another.
    importlib.invalidate_caches()
    return setup.recipe.load()


def _play(factory: BotFactory, setup: SeatSetup, wakes: BufferedReader, answers: BinaryIO) -> None:
    from jackpot.arena.seats.lines import answer_line, ready_line

    bot = factory(setup.rng)
    if bot is None:
        raise _Illegal("gave None: the factory must return its bot")
    if not callable(getattr(bot, "act", None)):
        raise _Illegal(f"gave a {type(bot).__name__} object, which has no act method")
    tell_pace(bot, setup.pace)
    answers.write(json.dumps(_place_of_act(bot)).encode() + b"\n")
    try:
        answers.write(ready_line(declared_by(bot)))
    except InvalidValue as error:
        raise _Illegal(f"has a bad declaration: {error}") from None
    set_bank = getattr(bot, "set_bank", None)
    for message in read_messages(wakes):
        if message is None:
            answers.write(json.dumps(note_of(bot, setup.rng)).encode() + b"\n")
            continue
        view, news, bank = message
        if set_bank is not None and bank is not None:
            set_bank(bank)
        answer = bot.act(view, news)
        try:
            if answer is not None and not isinstance(answer, PlayerAction | Wait):
                raise InvalidValue("that is not a player's action, a Wait or None")
            answers.write(answer_line(answer))
        except InvalidValue as error:
            raise _Illegal(f"answered {show(answer)}: {error}") from None


def _place_of_act(bot: Bot) -> str:
    code = getattr(inspect.unwrap(bot.act), "__code__", None)
    return f'File "{code.co_filename}", line {code.co_firstlineno}' if code else ""


def _report(error: BaseException, *, loading: bool) -> bytes:
    cause: Cause | None
    if isinstance(error, _Illegal):
        cause, problem, trace = Cause.ILLEGAL, str(error), ""
    elif loading and isinstance(error, InvalidValue):  # Its name is wrong, not its code.
        cause, problem, trace = None, f"could not be loaded: {error}", ""
    else:
        cause = Cause.EXIT if isinstance(error, SystemExit) else Cause.CRASH
        summary = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
        problem, trace = f"raised {summary.strip()}", users_trace(error)
    report = [cause, problem[: _LONGEST_TEXT // 4], trace[:_LONGEST_TEXT], loading]
    return FAILED + json.dumps(report).encode() + b"\n"
