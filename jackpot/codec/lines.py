"""A record as JSON Lines: a header, then a line for each action."""

import re
from collections.abc import Iterator
from typing import Any

from jackpot.codec import converter
from jackpot.codec.stored import RecordHeader, RecordStep
from jackpot.codec.text import as_limit, as_text, depths, parse, render
from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.errors import DecodeError, IllegalAction, InvalidValue, Reason
from jackpot.model.actions import Action

_LINE = re.compile(r"\S[^\r\n]*")
_NOT_BLANK = re.compile(r"\S")


def header_line(start: GameState) -> str:
    return render(converter.write(RecordHeader(start))) + "\n"


def step_line(clock: float, action: Action) -> str:
    return render(converter.write(RecordStep(clock, action))) + "\n"


def read_record(
    text: str | bytes, drop_torn_line: bool, max_size: int, max_line: int, max_depth: int
) -> tuple[GameState, list[tuple[float, Action]], GameState]:
    """The start, the actions and the last state. Each action is checked by playing it."""
    limits = as_limit(max_line, "max_line"), as_limit(max_depth, "max_depth")
    lines = _parsed_lines(as_text(text, max_size), drop_torn_line, *limits)
    number, data = next(lines, (None, None))
    if number is None:
        raise DecodeError("line 1: the record is empty")
    start = state = converter.read(data, RecordHeader, number).start
    actions = []
    for number, data in lines:
        step = converter.read(data, RecordStep, number)
        try:
            state = apply(state, step.action, step.clock)
        except IllegalAction as error:  # Its own message could name a card or a sign.
            field = "clock" if error.reason is Reason.EARLIER_TIME else "action"
            why = f"{error.reason.message[:-1]} ({error.reason})"
            raise DecodeError(f"line {number}, {field}: illegal. {why}") from None
        except InvalidValue as error:
            raise DecodeError(f"line {number}, clock: {error}") from None
        actions.append((state.clock, step.action))
    return start, actions, state


def _parsed_lines(
    text: str, drop_torn_line: bool, max_line: int, max_depth: int
) -> Iterator[tuple[int, Any]]:
    """Each line that is not blank, with its number as an editor shows it."""
    number, end = 1, 0
    for index, match in enumerate(_LINE.finditer(text)):
        gap, line, end = text[end : match.start()], match[0], match.end()
        number += gap.count("\n") or gap.count("\r")
        if len(line) > max_line:
            raise DecodeError(
                f"line {number}: too long: {len(line):,}, where max_line is {max_line:,}"
            )
        try:
            data = parse(line, max_depth, number)
        except DecodeError:
            if _NOT_BLANK.search(text, end) or not _cut_short(line, max_depth):
                raise
            torn = f"line {number}: the last line is torn, as by a crash while it was written"
            if index == 0:
                raise DecodeError(f"{torn}, and there is no whole line before it") from None
            if not drop_torn_line:
                raise DecodeError(
                    f"{torn}. drop_torn_line=True keeps every line before it"
                ) from None
        else:
            yield number, data


def _cut_short(line: str, max_depth: int) -> bool:
    """Whether a line is an object that never closes, or the zeros that a disk leaves instead."""
    if line.startswith("{"):
        return all(0 < depth <= max_depth for depth in depths(line))
    return not line.strip("\0")
