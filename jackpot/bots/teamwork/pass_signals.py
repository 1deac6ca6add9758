"""Telling partners a suit by how long a card is held.

A holder's time is cut into four *slots*, each a little longer than a reaction, so a bot can pass in
the one that it likes. The slot names the suit that the holder was just given. The partner two seats
back knows what it gave the opponent between them, and now learns what came out.

Nothing that a person must attend to changes, and no option limits it. A seat's first passes in a
game are a *greeting*: slots in a fixed order, which others hardly ever hit. One wrong slot in a
greeting ends the signals for that game, as does a pace too slow for the slots, or a seat that
has stopped holding its cards.

The slots' meanings are shuffled after each pass. Anyone can time a pass, so once a game, where the
rules leave room, the team sets a few long signs at random. They are its *key*, which seeds that.
"""

from itertools import permutations
from random import Random
from typing import NamedTuple

from jackpot import (
    CallCancelled,
    Dealt,
    Event,
    Observation,
    Passed,
    SetSign,
    SignChanged,
    Suit,
    Tell,
    partners,
)

SUITS = tuple(Suit)
SLOT = 1.25
"""Seconds. A bot at the default pace wakes within this long."""
_GREETING = (3, 0, 2)
_LONGEST_RUN = 13  # Of passes in the first slot. A seat that signals has one in 67 million.
_SIGNS_IN_A_KEY = 3
_ORDERS = list(permutations(SUITS))


class Said(NamedTuple):
    """What a pass by this team said that its ``seat`` had been given, if it said anything."""

    seat: int
    suit: Suit | None


class PassSignals:
    """Reads the team's passes, and says when this seat's own is due."""

    def __init__(self, view: Observation) -> None:
        self.broken = False
        """Whether a seat of this team has shown that it does not signal."""
        self.greeted = False
        """Whether every seat of this team has finished its greeting."""
        self.key = ""
        """Text that only this team knows, or nothing until it has been agreed."""
        self._seat = view.seat
        self._greetings = dict.fromkeys((view.seat, *partners(view.seat, view.rules.players)), 0)
        self._held_since: float | None = None  # None until a deal has been heard.
        self._first_pass = True  # The dealer was given nothing, so it has nothing to say.
        self._received: Suit | None = None
        self._long_signs: list[tuple[Tell, ...]] = []
        self._orders = Random(self.key)
        self._prompt = dict.fromkeys(self._greetings, 0)  # Each seat's run of the first slot.
        self._order = SUITS

    def hear(self, event: Event) -> Said | None:
        """Take in the next event. For a pass by this team, give what it said."""
        if type(event) is Passed:
            said = self._read(event) if event.seat in self._greetings else None
            if self._held_since is not None:
                self._held_since, self._first_pass = event.at, False
            if event.to == self._seat and event.card:
                self._received = event.card.suit
            return said
        if type(event) is Dealt:
            self._held_since, self._first_pass = event.at, True
        elif type(event) is CallCancelled and self._held_since is not None:
            self._held_since = event.at
        elif type(event) is SignChanged and event.sign and len(event.sign) > 1 and not self.key:
            self._long_signs.append(event.sign)
            if len(self._long_signs) == _SIGNS_IN_A_KEY:
                self.key = " ".join(tell for sign in self._long_signs for tell in sign)
                self._orders = Random(self.key)
        return None

    def part_of_key(self, view: Observation, rng: Random) -> SetSign | None:
        """The key's next long sign, if that leaves changes for a short one and a spare."""
        left, length = view.sign_changes_left, view.rules.max_sign_length
        if self.key or length < 2 or view.signed or not view.may_set_sign:
            return None
        if left and left[view.team] < 3:
            return None
        return SetSign(view.seat, rng.choices(view.tells, k=length))

    def secret(self, *about: object) -> float:
        """A number from 0 to 1 that every seat finds alike, and that only the key gives."""
        return Random(f"{self.key} {about}").random()

    def wait(self, now: float) -> float:
        """The seconds until this seat, the holder, should pass. It is 0 when the pass is due."""
        slot = self._own_slot()
        if slot is None or self._held_since is None:
            return 0
        current = self._slot_at(now)
        if current == slot or current >= len(SUITS) or (current > slot and not self.greeted):
            return 0
        # After a missed slot, it waits until they are all over, and so says nothing.
        opens = self._held_since + SLOT * (slot if current < slot else len(SUITS))
        return max(opens - now, 0.001)

    def _slot_at(self, time: float) -> int:
        assert self._held_since is not None
        return int(round(time - self._held_since, 3) / SLOT)

    def _own_slot(self) -> int | None:
        if self.broken:
            return None
        if (done := self._greetings[self._seat]) < len(_GREETING):
            return _GREETING[done]
        if self._first_pass or self._received is None:
            return None
        return self._order.index(self._received)

    def _read(self, event: Passed) -> Said:
        if self._held_since is None:
            return Said(seat=event.seat, suit=None)
        slot, done = self._slot_at(event.at), self._greetings[event.seat]
        if done < len(_GREETING):
            self.broken |= slot != _GREETING[done]
            self._greetings[event.seat] += 1
            self.greeted = min(self._greetings.values()) == len(_GREETING)
            return Said(seat=event.seat, suit=None)
        if self._first_pass or slot >= len(SUITS):
            return Said(seat=event.seat, suit=None)
        suit = self._order[slot]
        self.broken |= event.seat == self._seat and suit is not self._received
        self._prompt[event.seat] = 0 if slot else self._prompt[event.seat] + 1
        self.broken |= self._prompt[event.seat] == _LONGEST_RUN
        self._order = _ORDERS[int(self._orders.random() * len(_ORDERS))]
        return Said(seat=event.seat, suit=suit)
