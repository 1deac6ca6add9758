"""The odds on one hand whose every card in and out is known, by suit.

A *shape* is the number of cards of each suit. Only the cards that the hand was dealt or drew are
hidden, so few shapes are possible. Nothing is supposed about how its player chooses a pass: a shape
is ruled out only when it cannot be, and so no way of playing can hide a four from the count.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from math import comb, fsum, prod
from typing import final

from jackpot import Card, Suit
from jackpot.bots.counting.hand_odds import RANKS, SUITS, Shape, shape_of

_FAINTEST = 1e-12  # So that a possible shape never rounds down to an impossible one.


@final
class Shapes:
    """The shapes that a hand may have, each with its chance. It is false if there are none."""

    def __init__(self, weights: Mapping[Shape, float]) -> None:
        total = fsum(weights.values())
        self._odds = {shape: max(weight / total, _FAINTEST) for shape, weight in weights.items()}

    @staticmethod
    def of(size: int, seen: Sequence[Card] = (), lost: Sequence[Card] = ()) -> "Shapes":
        """A hand of so many cards. Some were ``seen``, and it drew none of those it ``lost``."""
        return _filled_up(size - len(seen), seen=shape_of(seen), lost=shape_of(lost))

    def __len__(self) -> int:
        return len(self._odds)

    def __contains__(self, hand: Sequence[Card]) -> bool:
        return shape_of(hand) in self._odds

    def taking(self, suit: Suit) -> "Shapes":
        """The same hand, once it has been given a card."""
        place = SUITS[suit]
        return Shapes({_changed(shape, place, 1): odds for shape, odds in self._odds.items()})

    def giving(self, suit: Suit | None) -> "Shapes":
        """The same hand, once it has passed a card of this suit, or of an unknown one."""
        weights: dict[Shape, float] = {}
        for shape, odds in self._odds.items():
            held = [place for place in SUITS.values() if shape[place]]
            for place in held:
                if suit is None or place == SUITS[suit]:
                    left = _changed(shape, place, -1)
                    weights[left] = weights.get(left, 0) + (odds if suit else odds / len(held))
        return Shapes(weights)

    def exactly(self, cards: int, suit: Suit) -> float:
        """The chance of just so many cards of a suit."""
        place = SUITS[suit]
        return min(1.0, fsum(odds for shape, odds in self._odds.items() if shape[place] == cards))

    def four(self) -> float:
        """The chance of a four. It is 0 only if there can be none, and 1 only if there must be."""
        fours = [odds for shape, odds in self._odds.items() if max(shape) >= 4]
        return 1.0 if len(fours) == len(self) else min(1 - _FAINTEST, fsum(fours))


def _changed(shape: Shape, place: int, by: int) -> Shape:
    return (*shape[:place], shape[place] + by, *shape[place + 1 :])


@cache
def _filled_up(hidden: int, *, seen: Shape, lost: Shape) -> Shapes:
    weights = {}
    for drawn in product(range(hidden + 1), repeat=len(seen)):
        if sum(drawn) == hidden:
            suits = list(zip(seen, lost, drawn, strict=True))
            ways = prod(comb(RANKS - had - gone, new) for had, gone, new in suits)
            weights[tuple(had + new for had, _, new in suits)] = ways
    return Shapes(weights)
