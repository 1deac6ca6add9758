"""A game's history as lines of text: the middle of a snapshot.

A request should cost little more late in a game than early. So the lines are kept as text, only new
ones are written, and old ones are read only if somebody asks for them. The latest events are kept
too, since most clients want those. Older ones come from replaying the record.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar
from zlib import crc32

import attrs

from jackpot.codec import converter
from jackpot.codec.lines import event_line, header_line, parse_line, replay_line, step_line
from jackpot.codec.stored import RecordHeader, RecordStep
from jackpot.errors import DecodeError
from jackpot.hosting.history import History
from jackpot.model.events import Event
from jackpot.record import Step

T = TypeVar("T")

MAX_LINE = 2_000_000
MAX_DEPTH = 200
RECENT_EVENTS = 128
_HEADER_LINE = 2


def parse(line: str, number: int) -> Any:
    return parse_line(line, number, max_line=MAX_LINE, max_depth=MAX_DEPTH)


def checksum(text: str, so_far: int = 0) -> int:
    return crc32(text.encode(errors="replace"), so_far)


@attrs.frozen(repr=False)
class Transcript:
    """A record's header and steps, then the latest events in full. Each line has its newline."""

    header: str
    steps: str
    recent: tuple[str, ...]
    step_count: int
    event_count: int
    record_checksum: int
    """Of the header and the steps."""

    @classmethod
    def of(cls, history: History) -> Transcript:
        """The beginning of a history, with none of its steps or events yet."""
        header = header_line(history.start, history.tags)
        return cls(header, "", (), step_count=0, event_count=0, record_checksum=checksum(header))

    @classmethod
    def cut_from(cls, text: str, start: int, end: int, event_count: int) -> Transcript:
        """The transcript in part of a text, if that is just as it was written."""
        steps_at = text.find("\n", start, end) + 1
        last_step = text.rfind('\n{"clock":', start, end)
        events_at = text.find("\n", last_step + 1, end) + 1 if last_step >= 0 else steps_at
        header, steps = text[start:steps_at], text[steps_at:events_at]
        return cls(
            header=header,
            steps=steps,
            recent=tuple(text[events_at:end].splitlines(keepends=True)),
            step_count=steps.count("\n"),
            event_count=event_count,
            record_checksum=checksum(steps, checksum(header)),
        )

    def upto(self, history: History) -> Transcript:
        """This, with all that has happened since."""
        steps = "".join([step_line(*step) for step in history.steps[self.step_count :]])
        events = history.events[max(self.event_count, len(history.events) - RECENT_EVENTS) :]
        return Transcript(
            header=self.header,
            steps=self.steps + steps,
            recent=(*self.recent, *map(event_line, events))[-RECENT_EVENTS:],
            step_count=len(history.steps),
            event_count=len(history.events),
            record_checksum=checksum(steps, self.record_checksum),
        )

    def continues(self, older: Transcript) -> bool:
        """Whether all that happened in the other happened in this. A rollback can undo that."""
        return self.header == older.header and self.steps.startswith(older.steps)

    def begin_history(self) -> History:
        """A history at its start, but with these steps and events, unread."""
        header = converter.read(parse(self.header, _HEADER_LINE), RecordHeader, _HEADER_LINE)
        history = History(header.start, header.tags)
        history.steps = _Unread(self.step_count, self._read_steps)
        history.events = _Unread(self.event_count, self._read_events)
        return history

    def _read_steps(self, start: int, stop: int) -> list[Step]:
        lines = self.steps.rsplit("\n", self.step_count - start + 1)[start - self.step_count - 1 :]
        numbered = enumerate(lines[: stop - start], _HEADER_LINE + 1 + start)
        steps = [converter.read(parse(line, n), RecordStep, n) for n, line in numbered]
        return [(step.clock, step.action, step.source) for step in steps]

    def _read_events(self, start: int, stop: int) -> list[Event]:
        older = self.event_count - len(self.recent)
        if start < older:
            return self._replay()[:stop]
        first_line = _HEADER_LINE + 1 + self.step_count + start - older
        numbered = enumerate(self.recent[start - older : stop - older], first_line)
        return [converter.read(parse(line, n), Event, n) for n, line in numbered]

    def _replay(self) -> list[Event]:
        state = self.begin_history().start
        events = list(state.events)
        for number, line in enumerate(self.steps.splitlines(), _HEADER_LINE + 1):
            _, state = replay_line(state, parse(line, number), number)
            events += state.events
        if len(events) != self.event_count:
            raise DecodeError("line 1, cursor: the snapshot's actions lead to other events")
        return events


class _Unread(Generic[T]):
    """A `Log` whose older items are still text. They are read from the end, as far as needed.

    :param read: Gives the items from a start to a stop. It may give earlier ones too.
    """

    def __init__(self, count: int, read: Callable[[int, int], list[T]]) -> None:
        self._count, self._read = count, read
        self._older: list[T] = []  # Only ever replaced, since a record may be read in any thread.
        self._newer: list[T] = []

    def __len__(self) -> int:
        return self._count + len(self._newer)

    def __getitem__(self, span: slice, /) -> Sequence[T]:
        start, stop, _ = span.indices(len(self))
        older, count = self._older, self._count
        if start < count - len(older):
            self._older = older = self._read(start, count - len(older)) + older
        first = count - len(older)
        newer = self._newer[max(start - count, 0) : max(stop - count, 0)]
        return older[start - first : max(stop - first, 0)] + newer

    def append(self, item: T, /) -> None:
        self._newer.append(item)

    def extend(self, items: Iterable[T], /) -> None:
        self._newer.extend(items)
