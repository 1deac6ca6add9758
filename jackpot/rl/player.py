"""One seat, between the game and a policy. Both environments and `as_bot` go through it."""

from collections.abc import Sequence
from itertools import chain
from math import inf
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackpot.bot import Wait
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.cards import DECK
from jackpot.model.events import Event
from jackpot.model.time import later
from jackpot.model.values import int_between
from jackpot.rl.encoding import menu
from jackpot.rl.features import blocks
from jackpot.rl.frame import Frame
from jackpot.rl.memory import Memory
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

Features: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

_NEXT_STEP = Wait(0)
_BREATHER = Wait(0.25)


class Player:
    """Turns views and news into numbers, and numbers into actions. It never sees a state."""

    def __init__(self, view: Observation, rng: Random) -> None:
        self._rng = rng
        self._hurried_until = -inf
        self._memory = Memory(view.seat)
        self._frame = Frame(view)
        self._menu = menu(self._frame)
        self._numbers = {entry: number for number, entry in enumerate(self._menu)}
        self.legal = self._legal()
        """The numbers of the actions that were legal in the latest view."""

    @property
    def view(self) -> Observation:
        return self._frame.view

    def look(self, view: Observation, news: Sequence[Event]) -> None:
        self._memory.hear(news)
        self._frame = Frame(view)
        self.legal = self._legal()

    def features(self) -> Features:
        numbers = chain.from_iterable(blocks(self._frame, self._memory).values())
        return np.fromiter(numbers, np.float32)

    def mask(self) -> Mask:
        return np.array([number in self.legal for number in range(len(self._menu))], np.int8)

    def number(self, action: object, name: str) -> int:
        """A checked action number. Networks often give one as an array with no dimensions."""
        if isinstance(action, np.ndarray) and not action.shape:
            action = action.item()
        return int_between(action, name, 0, len(self._menu) - 1)

    def action(self, number: int) -> PlayerAction | None:
        """What a number means in the latest view, legal or not. ``None`` is a wait."""
        frame, view = self._frame, self.view
        match self._menu[number]:
            case "pass", place:
                # With none of the suit in the hand, any card of it gets the engine's refusal.
                cards = (card for card in view.hand + DECK if card.suit is frame.suits[place])
                return Pass(view.seat, next(cards))
            case "fire", place:
                return Fire(view.seat, frame.tells[place])
            case "call", place:
                return Call(view.seat, frame.seats[place])
            case "suspect", place:
                return Suspect(view.seat, frame.seats[place])
            case "sign", length:
                return SetSign(view.seat, self._rng.choices(view.tells, k=length))
        return None

    def answer(self, action: PlayerAction | None) -> PlayerAction | Wait:
        """What to tell a table. A wait asks for another wake even if nothing happens."""
        hurried = self.view.clock < self._hurried_until
        self._hurried_until = later(self.view.clock, _BREATHER.seconds)
        # Where bots react at once, plain waits would make a thousand steps of every second.
        return action or (_BREATHER if hurried else _NEXT_STEP)

    def legal_passes(self) -> list[int]:
        """The numbers of the legal passes, from the longest suit to the shortest."""
        return sorted(number for number in self.legal if self._menu[number][0] == "pass")

    def _legal(self) -> set[int]:
        frame, view = self._frame, self.view
        entries = [("wait", 0)]
        for action in legal_actions(view):
            if type(action) is Fire:
                entries.append(("fire", frame.tells.index(action.tell)))
            elif type(action) is Pass:
                entries.append(("pass", frame.suits.index(action.card.suit)))
            elif type(action) is Suspect:
                entries.append(("suspect", frame.seats.index(action.target)))
            elif type(action) is Call and action.target is not None:
                entries.append(("call", frame.seats.index(action.target)))
        if view.may_set_sign:
            entries += [entry for entry in self._menu if entry[0] == "sign"]
        return {self._numbers[entry] for entry in entries}
