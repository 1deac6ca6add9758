"""A record as the moments at which a replay can stop."""

from collections.abc import Iterator
from itertools import groupby

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, Tick
from jackpot.model.events import CallSettled, Dealt
from jackpot.model.phases import BETWEEN_ROUNDS
from jackpot.record import Record


@attrs.frozen
class Moment:
    """A state, and how it came about."""

    state: GameState
    told: int
    """How many of the state's events belong to an earlier moment."""
    action: Action | None = None
    source: str | None = None
    is_start: bool = False
    """Whether this is the record's start, whose events came before its actions."""
    step: int = 0
    """How many moments of its round came before it."""

    @property
    def link(self) -> str:
        """What follows a replay page's address to open it here."""
        return f"#round={self.state.deals}&step={self.step}"


def moments_of(record: Record) -> Iterator[Moment]:
    """The start, unless it only waits for a deal that comes, and each step that made news.

    A call is settled in a moment of its own, at the end of its beat, however late the host ticked
    and even if it dealt without a tick (K3). So each round's last hands can be seen.
    """
    for _, moments in groupby(_unnumbered(record), lambda moment: moment.state.deals):
        for step, moment in enumerate(moments):
            yield attrs.evolve(moment, step=step)


def _unnumbered(record: Record) -> Iterator[Moment]:
    before = record.start
    waiting = before.phase is BETWEEN_ROUNDS and record.final.deals > before.deals
    if not waiting:
        just_dealt = bool(before.events) and isinstance(before.events[-1], Dealt)
        yield Moment(before, told=len(before.events) - just_dealt, is_start=True)
    for (_, action, state), source in zip(record.steps(), record.sources, strict=True):
        told = 0
        if state.events and isinstance(state.events[0], CallSettled):
            settled = apply(before, Tick(), state.events[0].at)
            yield Moment(settled, told=0)
            told = len(settled.events)
        if len(state.events) > told:
            yield Moment(state, told=told, action=action, source=source)
        before = state
