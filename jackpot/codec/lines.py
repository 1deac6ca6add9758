"""A record as JSON Lines: a header, then a line for each action."""

import re
from collections.abc import Iterator
from typing import Any

from jackpot.codec import converter
from jackpot.codec.stored import RecordHeader, RecordStep
from jackpot.codec.text import depths, parse, render
from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.errors import DecodeError, IllegalAction, InvalidValue, Reason
from jackpot.model.actions import Action, Source
from jackpot.model.events import Event
from jackpot.model.tags import Tags

_LINE = re.compile(r"\S[^\r\n]*")
_NOT_BLANK = re.compile(r"\S")
_HEADER = re.compile(r'"type"\s*:\s*"record"', re.IGNORECASE)


def header_line(start: GameState, tags: Tags) -> str:
    return render(converter.write(RecordHeader(start, tags))) + "\n"


def step_line(clock: float, action: Action, source: Source | None) -> str:
    data = converter.write(RecordStep(clock, action, source))
    if source is None:
        del data["source"]
    return render(data) + "\n"


def event_line(event: Event) -> str:
    return render(converter.write(event)) + "\n"


def parse_line(line: str, number: int, *, max_line: int, max_depth: int) -> Any:
    """One line as plain data."""
    if len(line) > max_line:
        raise DecodeError(f"line {number}: too long: {len(line):,}, where max_line is {max_line:,}")
    return parse(line, max_depth, number)


def replay_line(state: GameState, data: object, number: int) -> tuple[RecordStep, GameState]:
    """A line after the header, and the state that it leads to. It is checked by playing it."""
    step = converter.read(data, RecordStep, number)
    try:
        return step, apply(state, step.action, step.clock)
    except IllegalAction as error:  # Its own message could name a card or a sign.
        field = "clock" if error.reason is Reason.EARLIER_TIME else "action"
        why = f"{error.reason.message[:-1]} ({error.reason})"
        raise DecodeError(f"line {number}, {field}: illegal. {why}") from None
    except InvalidValue as error:
        raise DecodeError(f"line {number}, clock: {error}") from None


def numbered_lines(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each line that is not blank, with its number as an editor shows it."""
    number, end = 1, 0
    for match in _LINE.finditer(text):
        gap, end = text[end : match.start()], match.end()
        number += gap.count("\n") or gap.count("\r")
        yield number, match


def read_record(
    text: str, *, drop_torn_line: bool, max_line: int, max_depth: int
) -> tuple[RecordHeader, list[tuple[float, Action, Source | None]], GameState]:
    """The header, each step and the last state."""
    lines = _parsed_lines(text, drop_torn_line, max_line, max_depth)
    number, data = next(lines, (None, None))
    if number is None:
        raise DecodeError("line 1: the record is empty")
    if isinstance(data, dict) and data.get("type") == "table":
        raise DecodeError(f"line {number}: this is a table's snapshot. Use Table.restore")
    header = converter.read(data, RecordHeader, number)
    state, steps = header.start, []
    for number, data in lines:
        step, state = replay_line(state, data, number)
        steps.append((state.clock, step.action, step.source))
    return header, steps, state


def _parsed_lines(
    text: str, drop_torn_line: bool, max_line: int, max_depth: int
) -> Iterator[tuple[int, Any]]:
    # After a crash, a disk can leave any number of zeros where the last write should be.
    written = text.rstrip("\0 \t\r\n")
    zeros = text.find("\0", len(written))
    whole, torn = 0, None
    for number, match in numbered_lines(written):
        line = match[0]
        if whole and _HEADER.search(line):
            raise _two_records(number)
        try:
            data = parse_line(line, number, max_line=max_line, max_depth=max_depth)
        except DecodeError:
            if len(line) > max_line:
                raise
            if len(_HEADER.findall(line)) > 1:
                raise _two_records(number) from None
            if _NOT_BLANK.search(written, match.end()) or not _cut_short(line, max_depth):
                raise
            torn = number
        else:
            whole += 1
            yield number, data
    if torn is None and zeros >= 0:
        torn = 1 + (text.count("\n", 0, zeros) or text.count("\r", 0, zeros))
    if torn is not None and not (whole and drop_torn_line):
        problem = f"line {torn}: the last line is torn, as by a crash while it was written"
        if not whole:
            raise DecodeError(f"{problem}, and there is no whole line before it")
        raise DecodeError(f"{problem}. drop_torn_line=True keeps every line before it")


def _two_records(number: int) -> DecodeError:
    return DecodeError(f"line {number}: a second record begins here. Give each a file of its own")


def _cut_short(line: str, max_depth: int) -> bool:
    """Whether a line is an object that never closes."""
    return line.startswith("{") and all(0 < depth <= max_depth for depth in depths(line))
