"""A game's history, from which every state of it can be replayed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import (
    TYPE_CHECKING,
    Any,
    Protocol,
    SupportsFloat,
    SupportsIndex,
    TypeVar,
    cast,
    final,
    get_args,
)

import attrs

from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.actions import Action, Source
from jackpot.model.log import Entry, Settings, as_key
from jackpot.model.pace import Pace, as_pace
from jackpot.model.seats import as_seats
from jackpot.model.tags import NO_TAGS, Tags, as_tags
from jackpot.model.time import MAX_CLOCK, MIN_CLOCK, as_duration
from jackpot.model.values import as_items, int_between, show

T = TypeVar("T")


class Log(Protocol):
    """A list with an entry for each line of a record, which needs only slices of it."""

    def __getitem__(self, span: slice, /) -> Sequence[Entry]: ...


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


def _pace(pace: Pace | None) -> Pace | None:
    return None if pace is None else as_pace(pace)


def _source(source: Any) -> Source | None:
    if source is None or source in get_args(Source):
        return cast("Source | None", source)
    kinds = ", ".join(get_args(Source))
    raise InvalidValue(f"a source is None or one of {kinds}, not {show(source)}")


def _one_each(
    given: object, name: str, count: int, check: Callable[[Any], T | None]
) -> tuple[T | None, ...]:
    """A checked entry for each of so many actions."""
    entries = (None,) * count if given is None else tuple(map(check, as_items(given, name)))
    if len(entries) != count:
        raise InvalidValue(f"{name} has {len(entries)} entries, for {count} actions")
    return entries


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

    The library reads ``"event"``, and names under ``"seat 0"`` and ``"team A"``. Only ``start`` and
    ``actions`` count when records are compared.
    """
    sources: tuple[Source | None, ...] = attrs.field(default=None, kw_only=True, eq=False)
    """Who made each of ``actions``, or ``None`` where that is not known.

    That is a ``"person"``, a ``"bot"``, a ``"stand_in"`` (a bot in a seat that has been a
    person's), the table's ``"idle"`` pass, or the ``"host"``, which deals, ticks and concedes.
    """
    keys: tuple[str | None, ...] = attrs.field(default=None, kw_only=True, eq=False)
    """The key with which each of ``actions`` was submitted, if it had one."""
    pace: Pace | None = attrs.field(default=None, converter=_pace, kw_only=True, eq=False)
    """The table's pace, if that is known."""
    bot_seats: frozenset[int] = attrs.field(default=frozenset(), kw_only=True, eq=False)
    """The seats that are known to have begun with bots."""
    taken_over: frozenset[int] = attrs.field(default=frozenset(), kw_only=True, eq=False)
    """Those of ``bot_seats`` that have since been given to people."""
    _final: GameState | None = attrs.field(default=None, init=False, eq=False)
    # The record is the first so many entries of a log, which may be a table's own and still grow.
    # A table's record makes its actions when they are first read, so appending copies nothing.
    _log: Log = attrs.field(init=False, eq=False)
    _length: int = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        count, players = len(self.actions), self.start.rules.players
        sources = _one_each(self.sources, "sources", count, _source)
        keys = _one_each(self.keys, "keys", count, as_key)
        seats = as_seats(self.bot_seats, "bot_seats", players)
        taken = as_seats(self.taken_over, "taken_over", players)
        _fill(self, sources=sources, keys=keys, bot_seats=seats, taken_over=taken)
        made = zip(self.actions, sources, keys, strict=True)
        steps = [(*at, source, key) for at, source, key in made]
        log = [Settings(self.tags, self.pace, taken), *steps]
        _fill(self, _log=log, _length=len(log))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in ("actions", "sources", "keys"):
                raise AttributeError(f"'Record' object has no attribute {name!r}")
            steps = [entry for entry in log_of(self) if not isinstance(entry, Settings)]
            _fill(
                self,
                actions=tuple([step[:2] for step in steps]),
                sources=tuple([step[2] for step in steps]),
                keys=tuple([step[3] for step in steps]),
            )
            return getattr(self, name)

    def __getstate__(self) -> dict[str, Any]:
        kept = ("start", "tags", "pace", "bot_seats", "taken_over", "_final", "_length")
        return {"_log": list(log_of(self)), **{name: getattr(self, name) for name in kept}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "actions" in state:  # A pickle from format 1 or 2.
            tags, sources = state.get("tags"), state.get("sources")
            older = Record(state["start"], state["actions"], tags=tags, sources=sources)  # type: ignore[arg-type]
            state = older.__getstate__()
        _fill(self, **{"taken_over": frozenset(), **state})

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
            _fill(self, _final=final)
        return final

    def lines(self, since: SupportsIndex = 0) -> list[str]:
        """The record's JSON Lines, each with its newline.

        They are a header, then one for each action and for each change of the tags or the pace,
        or of a seat from a bot's to a person's.

        :param since: How many lines are already written. Only the rest are made, so a host can
            append as the game goes on.
        """
        # Imported on first use, which keeps the codec out of ``import jackpot``.
        from jackpot.codec.lines import log_lines

        written = int_between(since, "since", 0, self._length)
        lines = log_lines(self.start, self.bot_seats, self._log[written : self._length], written)
        return [line + "\n" for line in lines]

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

        :param drop_torn_line: Leave out each line that a crash cut short, whether it is the last or
            the host has appended more since, and keep the rest.
        :param max_size: The longest text to read, in characters or bytes.
        :param max_line: The longest line to read, in characters.
        :param max_depth: The deepest nesting to read.
        :raises DecodeError: If the text is not a legal game, or is past a limit. The message names
            the line and the field.
        """
        from jackpot.codec.lines import read_record
        from jackpot.codec.text import as_limit, as_text

        header, log, last = read_record(
            as_text(text, max_size),
            drop_torn_line=drop_torn_line,
            max_line=as_limit(max_line, "max_line"),
            max_depth=as_limit(max_depth, "max_depth"),
        )
        settings = next(entry for entry in reversed(log) if isinstance(entry, Settings))
        return played(header.start, header.bot_seats, log, len(log), settings, last)

    def __repr__(self) -> str:
        return f"<Record: {self.start.rules.players} players, {len(self.actions)} actions>"


def played(
    start: GameState,
    bot_seats: frozenset[int],
    log: Log,
    length: int,
    settings: Settings,
    final: GameState,
) -> Record:
    """The record of a log's first entries, for a caller that knows the settings and state after."""
    record = object.__new__(Record)
    _fill(record, start=start, bot_seats=bot_seats, tags=settings.tags, pace=settings.pace)
    _fill(record, taken_over=settings.taken_over, _log=log, _length=length, _final=final)
    return record


def log_of(record: Record) -> Sequence[Entry]:
    """An entry for each of a record's lines."""
    return record._log[: record._length]


def _fill(record: Record, **fields: object) -> None:
    for name, value in fields.items():
        object.__setattr__(record, name, value)
