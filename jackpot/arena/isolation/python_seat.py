"""Inside a Python bot's process.

It reads pickles from the host, whom it trusts, and answers with lines of JSON, as any program does.
There are two more: one before the rest says where the bot's ``act`` is, and one that begins with
`FAILED` says why there will be no answer.
"""

import inspect
import json
import os
import pickle
import random
import sys
import traceback
from contextlib import suppress
from typing import BinaryIO

from jackpot.arena.isolation.failures import Cause
from jackpot.arena.loading import NamedBot
from jackpot.arena.speedups import read_wakes
from jackpot.arena.traces import users_trace, write_stack_on_crash, write_stack_on_stop
from jackpot.bot import Bot, Wait
from jackpot.errors import InvalidValue
from jackpot.hosting.interests import declared_by
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.values import show

FAILED = b"!"
_LONGEST_TEXT = 4000  # A report then fits in a line, however it is escaped.


def greeting(bot: NamedBot, rng: random.Random) -> bytes:
    """The first thing that the host sends."""
    return pickle.dumps((bot, rng))


def warm_up() -> None:
    """Do once, before forking, what each seat would otherwise do for itself."""
    from jackpot.arena.isolation.lines import answer_line

    for answer in Pass(0, "2C"), Fire(0, "nod"), SetSign(0, "nod"), Call(0), Suspect(0, 1), Wait(0):
        answer_line(answer)


def main() -> None:
    """Play one seat of one game, over the standard streams."""
    with os.fdopen(os.dup(0), "rb") as wakes, os.fdopen(os.dup(1), "wb", buffering=0) as answers:
        _keep_streams_from_bot()
        try:
            if wakes.peek():
                _play(wakes, answers)
        except BaseException as error:
            _report(error, answers)
        finally:
            with suppress(Exception):
                sys.stdout.flush()


def _keep_streams_from_bot() -> None:
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = open(  # noqa: SIM115
        2, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
    )
    write_stack_on_crash(2)
    write_stack_on_stop(2)


def _play(wakes: BinaryIO, answers: BinaryIO) -> None:
    from jackpot.arena.isolation.lines import answer_line, ready_line

    named, rng = pickle.load(wakes)
    os.chdir(named.base)
    sys.dont_write_bytecode = True  # Bytecode does not notice an edit within the same second.
    random.seed(repr(rng.getstate()))  # A game must repeat, even for a bot that ignores its rng.
    bot = named.load_alone()(rng)
    answers.write(json.dumps(_place_of_act(bot)).encode() + b"\n")
    try:
        answers.write(ready_line(declared_by(bot)))
    except InvalidValue as error:
        _fail(answers, Cause.ILLEGAL, f"has a bad declaration: {error}", "")
        return
    for view, news in read_wakes(wakes):
        answer = bot.act(view, news)
        try:
            if answer is not None and not isinstance(answer, PlayerAction | Wait):
                raise InvalidValue("that is not a player's action, a Wait or None")
            answers.write(answer_line(answer))
        except InvalidValue as error:
            _fail(answers, Cause.ILLEGAL, f"answered {show(answer)}: {error}", "")
            return


def _place_of_act(bot: Bot) -> str:
    code = getattr(inspect.unwrap(bot.act), "__code__", None)
    return f'File "{code.co_filename}", line {code.co_firstlineno}' if code else ""


def _report(error: BaseException, answers: BinaryIO) -> None:
    if isinstance(error, InvalidValue) and str(error).startswith("importing "):
        error = error.__cause__ or error
    trace = users_trace(error)
    with suppress(Exception):
        print(f"Traceback (most recent call last):\n{trace}", file=sys.stderr, flush=True)
    summary = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
    cause = Cause.EXIT if isinstance(error, SystemExit) else Cause.CRASH
    with suppress(OSError):
        _fail(answers, cause, f"raised {summary.strip()}", trace)


def _fail(answers: BinaryIO, cause: Cause, message: str, trace: str) -> None:
    report = [cause, message[: _LONGEST_TEXT // 4], trace[:_LONGEST_TEXT]]
    answers.write(FAILED + json.dumps(report).encode() + b"\n")
