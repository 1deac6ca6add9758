"""A game's history as lines of text: the middle of a snapshot.

A request should cost no more late in a game than early. So the lines are kept as text, only new
ones are written, and old ones are read only if somebody asks for them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from jackpot.codec import converter
from jackpot.codec.lines import event_line, header_line, parse_line, step_line
from jackpot.codec.stored import RecordHeader, RecordStep
from jackpot.hosting.history import History
from jackpot.model.events import Event
from jackpot.record import Step

T = TypeVar("T")

MAX_LINE = 2_000_000
MAX_DEPTH = 32


def parse(line: str, number: int) -> Any:
    return parse_line(line, number, max_line=MAX_LINE, max_depth=MAX_DEPTH)


@attrs.frozen(repr=False)
class Transcript:
    """A record's header and steps, then every event in full. Each line ends with a newline."""

    header: str
    steps: str
    events: str
    step_count: int
    event_count: int

    @classmethod
    def of(cls, history: History) -> Transcript:
        """The beginning of a history, with none of its steps or events yet."""
        return cls(header_line(history.start, history.tags), "", "", 0, 0)

    @classmethod
    def cut_from(cls, text: str, start: int, end: int) -> Transcript:
        """The transcript in part of a text, which must be just as it was written."""
        steps = text.find("\n", start, end) + 1
        events = text.find('\n{"type":', steps - 1, end) + 1 or end  # A step begins with its clock.
        return cls(
            header=text[start:steps],
            steps=text[steps:events],
            events=text[events:end],
            step_count=text.count("\n", steps, events),
            event_count=text.count("\n", events, end),
        )

    def upto(self, history: History) -> Transcript:
        """This, with all that has happened since."""
        steps, events = history.steps[self.step_count :], history.events[self.event_count :]
        return Transcript(
            header=self.header,
            steps=self.steps + "".join([step_line(*step) for step in steps]),
            events=self.events + "".join(map(event_line, events)),
            step_count=len(history.steps),
            event_count=len(history.events),
        )

    def continues(self, older: Transcript) -> bool:
        """Whether all that happened in the other happened in this. A rollback can undo that."""
        return self.header == older.header and self.events.startswith(older.events)

    def begin_history(self, first_line: int) -> History:
        """A history at its start, but with these steps and events, unread."""
        header = converter.read(parse(self.header, first_line), RecordHeader, first_line)
        history = History(header.start, header.tags)
        history.steps = _Unread(self.steps, self.step_count, first_line + 1, _read_step)
        after = first_line + 1 + self.step_count
        history.events = _Unread(self.events, self.event_count, after, _read_event)
        return history


def _read_step(line: str, number: int) -> Step:
    step = converter.read(parse(line, number), RecordStep, number)
    return step.clock, step.action, step.source


def _read_event(line: str, number: int) -> Event:
    event: Event = converter.read(parse(line, number), Event, number)
    return event


class _Unread(Generic[T]):
    """A `Log` whose older items are still lines. They are read from the end, as far as needed."""

    def __init__(self, text: str, count: int, line: int, read: Callable[[str, int], T]) -> None:
        self._text, self._first_line, self._read = text, line, read
        self._unread, self._end = count, len(text)
        self._items: list[T] = []

    def __len__(self) -> int:
        return self._unread + len(self._items)

    def __getitem__(self, span: slice, /) -> Sequence[T]:
        start, stop, _ = span.indices(len(self))
        if start < self._unread:
            self._read_back_to(start)
        return self._items[start - self._unread : stop - self._unread]

    def append(self, item: T, /) -> None:
        self._items.append(item)

    def extend(self, items: Iterable[T], /) -> None:
        self._items.extend(items)

    def _read_back_to(self, start: int) -> None:
        items, end = [], self._end
        for place in reversed(range(start, self._unread)):
            begins = self._text.rfind("\n", 0, end - 1) + 1
            items.append(self._read(self._text[begins:end], self._first_line + place))
            end = begins
        self._items[:0] = reversed(items)
        self._unread, self._end = start, end
