"""A game's history, from which every state of it can be replayed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import (
    TYPE_CHECKING,
    Any,
    Protocol,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    final,
    get_args,
)

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.actions import Action, Source
from jackpot.model.tags import NO_TAGS, Tags, as_tags
from jackpot.model.time import MAX_CLOCK, MIN_CLOCK, as_duration
from jackpot.model.values import as_items, int_between, show

Step: TypeAlias = tuple[float, Action, Source | None]
"""An accepted action: its time, itself, and who made it."""


class Steps(Protocol):
    """A list of steps, of which a record needs only slices."""

    def __getitem__(self, span: slice, /) -> Sequence[Step]: ...


MAX_SIZE = 100_000_000
"""The longest text that `Record.loads` reads by default."""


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


class _Sources(tuple[Source | None, ...]):
    """A record's sources, which know their actions, since `attrs.evolve` hands them on."""

    actions: tuple[tuple[float, Action], ...]


def _sources(
    sources: Iterable[str | None] | None, actions: tuple[tuple[float, Action], ...]
) -> _Sources:
    """One source for each action. Another record's count only where its action is the same."""
    given: list[Any] = [None] * len(actions)
    if isinstance(sources, _Sources):
        for place, (ours, theirs) in enumerate(zip(actions, sources.actions, strict=False)):
            given[place] = sources[place] if ours == theirs else None
    elif sources is not None:
        given = list(as_items(sources, "sources"))
        if len(given) != len(actions):
            raise InvalidValue(f"sources has {len(given)} entries, for {len(actions)} actions")
        known = (None, *get_args(Source))
        if unknown := [source for source in given if source not in known]:
            kinds = ", ".join(get_args(Source))
            raise InvalidValue(f"a source is None or one of {kinds}, not {show(unknown[0])}")
    checked = _Sources(given)
    checked.actions = actions
    return checked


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
    tags: Tags = attrs.field(default=NO_TAGS, converter=as_tags, kw_only=True, eq=False)
    """Texts that describe the game, up to 100 with 4,000 characters in all.

    The library reads ``"event"``, and names under ``"seat 0"`` and ``"team A"``. Tags and sources
    do not count when records are compared.
    """
    sources: tuple[Source | None, ...] = attrs.field(default=None, kw_only=True, eq=False)
    """Who made each of ``actions``, or ``None`` where that is not known.

    That is a ``"person"``, a ``"bot"``, a ``"stand_in"`` (a bot in a seat that began as a
    person's), the table's ``"idle"`` pass, or the ``"host"``, which deals and ticks.
    """
    _final: GameState | None = attrs.field(default=None, init=False, eq=False)
    # A table's record starts as the first so many steps of the table's own list, which only grows.
    # Its actions and sources are made when they are first read, so appending copies nothing.
    _borrowed: tuple[Steps, int] | None = attrs.field(default=None, init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "sources", _sources(self.sources, self.actions))

    @classmethod
    def _of(
        cls, start: GameState, steps: Steps, count: int, final: GameState, tags: Tags
    ) -> Record:
        record = object.__new__(cls)
        parts = {"start": start, "tags": tags, "_final": final, "_borrowed": (steps, count)}
        for name, value in parts.items():
            object.__setattr__(record, name, value)
        return record

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in ("actions", "sources"):
                raise AttributeError(f"'Record' object has no attribute {name!r}")
            steps = self._steps(0)
            actions = tuple([(clock, action) for clock, action, _ in steps])
            object.__setattr__(self, "actions", actions)
            object.__setattr__(self, "sources", _sources([step[2] for step in steps], actions))
            object.__setattr__(self, "_borrowed", None)
            return getattr(self, name)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "actions": self.actions,
            "tags": dict(self.tags),
            "sources": tuple(self.sources),
            "_final": self._final,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        tags, sources = as_tags(state.get("tags")), _sources(state.get("sources"), state["actions"])
        for name, value in (state | {"tags": tags, "sources": sources, "_borrowed": None}).items():
            object.__setattr__(self, name, value)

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

        written = int_between(since, "since", 0, self._count() + 1)
        steps = [step_line(*step) for step in self._steps(max(written - 1, 0))]
        return steps if written else [header_line(self.start, self.tags), *steps]

    def dumps(self) -> str:
        """The whole record as JSON Lines."""
        return "".join(self.lines())

    @classmethod
    def loads(
        cls,
        text: str | bytes,
        *,
        drop_torn_line: bool = False,
        max_size: int = MAX_SIZE,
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
        from jackpot.codec.text import as_limit, as_text

        header, steps, last = read_record(
            as_text(text, max_size),
            drop_torn_line=drop_torn_line,
            max_line=as_limit(max_line, "max_line"),
            max_depth=as_limit(max_depth, "max_depth"),
        )
        return played(header.start, steps, len(steps), last, header.tags)

    def __repr__(self) -> str:
        return f"<Record: {self.start.rules.players} players, {self._count()} actions>"

    def _count(self) -> int:
        borrowed = self._borrowed
        return len(self.actions) if borrowed is None else borrowed[1]

    def _steps(self, since: int) -> Sequence[Step]:
        if (borrowed := self._borrowed) is not None:
            steps, count = borrowed
            return steps[since:count]
        pairs = zip(self.actions[since:], self.sources[since:], strict=True)
        return [(clock, action, source) for (clock, action), source in pairs]


played = Record._of
"""``played(start, steps, count, final, tags)``, for a caller that has applied so many steps."""
