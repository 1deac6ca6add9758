"""A game's history, from which every state of it can be replayed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import final

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action


@final
@attrs.frozen(repr=False)
class Record:
    """How a game began, and the accepted actions with their times.

    It holds the seed, so it stays on the host until the game is over.
    """

    start: GameState
    """The state before the first action."""
    actions: tuple[tuple[float, Action], ...] = ()
    """Each ``(clock, action)``, in order. A table records a `Tick` only when it settles a call."""
    _final: GameState | None = attrs.field(default=None, init=False, eq=False)

    def steps(self) -> Iterator[tuple[float, Action, GameState]]:
        """Replay the game: each ``(clock, action, state)``, with the state after the action."""
        state = self.start
        for clock, action in self.actions:
            state = apply(state, action, clock)
            yield clock, action, state

    @property
    def final(self) -> GameState:
        """The last state."""
        if self._final is not None:
            return self._final
        state = self.start
        for _, _, state in self.steps():  # noqa: B007
            pass
        return with_final(self, state).final

    def __repr__(self) -> str:
        return f"<Record: {self.start.rules.players} players, {len(self.actions)} actions>"


def with_final(record: Record, final: GameState) -> Record:
    """Spare a record its replay, for a caller that has just played or checked it."""
    object.__setattr__(record, "_final", final)
    return record
