"""A game as it grows: its state, its record and its news."""

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, Source
from jackpot.model.events import CallCancelled, Dealt, Event, Passed, RoundEnded, Suspected
from jackpot.model.tags import NO_TAGS, Tags
from jackpot.record import Record, Step, played

_TURN_STARTS = (Passed, Dealt, CallCancelled)


class History:
    """All that a table must remember, and all that a record can bring back."""

    def __init__(self, start: GameState, tags: Tags = NO_TAGS) -> None:
        self.start = start
        self.state = start
        self.tags = tags
        self.steps: list[Step] = []
        self.events: list[Event] = list(start.events)
        self.free_to_pass_since = start.clock
        """When the holder got the fifth card, or was last released from a beat."""

    @property
    def record(self) -> Record:
        return played(self.start, self.steps, self.state, self.tags)

    def add(self, action: Action, clock: float, source: Source | None = None) -> GameState:
        """Apply an action and remember it. A refusal changes nothing."""
        self.state = state = apply(self.state, action, clock)
        self.steps.append((state.clock, action, source))
        self.events += state.events
        if state.events and type(state.events[-1]) in _TURN_STARTS:
            self.free_to_pass_since = state.clock
        return state

    def call_went_stale(self, cursor: int, target: int) -> bool:
        """Whether the hand that a caller had in mind at this cursor is gone."""
        return any(
            isinstance(event, RoundEnded)
            or (isinstance(event, Suspected) and event.caught and event.target == target)
            for event in self.events[cursor:]
        )
