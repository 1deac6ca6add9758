"""One seat, between the game and a policy. Both environments and `as_bot` go through it."""

from functools import cache
from math import inf
from random import Random

import numpy as np

from jackpot.bot import Wait
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.cards import DECK
from jackpot.model.time import later
from jackpot.model.values import int_between
from jackpot.rl.encoder import Encoder
from jackpot.rl.encoding import menu
from jackpot.views.view import Observation

_NEXT_STEP = Wait(0)
_SHORT_WAIT = Wait(0.25)

# Building an action costs more than choosing it, so each is built once.
new_pass, new_fire, new_call, new_suspect = cache(Pass), cache(Fire), cache(Call), cache(Suspect)


class Player:
    """Turns views and news into numbers, and numbers into actions. It never sees a state."""

    def __init__(self, view: Observation, rng: Random) -> None:
        self.encoder = Encoder(view)
        self._rng = rng
        self._hurried_until = -inf
        self._menu = menu(view.rules)
        self._passes = [number for number, (kind, _) in enumerate(self._menu) if kind == "pass"]

    def number(self, action: object, name: str) -> int:
        """A checked action number. Networks often give one as an array with no dimensions."""
        if type(action) is np.int64 or (isinstance(action, np.ndarray) and not action.shape):
            action = action.item()
        if type(action) is int and 0 <= action < len(self._menu):
            return action
        return int_between(action, name, 0, len(self._menu) - 1)

    def action(self, number: int) -> PlayerAction | None:
        """What a number means in the latest view, legal or not. ``None`` is a wait."""
        encoder, (kind, place) = self.encoder, self._menu[number]
        view = encoder.view
        match kind:
            case "pass":
                # With none of the suit in the hand, any card of it gets the engine's refusal.
                for card in view.hand + DECK:
                    if card.suit is encoder.suits[place]:
                        return new_pass(view.seat, card)
            case "fire":
                return new_fire(view.seat, view.tells[encoder.tell_places[place]])
            case "call":
                return new_call(view.seat, encoder.seats[place])
            case "suspect":
                return new_suspect(view.seat, encoder.seats[place])
            case "sign":
                return SetSign(view.seat, self._rng.choices(view.tells, k=place))
        return None

    def answer(self, action: PlayerAction | None) -> PlayerAction | Wait:
        """What to tell a table. A wait asks for another wake even if nothing happens."""
        clock = self.encoder.view.clock
        hurried = clock < self._hurried_until
        self._hurried_until = later(clock, _SHORT_WAIT.seconds)
        # Where bots react at once, plain waits would make a thousand steps of every second.
        return action or (_SHORT_WAIT if hurried else _NEXT_STEP)

    def legal_passes(self) -> list[int]:
        """The numbers of the legal passes, from the longest suit to the shortest."""
        return [number for number in self._passes if number in self.encoder.legal]
