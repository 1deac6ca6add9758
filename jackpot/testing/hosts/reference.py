"""A made-up game on a real `Table`: the calls that a host gets, and what must come of each."""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile
from math import ceil
from typing import TypeAlias

import attrs

from jackpot.engine.reducer import apply, refusal
from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, Reason
from jackpot.hosting.cursors import Cursor
from jackpot.hosting.table import Table
from jackpot.model.actions import Action, PlayerAction
from jackpot.model.pace import Pace
from jackpot.model.phases import OVER
from jackpot.testing.hosts.openings import Opening
from jackpot.views.view import observe, spectate

INSTANT = 0.125
"""Every time is a multiple of this, which floats hold exactly, so no host's sums are a hair out."""


@attrs.frozen
class Incoming:
    """What a client sends, in game time. With no ``seat``, it is only the host's timer."""

    at: float
    seat: int | None = None
    action: Action | None = None
    lag: int = 0
    """How many of the latest events the sender has not seen."""
    before_timer: bool = False
    """Whether it comes just before a timer that is due at the same time."""
    of_conceding: bool = False
    """For a room: the seat's request to concede, or with no seat the timer when that lapses."""


@attrs.frozen
class Ruling:
    """One call of the host, and what the reference made of it."""

    incoming: Incoming
    seen: Cursor
    """What the sender had seen."""
    refused: Reason | None
    known: object
    """All that the observer may learn from it, or ``None`` if not even that it happened."""
    state: GameState
    if_rolled_back: GameState | None
    """For a refusal that came before the timer: the state if the host left what was due undone."""
    as_senders_own: GameState | None
    """For an action in another seat's name: the state if the host put in the sender's instead."""


Stretch: TypeAlias = list[Ruling]
"""A call that the observer can notice, and those after it that it cannot."""


class Reference:
    """Plays messages, and rings the timer whenever something is due."""

    def __init__(self, opening: Opening, pace: Pace, observer: int | None) -> None:
        self.table = Table(state=opening.state(), pace=pace)
        self.rulings: list[Ruling] = []
        self._now: float | None = None
        self._observer = observer
        self._call(Incoming(0.0))

    @property
    def due(self) -> float | None:
        """When the timer next has work."""
        wakeup = self.table.next_wakeup
        return None if wakeup is None else ceil(wakeup / INSTANT) * INSTANT

    def play(self, message: Incoming) -> None:
        while (due := self.due) is not None and due <= message.at:
            if due == message.at and message.before_timer:
                break
            self._call(Incoming(due))
        if self.table.state.phase is OVER:  # A host may now close the table, or start another game.
            return
        if message.of_conceding:  # It changes no game, and is always the other team's.
            seen, state = Cursor.at(1, self.table, self.table.cursor), self.table.state
            self.rulings.append(Ruling(message, seen, None, None, state, None, None))
            return
        if message.seat is not None:
            self._call(message)
        if self._now != message.at:
            self._call(Incoming(message.at))

    def _call(self, message: Incoming) -> None:
        table, at, seat, action = self.table, message.at, message.seat, message.action
        seen, refused, caught_up = max(table.cursor - message.lag, 0), None, self._now == at
        since, before = table.cursor, table.state
        try:
            if seat is None:
                table.advance(at)
            else:
                table.submit(seat, action, at, seen=seen)  # type: ignore[arg-type]
            self._now = at
        except IllegalAction as error:
            refused = error.reason
        own = None
        if seat is not None and isinstance(action, PlayerAction) and action.seat != seat:
            action = attrs.evolve(action, seat=seat)
            own = None if refusal(table.state, action, at) else apply(table.state, action, at)
        known = self._known(message, refused, caught_up, since)
        rolled_back = before if refused and not caught_up else None
        cursor = Cursor.at(1, table, seen)
        self.rulings.append(Ruling(message, cursor, refused, known, table.state, rolled_back, own))

    def _known(
        self, message: Incoming, refused: Reason | None, caught_up: bool, since: int
    ) -> object:
        client, state = self._observer, self.table.state
        own = client is not None and message.seat == client
        if refused and caught_up and not own:
            return None
        view = spectate(state) if client is None else observe(state, client)
        sent = (message, refused) if own or refused else message.seat is None
        return message.at, sent, self.table.news(client, since), view


@attrs.frozen
class Trial:
    """One game, or two that the ``observer`` should not be able to tell apart."""

    openings: tuple[Opening, ...]
    turns: tuple[tuple[Incoming | None, ...], ...]
    """The messages, side by side. One game may have a refused attempt where the other has none."""
    observer: int | None
    pace: Pace
    owed: str = ""
    """If it must tell them apart after all: what they differ in, which it needs to know."""

    def only(self, number: int) -> Trial:
        """One of the games, by itself."""
        turns = tuple((turn[number],) for turn in self.turns if turn[number])
        return Trial((self.openings[number],), turns, self.observer, self.pace)

    def until(self, at: float) -> Trial:
        """The games up to a time."""
        turns = [turn for turn in self.turns if all(sent.at <= at for sent in filter(None, turn))]
        return attrs.evolve(self, turns=tuple(turns))

    @cached_property
    def games(self) -> list[list[Stretch]]:
        """The calls to make. Two games stop short of their end, and of any visible difference."""
        games = [self._game(number) for number in range(len(self.openings))]
        if len(games) == 1:
            return games
        if self.owed:  # A quick enough idle pass leaves them with no difference to be told of.
            first, second = (game[-1][0].known for game in games)
            return games if first != second else games[:1]
        alike = list(takewhile(_alike, zip(*games, strict=False)))
        return [game[: len(alike)] for game in games]

    def _game(self, number: int) -> list[Stretch]:
        reference = Reference(self.openings[number], self.pace, self.observer)
        for turn in self.turns:
            if message := turn[number]:
                reference.play(message)
        game: list[Stretch] = []
        for ruling in reference.rulings:
            if ruling.known is not None:
                game.append([])
            game[-1].append(ruling)
        return game


def _alike(stretches: tuple[Stretch, ...]) -> bool:
    first, second = (stretch[0] for stretch in stretches)
    return first.known == second.known and first.state.phase is not OVER
