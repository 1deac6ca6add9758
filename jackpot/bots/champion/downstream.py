"""Counting the cards that could be used to force the next partner.

A partner is forced when it holds five of a suit and its neighbour three. All eight must first leave
this seat, unless they were dealt or drawn there, so this seat can keep back the last of them.

The partner's holds name each card that comes to it, and the holds of the partner after it name each
card that leaves its neighbour. The two hands can thus be counted as one. It is an estimate, since
the partner's own deal is hidden until it moves on.
"""

from collections import Counter
from collections.abc import Sequence

from jackpot import Dealt, Event, Observation, Passed, Suit, Suspected
from jackpot.bots.counting.hold_clock import HoldClock
from jackpot.bots.counting.neighbour_count import NeighbourCount

_SUITS = tuple(Suit)
_PARTNER, _ITS_NEIGHBOUR, _NEXT_PARTNER = 2, 3, 4  # Seats on from this one.


class Downstream:
    """Counts the suits in the next three seats, taken together."""

    def __init__(self, count: NeighbourCount) -> None:
        self._count, self._clock = count, HoldClock()
        self._pair: Counter[Suit] = Counter()  # In the hands of the partner and its neighbour.
        self._counted: Counter[Suit] | None = None  # Of the neighbour's, until it is given a card.
        self._given = False  # Whether the holder was passed its fifth card, and so names it.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        players = view.rules.players
        for event in news:
            if type(event) is Passed:
                self._passed((event.seat - view.seat) % players or players, event.at)
            elif type(event) is Suspected:
                self._shown((event.target - view.seat) % players, event)
            elif type(event) is Dealt:
                self._pair, self._counted, self._given = Counter(), Counter(), False
            self._clock.hear(event)

    def cards(self, suit: Suit) -> float:
        """How many of a suit those seats are thought to hold."""
        return self._pair[suit] + sum(n * self._count.chance(n, suit) for n in range(1, 5))

    def _passed(self, place: int, time: float) -> None:
        slot = self._clock.slot(time)
        named = Counter([_SUITS[slot % len(_SUITS)]] if self._given and slot is not None else [])
        if place == _PARTNER:
            self._pair += named
            self._counted = None
        elif place == _NEXT_PARTNER:
            self._pair -= named
        self._given = True

    def _shown(self, place: int, event: Suspected) -> None:
        if place not in (_PARTNER, _ITS_NEIGHBOUR):
            return
        hand, lost = (Counter(card.suit for card in cards) for cards in (event.hand, event.lost))
        if place == _ITS_NEIGHBOUR:
            if self._counted is not None:
                self._pair += hand - self._counted
            self._counted = hand - lost
        self._pair = (self._pair | hand) - lost
