"""Counting one hand whose every card in and out is known, by suit.

Only the cards that it was dealt or drew are hidden, so few shapes are possible, and the count can
tell a four that is certain from one that is likely. A *shape* is the number of cards of each suit.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import comb, fsum, prod
from typing import TypeAlias

from jackpot import DECK, Card, Suit

Shape: TypeAlias = tuple[int, ...]

_PLACE = {suit: place for place, suit in enumerate(Suit)}
_RANKS = len(DECK) // len(Suit)
# How readily a player passes a suit that is not its shortest, and one that its four needs. Neither
# is 0, so that no way of passing can make the count rule out the true hand.
_LONGER_SUIT = 0.12
_BREAKING_A_FOUR = 0.01


def shape_of(cards: Sequence[Card]) -> Shape:
    suits = [card.suit for card in cards]
    return tuple(map(suits.count, _PLACE))


@cache
def _changed(shape: Shape, place: int, by: int) -> Shape:
    return (*shape[:place], shape[place] + by, *shape[place + 1 :])


@cache
def _habit(shape: Shape, trust: float) -> list[float]:
    """How well passing each suit fits a shape."""
    shortest = min(count for count in shape if count)
    weights = [
        0 if not n else 1 if n == shortest else _LONGER_SUIT if n < 4 else _BREAKING_A_FOUR
        for n in shape
    ]
    return [(weight / fsum(weights)) ** trust for weight in weights]


@cache
def _filled_up(kept: Shape, lost: Shape, cards: int) -> dict[Shape, float]:
    odds = {}
    for drawn in product(range(cards + 1), repeat=len(kept)):
        if sum(drawn) == cards:
            suits = list(zip(kept, lost, drawn, strict=True))
            ways = prod(comb(_RANKS - had - gone, new) for had, gone, new in suits)
            odds[tuple(had + new for had, _, new in suits)] = float(ways)
    return _scaled(odds)


def _scaled(odds: dict[Shape, float]) -> dict[Shape, float]:
    total = fsum(odds.values())
    return {shape: max(weight / total, 1e-12) for shape, weight in odds.items()}


class HandCount:
    """The odds on the shape of one hand.

    :param size: How many cards it has.
    :param kept: Those of them that were seen.
    :param lost: Cards that it has just lost, and so cannot have drawn.
    """

    def __init__(self, size: int, kept: Sequence[Card] = (), lost: Sequence[Card] = ()) -> None:
        self._settle(_filled_up(shape_of(kept), shape_of(lost), size - len(kept)))

    def _settle(self, odds: dict[Shape, float]) -> None:
        self._odds = odds
        fours = [chance for shape, chance in odds.items() if max(shape) >= 4]
        self.four = min(1.0, fsum(fours))
        """The chance of a four."""
        self.certain = len(fours) == len(odds)
        """Whether it has a four whatever its hidden cards are."""

    def take(self, suit: Suit) -> None:
        """It was given a card."""
        place = _PLACE[suit]
        self._settle({_changed(shape, place, 1): chance for shape, chance in self._odds.items()})

    def give(self, suit: Suit | None, trust: float = 1) -> None:
        """It passed a card, of a suit that it `may_hold`, or of an unknown one.

        :param trust: From 0 to 1, how far to suppose that players keep the suits they collect.
        """
        odds: dict[Shape, float] = {}
        for place in _PLACE.values() if suit is None else (_PLACE[suit],):
            for shape, chance in self._odds.items():
                if shape[place]:
                    left = _changed(shape, place, -1)
                    odds[left] = odds.get(left, 0) + chance * _habit(shape, trust)[place]
        self._settle(_scaled(odds))

    def may_hold(self, suit: Suit) -> bool:
        place = _PLACE[suit]
        return any(shape[place] for shape in self._odds)

    def shapes_after(self, suit: Suit) -> int:
        """How many shapes it could still have after it passed a suit."""
        place = _PLACE[suit]
        return sum(1 for shape in self._odds if shape[place])

    def may_be(self, hand: Sequence[Card]) -> bool:
        return shape_of(hand) in self._odds

    def lengths(self, suit: Suit) -> list[float]:
        """The chance of each number of cards of a suit, from none to five."""
        place, chances = _PLACE[suit], [0.0] * 6
        for shape, chance in self._odds.items():
            chances[shape[place]] += chance
        return chances
