"""Playing trials on a user's host, and shortening one that it fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

import attrs

from jackpot import codec
from jackpot.engine.state import GameState
from jackpot.testing.hosts.drivers import Driver
from jackpot.testing.hosts.reference import Ruling, Stretch, Trial

_CALLS_TO_SHORTEN = 600
# A host that ticks on every call keeps the same game as a table, but for these.
_NOT_COMPARED = ("clock", "events")


class Sent(NamedTuple):
    """All that one client had been sent, by some point of a game."""

    client: int | None
    received: object
    at: float
    code: list[str]


@attrs.define
class WrongRuling(Exception):
    """At the driver's last call, the host raised ``error`` or had the wrong state."""

    trial: Trial
    driver: Driver
    ruling: Ruling
    error: Exception | None = None
    fields: Mapping[str, tuple[object, object]] = attrs.Factory(dict)
    """Where the states differ: the host's value and the right one, as plain data."""

    @property
    def at(self) -> float:
        return self.ruling.incoming.at


@attrs.frozen
class WrongMessages:
    """A client was sent different things in two games, or the same where it was owed more."""

    trial: Trial
    first: Sent
    second: Sent

    @property
    def at(self) -> float:
        return self.first.at


Failure: TypeAlias = WrongRuling | WrongMessages


class Judge:
    """Plays on one factory's hosts, one at a time, so they may share a file or a clock."""

    def __init__(self, new_driver: Callable[[], Driver]) -> None:
        self._new_driver = new_driver
        self._calls = 0

    def failure(self, trial: Trial) -> Failure | None:
        """How the host fails a trial, if it does."""
        try:
            sent = [self._play(trial, number, game) for number, game in enumerate(trial.games)]
        except WrongRuling as wrong:
            return wrong
        if len(sent) == 1 or not all(sent):
            return None
        if trial.owed:
            first, second = (each[-1] for each in sent)
            return (
                WrongMessages(trial, first, second) if first.received == second.received else None
            )
        for first, second in zip(*sent, strict=True):
            if first.received != second.received:
                return WrongMessages(attrs.evolve(trial, observer=first.client), first, second)
        return None

    def shortened(self, failure: Failure) -> Failure:
        """The same kind of failure, with as few messages and differences as a few tries find."""
        if failure.trial.owed:  # It is short, and a host may wait for its last message to speak.
            return failure
        enough = self._calls + _CALLS_TO_SHORTEN

        def attempt(trial: Trial) -> None:
            nonlocal failure
            if (found := self.failure(trial)) and type(found) is type(failure):
                failure = found

        attempt(failure.trial.until(failure.at))
        size = len(failure.trial.turns)
        while size:
            end = len(failure.trial.turns)
            while end > 0 and self._calls < enough:
                turns, begin = failure.trial.turns, max(end - size, 0)
                attempt(attrs.evolve(failure.trial, turns=turns[:begin] + turns[end:]))
                end = begin
            size //= 2
        if isinstance(failure, WrongMessages):
            for name in ("seed", "hands", "signs"):
                first, second = failure.trial.openings
                alike = attrs.evolve(second, **{name: getattr(first, name)})
                attempt(attrs.evolve(failure.trial, openings=(first, alike)))
        return failure

    def _play(self, trial: Trial, number: int, game: list[Stretch]) -> list[Sent]:
        """Check every ruling, and note what has been sent whenever the phase has changed."""
        if not game:
            return []
        driver, sent, phase, ruling = self._new_driver(), [], None, game[0][0]
        clients = dict.fromkeys([trial.observer] if trial.owed else [trial.observer, None])
        try:
            driver.open(trial.openings[number])
            for stretch in game:
                for ruling in stretch:
                    self._calls += 1
                    driver.play(ruling)
                    state = driver.state
                    fields = dict(_differences(state, ruling.state))
                    if not fields or _is_same(state, ruling.if_rolled_back):
                        continue
                    if _is_same(state, ruling.as_senders_own):
                        return []  # That is safe too, but is not the game that was planned.
                    raise WrongRuling(trial.only(number), driver, ruling, fields=fields)
                if stretch is game[-1] or stretch[0].state.phase is not phase:
                    phase, at = stretch[0].state.phase, ruling.incoming.at
                    for client in clients:
                        sent.append(Sent(client, driver.received(client), at, [*driver.code]))
        except WrongRuling:
            raise
        except Exception as error:
            raise WrongRuling(trial.only(number), driver, ruling, error) from error
        return sent


def _differences(state: object, right: GameState) -> Iterator[tuple[str, tuple[object, object]]]:
    if not isinstance(state, GameState):
        raise TypeError(f"the host's state must be a GameState, not a {type(state).__name__}")
    if state != right:
        has, should = codec.to_data(state), codec.to_data(right)
        for name in should:
            if name not in _NOT_COMPARED and has.get(name) != should[name]:
                yield name, (has.get(name), should[name])


def _is_same(state: object, allowed: GameState | None) -> bool:
    return allowed is not None and not any(_differences(state, allowed))
