"""A game's history as lines of text: the middle of a snapshot.

A request should cost little more late in a game than early. So the lines are kept as text, only new
ones are written, and old ones are read only if somebody asks for them. The latest events are kept
too, since most clients want those. Older ones come from replaying the record.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from jackpot.codec import converter
from jackpot.codec.lines import log_lines, read_entry, settings_in
from jackpot.codec.stored import RecordHeader
from jackpot.codec.text import render
from jackpot.engine.reducer import apply
from jackpot.hosting.history import Growing, History
from jackpot.model.events import Event
from jackpot.model.log import Entry, Settings

T = TypeVar("T")

RECENT_EVENTS = 128
_HEADER_LINE = 2


@attrs.frozen(repr=False)
class Transcript:
    """A record's lines, then its latest events in full. They passed a checksum, so are trusted."""

    record: tuple[str, ...] = ()
    recent: tuple[str, ...] = ()
    event_count: int = 0

    @classmethod
    def of(cls, lines: Sequence[str], event_count: int) -> Transcript:
        cut = len(lines) - min(event_count, RECENT_EVENTS)
        return cls(tuple(lines[:cut]), tuple(lines[cut:]), event_count)

    def upto(self, history: History) -> Transcript:
        """This, with all that has happened since."""
        written, count = len(self.record), len(history.events)
        record = log_lines(history.start, history.bot_seats, history.log[written:], written)
        events = history.events[max(self.event_count, count - RECENT_EVENTS) :]
        recent = (*self.recent, *[render(converter.write(event)) for event in events])
        return Transcript((*self.record, *record), recent[-RECENT_EVENTS:], count)

    def continues(self, older: Transcript) -> bool:
        """Whether all that happened in the other happened in this. A rollback can undo that."""
        return self.record[: len(older.record)] == older.record

    def header(self) -> RecordHeader:
        header: RecordHeader = converter.read(json.loads(self.record[0]), RecordHeader)
        return header

    def unread(self) -> tuple[Growing[Entry], Growing[Event]]:
        """The log and the events."""
        return _Unread(len(self.record), self._entries), _Unread(self.event_count, self._events)

    def _entries(self, start: int, stop: int) -> list[Entry]:
        if start == 0:
            return [settings_in(self.header()), *self._entries(1, stop)]
        numbered = enumerate(_parsed(self.record[start:stop]), _HEADER_LINE + start)
        return [read_entry(data, number) for number, data in numbered]

    def _events(self, start: int, stop: int) -> list[Event]:
        older = self.event_count - len(self.recent)
        if start >= older:
            lines = self.recent[start - older : stop - older]
            return list(converter.read(_parsed(lines), list[Event]))
        state = self.header().start
        events = list(state.events)
        for entry in self._entries(1, len(self.record)):
            if not isinstance(entry, Settings):
                state = apply(state, entry[1], entry[0])
                events += state.events
        return events[:stop]


def _parsed(lines: Sequence[str]) -> Any:
    return json.loads(f"[{','.join(lines)}]")


class _Unread(Generic[T]):
    """A list whose older items are still text. They are read from the end, as far as needed.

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
