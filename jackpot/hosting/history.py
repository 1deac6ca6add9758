"""A game as it grows: its state, its record and its news."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, Source
from jackpot.model.events import CallCancelled, Dealt, Event, Passed, Suspected
from jackpot.model.tags import NO_TAGS, Tags
from jackpot.record import Record, Step, played

T = TypeVar("T")

_TURN_STARTS = (Passed, Dealt, CallCancelled)


class Log(Protocol[T]):
    """A list that only grows, and is read in slices. A restored table's are read as needed."""

    def __len__(self) -> int: ...
    def __getitem__(self, span: slice, /) -> Sequence[T]: ...
    def append(self, item: T, /) -> None: ...
    def extend(self, items: Iterable[T], /) -> None: ...


class History:
    """All that has happened at a table, which is all that a record can bring back."""

    def __init__(self, start: GameState, tags: Tags = NO_TAGS) -> None:
        self.start = start
        self.tags = tags
        self.state = start
        self.steps: Log[Step] = []
        self.events: Log[Event] = list(start.events)
        self.last = (0, start)
        """How many steps there are, and their state: one value, so no thread sees half of it."""
        self.free_to_pass_since = start.clock
        """When the holder got the fifth card, or was last released from a beat."""
        self.round_began = 0
        """The cursor just after this round's deal. It is 0 in the first round."""

    @property
    def record(self) -> Record:
        count, state = self.last
        return played(self.start, self.steps, count, state, self.tags)

    def add(self, action: Action, clock: float, source: Source | None) -> GameState:
        """Apply an action and remember it. A refusal changes nothing."""
        self.state = state = apply(self.state, action, clock)
        self.steps.append((state.clock, action, source))
        self.events.extend(events := state.events)
        self.last = (len(self.steps), state)
        if events and (kind := type(events[-1])) in _TURN_STARTS:
            self.free_to_pass_since = state.clock
            if kind is Dealt and state.deals > 1:
                self.round_began = len(self.events)
        return state

    def caught_since(self, cursor: int, seat: int) -> bool:
        """Whether a seat has been caught after this cursor, and so has other cards."""
        return any(
            isinstance(event, Suspected) and event.caught and event.target == seat
            for event in self.events[cursor:]
        )
