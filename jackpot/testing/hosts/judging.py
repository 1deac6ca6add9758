"""Playing trials on a user's host, and shortening one that it fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import Any, Protocol, TypeAlias

import attrs

from jackpot import codec
from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState
from jackpot.model.pace import Pace
from jackpot.testing.hosts.openings import Opening
from jackpot.testing.hosts.reference import Game, Step, Trial

_FAR_FROM_ZERO = 1000.0
_CALLS_TO_SHORTEN = 600
# A host that ticks on every call keeps the same game as a table, but for these.
_NOT_COMPARED = ("clock", "events")


class Host(Protocol):
    """A server with one table, as `check_host` drives it."""

    @property
    def state(self) -> GameState: ...
    def send(self, seat: int, action: dict[str, Any], seen: int, now: float, /) -> object: ...
    def advance(self, now: float, /) -> object: ...
    def received(self, seat: int | None, /) -> object: ...


Factory: TypeAlias = Callable[[GameState, float], Host]


@attrs.define
class Run:
    """One game as far as a host has played it."""

    opening: Opening
    steps: list[Step] = attrs.Factory(list)
    raised: set[int] = attrs.Factory(set)
    """The places in ``steps`` of refusals that it made by raising."""


@attrs.define
class WrongRuling(Exception):
    """At the last step of a run, the host raised ``error`` or had the wrong state."""

    trial: Trial
    run: Run
    error: Exception | None = None
    fields: Mapping[str, tuple[object, object]] = attrs.Factory(dict)
    """Where the states differ: the host's value and the right one, as plain data."""


@attrs.define
class Leak(Exception):
    """The trial's observer was sent different things in two runs."""

    trial: Trial
    runs: list[Run]
    received: list[object]


Failure: TypeAlias = WrongRuling | Leak


@attrs.define
class _Look:
    """What each client had been sent after so many steps."""

    length: int
    received: dict[int | None, object]


class Judge:
    """Plays on one factory's hosts, one at a time, so they may share a file or a clock."""

    def __init__(self, factory: Factory, pace: Pace) -> None:
        self._factory, self._pace = factory, pace
        self._calls = 0
        self.start = _FAR_FROM_ZERO
        """The host's clock when each game opens."""
        if self._takes_its_clock_as_game_time():
            self.start = 0.0

    def failure(self, trial: Trial) -> Failure | None:
        """How the host fails a trial, if it does."""
        runs, clients = [Run(opening) for opening in trial.openings], {trial.observer, None}
        looks = []
        for number, (run, game) in enumerate(zip(runs, trial.games(self._pace), strict=True)):
            try:
                looks.append(self._play(trial.only(number), run, game, clients))
            except WrongRuling as wrong:
                return wrong
        if len(runs) == 1 or not all(looks):
            return None
        for pair in zip(*looks, strict=True):
            for client in (trial.observer, None):
                first, second = (look.received[client] for look in pair)
                if first != second:
                    for run, look in zip(runs, pair, strict=True):
                        del run.steps[look.length :]
                    return Leak(attrs.evolve(trial, observer=client), runs, [first, second])
        return None

    def shortened(self, failure: Failure) -> Failure:
        """The same kind of failure, with as few messages and differences as a few tries find."""
        enough = self._calls + _CALLS_TO_SHORTEN

        def fails(trial: Trial) -> bool:
            nonlocal failure
            if type(found := self.failure(trial)) is not type(failure) or found is None:
                return False
            failure = found
            return True

        run = failure.run if isinstance(failure, WrongRuling) else failure.runs[0]
        fails(failure.trial.until(run.steps[-1].message.at if run.steps else 0))
        size = len(failure.trial.turns)
        while size:
            end = len(failure.trial.turns)
            while end > 0 and self._calls < enough:
                turns, begin = failure.trial.turns, max(end - size, 0)
                fails(attrs.evolve(failure.trial, turns=turns[:begin] + turns[end:]))
                end = begin
            size //= 2
        if isinstance(failure, Leak):
            for name in ("seed", "hands", "signs"):
                first, second = failure.trial.openings
                alike = attrs.evolve(second, **{name: getattr(first, name)})
                fails(attrs.evolve(failure.trial, openings=(first, alike)))
        return failure

    def _takes_its_clock_as_game_time(self) -> bool:
        """A host on `apply` may, where a `Table` starts its own. Its games then open at 0."""
        try:
            host = self._factory(new_game(seed=0), self.start)
            host.advance(self.start)
            # A table that was never told its start gets to the same time, by idle passes.
            return host.state.clock == self.start and not host.state.moves
        except Exception:  # The first trial will meet it again, and has a game to show for it.
            return False

    def _play(self, trial: Trial, run: Run, game: Game, clients: set[int | None]) -> list[_Look]:
        """Check every ruling, and look at what has been sent whenever the phase has changed."""
        looks, phase = [], None
        try:
            host = self._factory(run.opening.state(), self.start)
            for stretch in game:
                for step in stretch:
                    self._call(host, step, run)
                    state = host.state
                    fields = dict(_differences(state, step.state))
                    if not fields or _is_same(state, step.if_rolled_back):
                        continue
                    if _is_same(state, step.as_senders_own):
                        return []  # That is safe too, but is not the game that was planned.
                    raise WrongRuling(trial, run, fields=fields)
                if stretch is game[-1] or stretch[0].state.phase is not phase:
                    phase = stretch[0].state.phase
                    sent = {client: copy(host.received(client)) for client in clients}
                    looks.append(_Look(len(run.steps), sent))
        except WrongRuling:
            raise
        except Exception as error:
            raise WrongRuling(trial, run, error) from error
        return looks

    def _call(self, host: Host, step: Step, run: Run) -> None:
        message, now = step.message, self.start + step.message.at
        self._calls += 1
        run.steps.append(step)
        if message.seat is None:
            host.advance(now)
            return
        try:
            host.send(message.seat, codec.to_data(message.action), step.seen, now)
        except Exception:
            if not step.refused:
                raise
            run.raised.add(len(run.steps) - 1)


def _differences(state: object, right: GameState) -> Iterator[tuple[str, tuple[object, object]]]:
    if not isinstance(state, GameState):
        raise TypeError(f"the host's state must be a GameState, not a {type(state).__name__}")
    if state != right:
        has, should = codec.to_data(state), codec.to_data(right)
        for name in should:
            if name not in _NOT_COMPARED and has.get(name) != should[name]:
                yield name, (has.get(name), should[name])


def _is_same(state: GameState, allowed: GameState | None) -> bool:
    return allowed is not None and not any(_differences(state, allowed))
