"""A game as it grows: its state, its record and its news."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, PlayerAction, Source
from jackpot.model.events import CallCancelled, Dealt, Event, Passed
from jackpot.model.log import Entry, Settings
from jackpot.model.phases import OVER
from jackpot.record import Record, played

T = TypeVar("T")

MAX_KEYS = 64
"""How many keys of each seat are remembered."""

_NO_SETTINGS = Settings()
_TURN_STARTS = (Passed, Dealt, CallCancelled)


class Growing(Protocol[T]):
    """A list that only grows, and is read in slices. A restored table's are read as needed."""

    def __len__(self) -> int: ...
    def __getitem__(self, span: slice, /) -> Sequence[T]: ...
    def append(self, item: T, /) -> None: ...
    def extend(self, items: Iterable[T], /) -> None: ...


class History:
    """All that has happened at a table, which is all that a record can bring back."""

    def __init__(
        self,
        start: GameState,
        settings: Settings = _NO_SETTINGS,
        bot_seats: frozenset[int] = frozenset(),
    ) -> None:
        self.start = start
        self.settings = settings
        self.bot_seats = bot_seats
        """The seats that began with bots."""
        self.state = start
        self.log: Growing[Entry] = [settings]
        self.events: Growing[Event] = list(start.events)
        self.last = (1, start)
        """The log's length and its state: one value, so no thread sees half of it."""
        self.keys: dict[int, dict[str, PlayerAction | None]] = {}
        """Each seat's latest keys, oldest first, with the action of each where that is known."""
        self.free_to_pass_since = start.clock
        """When the holder got the fifth card, or was last released from a beat."""
        self.round_began = 0
        """The cursor just after this round's deal. It is 0 in the first round."""

    @property
    def record(self) -> Record:
        length, state = self.last
        return played(self.start, self.bot_seats, self.log, length, self.settings, state)

    def add(
        self, action: Action, clock: float, source: Source | None, key: str | None = None
    ) -> GameState:
        """Apply an action and remember it. A refusal changes nothing."""
        self.state = state = apply(self.state, action, clock)
        self.log.append((state.clock, action, source, key))
        self.events.extend(events := state.events)
        self.last = (len(self.log), state)
        if events and (kind := type(events[-1])) in _TURN_STARTS:
            self.free_to_pass_since = state.clock
            if kind is Dealt and state.deals > 1:
                self.round_began = len(self.events)
        if key is not None and isinstance(action, PlayerAction):
            keys = self.keys.setdefault(action.seat, {})
            keys[key] = action
            if len(keys) > MAX_KEYS:
                del keys[next(iter(keys))]
        return state

    def change(self, settings: Settings) -> None:
        """Remember these settings, if they are new."""
        if settings != self.settings:
            self.settings = settings
            self.log.append(settings)
            self.last = (len(self.log), self.state)

    def give_to_people(self, seats: Iterable[int]) -> None:
        """Remember any of these seats that began with a bot, so that its play is not theirs."""
        if self.state.phase is not OVER:
            taken_over = self.settings.taken_over | self.bot_seats.intersection(seats)
            self.change(attrs.evolve(self.settings, taken_over=taken_over))
