"""A game's history, from which every state of it can be replayed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import SupportsFloat, SupportsIndex, final

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model import quick
from jackpot.model.actions import Action
from jackpot.model.time import MAX_CLOCK, MIN_CLOCK, as_duration
from jackpot.model.values import as_items, int_between


def _start(start: GameState) -> GameState:
    if not isinstance(start, GameState):
        raise not_a_state(start)
    return start


def _actions(actions: Iterable[tuple[SupportsFloat, Action]]) -> tuple[tuple[float, Action], ...]:
    checked = []
    for step in as_items(actions, "actions"):
        match step:
            case (clock, action) if isinstance(action, Action):
                # A beat may end past the last time allowed (K1). Replay is the judge of that.
                at = as_duration(clock, "a step's clock", 2 * MIN_CLOCK, 2 * MAX_CLOCK)
                checked.append((at, action))
            case _:
                raise InvalidValue(f"actions[{len(checked)}] must be a (clock, action) pair")
    return tuple(checked)


@final
@attrs.frozen(repr=False)
class Record:
    r"""How a game began, and the accepted actions with their times.

    It holds the seed, so it stays on the host until the game is over.

    >>> import jackpot as jp
    >>> record = Record(jp.new_game(seed=7), [(0, jp.Deal())])
    >>> record.lines(since=1)
    ['{"clock":0.0,"action":{"type":"deal"}}\n']
    >>> Record.loads(record.dumps()) == record
    True
    """

    start: GameState = attrs.field(converter=_start)
    """The state before the first action."""
    actions: tuple[tuple[float, Action], ...] = attrs.field(default=(), converter=_actions)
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
        final = self._final
        if final is None:
            final = reduce(lambda _, step: step[2], self.steps(), self.start)
            object.__setattr__(self, "_final", final)
        return final

    def lines(self, since: SupportsIndex = 0) -> list[str]:
        """The record's JSON Lines, each with its newline: a header, then one for each action.

        :param since: How many lines are already written. Only the rest are made, so a host can
            append as the game goes on.
        """
        # Imported on first use, which keeps cattrs out of ``import jackpot``.
        from jackpot.codec.lines import header_line, step_line

        written = int_between(since, "since", 0, len(self.actions) + 1)
        steps = [step_line(*step) for step in self.actions[max(written - 1, 0) :]]
        return steps if written else [header_line(self.start), *steps]

    def dumps(self) -> str:
        """The whole record as JSON Lines."""
        return "".join(self.lines())

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        drop_torn_line: bool = False,
        max_size: int = 100_000_000,
        max_line: int = 100_000,
        max_depth: int = 32,
    ) -> Record:
        """Read a record, and check it by replaying it. The text may come from anyone.

        :param drop_torn_line: Leave out a last line that a crash cut short, and keep the rest.
        :param max_size: The longest text to read, in characters or bytes.
        :param max_line: The longest line to read, in characters.
        :param max_depth: The deepest nesting to read.
        :raises DecodeError: If the text is not a legal game, or is past a limit. The message names
            the line and the field.
        """
        from jackpot.codec.lines import read_record

        start, actions, last = read_record(text, drop_torn_line, max_size, max_line, max_depth)
        return played(start, tuple(actions), last)

    def __repr__(self) -> str:
        return f"<Record: {self.start.rules.players} players, {len(self.actions)} actions>"


played: Callable[..., Record] = quick.constructor(Record)
"""``played(start, actions, final)``, for a caller that has just applied those very actions."""
