"""A record as JSON Lines: a header, then a line for each action and each change of settings."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from jackpot.codec import converter
from jackpot.codec.checks import check_seats
from jackpot.codec.errors import Malformed, explain
from jackpot.codec.stored import RecordChange, RecordHeader, RecordStep
from jackpot.codec.text import depths, end_of_object, parse, render
from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.errors import DecodeError, IllegalAction, InvalidValue, Reason
from jackpot.model.log import Entry, Settings, Step

_LINE = re.compile(r"\S[^\r\n]*")
# How each kind of line begins as we write it. No tag or key can look like this, being in quotes.
_BEGINNING = re.compile(
    r'\{"(?:clock":[-\d]|type":"record","version":\d|type":"change","tags":(?=\{))'
)
_READERS = {
    "record": "a record. Use Record.loads, then Table.resume",
    "table": "a table's snapshot. Use Table.restore",
    "room": "a room's snapshot. Use Room.restore",
}


def log_lines(
    start: GameState, bot_seats: frozenset[int], entries: Sequence[Entry], first: int
) -> list[str]:
    """A line for each of some entries of a log. ``first`` is how many came before them."""
    lines = []
    for place, entry in enumerate(entries, first):
        if not isinstance(entry, Settings):
            step = converter.write(RecordStep(*entry))
            data = {name: value for name, value in step.items() if value is not None}
        elif place:
            data = converter.write(RecordChange(entry.tags, entry.pace, entry.taken_over))
        else:
            header = RecordHeader(start, entry.tags, entry.pace, bot_seats, entry.taken_over)
            data = converter.write(header)
        lines.append(render(data))
    return lines


def read_first_line(data: object, kind: type, tag: str, number: int) -> Any:
    """The first line of a record or a snapshot. One of another kind is named, with its reader."""
    given = _type_of(data)
    if given != tag and given in _READERS:
        raise DecodeError(f"line {number}: this is {_READERS[given]}")
    return converter.read(data, kind, number)


def read_entry(data: object, number: int) -> Entry:
    """A line after the header."""
    if (kind := _type_of(data)) == "record":
        raise DecodeError(
            f"line {number}: a second record begins here. Give each a file of its own"
        )
    if kind == "change":
        change = converter.read(data, RecordChange, number)
        return settings_in(change)
    step = converter.read(data, RecordStep, number)
    return step.clock, step.action, step.source, step.key


def settings_in(line: RecordHeader | RecordChange) -> Settings:
    return Settings(line.tags, line.pace, line.taken_over)


def read_record(
    text: str, *, drop_torn_line: bool, max_line: int, max_depth: int
) -> tuple[RecordHeader, list[Entry], GameState]:
    """The header, an entry for each line, and the last state. Each is checked by playing it."""
    lines = _whole_lines(text, drop_torn_line, max_line, max_depth)
    number, data = next(lines, (None, None))
    if number is None:
        raise DecodeError("line 1: the record is empty")
    header = read_first_line(data, RecordHeader, "record", number)
    try:
        check_seats(header, header.start.rules.players)
    except Malformed as error:
        raise explain(error, number) from None
    state = header.start
    log: list[Entry] = [settings_in(header)]
    for number, data in lines:
        log.append(entry := read_entry(data, number))
        if not isinstance(entry, Settings):
            state = _replay(state, entry, number)
        elif not entry.taken_over <= header.bot_seats:
            raise DecodeError(f"line {number}, taken_over: expected seats that began with bots")
    return header, log, state


def parse_line(line: str, number: int, *, max_line: int, max_depth: int) -> Any:
    """One line as plain data."""
    if len(line) > max_line:
        raise DecodeError(f"line {number}: too long: {len(line):,}, where max_line is {max_line:,}")
    return parse(line, max_depth, number)


def _type_of(data: object) -> str:
    return str(data.get("type", "")).strip().lower() if isinstance(data, dict) else ""


def _replay(state: GameState, step: Step, number: int) -> GameState:
    try:
        return apply(state, step[1], step[0])
    except IllegalAction as error:  # Its own message could name a card or a sign.
        field = "clock" if error.reason is Reason.EARLIER_TIME else "action"
        why = f"{error.reason.message[:-1]} ({error.reason})"
        raise DecodeError(f"line {number}, {field}: illegal. {why}") from None
    except InvalidValue as error:
        raise DecodeError(f"line {number}, clock: {error}") from None


def _whole_lines(
    text: str, drop_torn_line: bool, max_line: int, max_depth: int
) -> Iterator[tuple[int, Any]]:
    """Each line's number and data, without what crashes have left.

    A crash leaves the beginning of a line, then perhaps zeros, and no newline. So that is either
    the end of the file, or the next line that was appended follows straight on.
    """
    written = text.rstrip("\0 \t\r\n")
    torn, any_whole = "", False
    for number, match in _numbered_lines(written):
        try:
            found = [parse_line(match[0], number, max_line=max_line, max_depth=max_depth)]
        except DecodeError:
            is_last = match.end() == len(written)
            found = list(_salvage(match[0], number, is_last, max_line, max_depth))
            torn = torn or f"line {number}: {'a' if found else 'the last'} line is torn"
        any_whole = any_whole or bool(found)
        yield from ((number, data) for data in found)
    if not torn and (zeros := text.find("\0", len(written))) >= 0:
        number = 1 + (text.count("\n", 0, zeros) or text.count("\r", 0, zeros))
        torn = f"line {number}: the last line is torn"
    if torn and not (any_whole and drop_torn_line):
        problem = f"{torn}, as by a crash while it was written"
        if not any_whole:
            raise DecodeError(f"{problem}, and there is no whole line before it")
        raise DecodeError(f"{problem}. drop_torn_line=True keeps every whole line")


def _salvage(line: str, number: int, is_last: bool, max_line: int, max_depth: int) -> Iterator[Any]:
    """The whole lines in what is not one. Any damage but a crash's is an error."""
    start = 0
    for end in chain((match.start() for match in _BEGINNING.finditer(line, 1)), [len(line)]):
        piece, start = line[start:end], end
        if (is_last or end < len(line)) and len(piece) - piece.count("\0") <= max_line:
            whole = piece[: end_of_object(piece)]  # One that lacks only its newline.
            rest = piece[len(whole) :].replace("\0", "").removeprefix("\ufeff")
            if rest[:1] in "{" and all(0 < depth <= max_depth for depth in depths(rest)):
                piece = whole
        if piece:
            yield parse_line(piece, number, max_line=max_line, max_depth=max_depth)


def _numbered_lines(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each line that is not blank, with its number as an editor shows it."""
    number, end = 1, 0
    for match in _LINE.finditer(text):
        gap, end = text[end : match.start()], match.end()
        number += gap.count("\n") or gap.count("\r")
        yield number, match
