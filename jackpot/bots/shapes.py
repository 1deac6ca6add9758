"""Odds over the shapes of one hidden hand, and how a pass changes them.

Ranks decide nothing, so a hand is just its *shape*: how many cards it has of each suit. Four cards
have 35 shapes and five have 56, few enough to give each a probability. Suits are 0 to 3 here.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product
from math import comb
from operator import itemgetter, mul
from typing import Any, TypeAlias

from jackpot.model.cards import DECK, Card, Suit

Shape: TypeAlias = tuple[int, ...]
Odds: TypeAlias = list[float]
"""A probability for each of `FOURS`, or for each of `FIVES`."""
BySuit: TypeAlias = Sequence[float]

SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = len(DECK) // len(SUITS)
ONLY = [tuple(float(suit == other) for other in range(4)) for suit in range(4)]

FOURS, FIVES = ([s for s in product(range(6), repeat=4) if sum(s) == size] for size in (4, 5))


def _habit(five: Shape) -> list[float]:
    """The chance of passing each suit. Nearly always it is the shortest, and never quite surely."""
    shortest = min(count for count in five if count)
    weights = [0 if not n else 1 if n == shortest else 0.05 if n < 4 else 0.002 for n in five]
    return [weight / sum(weights) for weight in weights]


def _with(shape: Shape, suit: int, more: int) -> Shape:
    return tuple(count + more * (other == suit) for other, count in enumerate(shape))


_HABITS = [_habit(five) for five in FIVES]
_PASSES = [[habit[suit] for habit in _HABITS] for suit in range(4)]
# The place of each shape with one more card of each suit, and with one fewer (-1 if it has none).
_MORE = [[FIVES.index(_with(four, suit, 1)) for suit in range(4)] for four in FOURS]
_FEWER = [[FOURS.index(_with(f, s, -1)) if f[s] else -1 for s in range(4)] for f in FIVES]
_WITH_SUIT = [itemgetter(*places) for places in zip(*_MORE, strict=True)]
# For each shape of four: the four shapes that can leave it behind, and the chance that each does.
_ROUTES: list[tuple[Any, ...]] = [
    (*more, *(_HABITS[five][suit] for suit, five in enumerate(more))) for more in _MORE
]
_MADE = [place for place, four in enumerate(FOURS) if max(four) == 4]


def shape_of(cards: Iterable[Card]) -> Shape:
    suits = [card.suit for card in cards]
    return tuple(suits.count(suit) for suit in SUITS)


def _scaled(weights: Odds) -> Odds:
    total = sum(weights)
    if total < 1e-200:  # A player has done the unlikely so often that nothing is left to go on.
        return [1 / len(weights)] * len(weights)
    return [weight / total for weight in weights]


def drawn(size: int, kept: Iterable[Card], seen: Iterable[Card]) -> Odds:
    """A hand that kept some cards and was filled up, at random, with cards that were not seen."""
    # Seen cards can be shuffled back into the stock, so no suit is ever ruled out.
    w, x, y, z = (
        [0] * had + [comb(max(size, _RANKS - gone), more) for more in range(6)]
        for had, gone in zip(shape_of(kept), shape_of(seen), strict=True)
    )
    return _scaled([w[a] * x[b] * y[c] * z[d] for a, b, c, d in (FOURS if size == 4 else FIVES)])


def chance(hand: Odds, suit: int | None, least: int) -> float:
    """The chance of at least so many cards of the suit, or of any one suit."""
    return min(1.0, sum(map(hand.__getitem__, _places(len(hand), suit, least))))


@cache
def _places(size: int, suit: int | None, least: int) -> list[int]:
    table = FOURS if size == len(FOURS) else FIVES
    return [n for n, s in enumerate(table) if (max(s) if suit is None else s[suit]) >= least]


def doubting_a_four(hand: Odds, factor: float) -> Odds:
    """A hand of four cards, after evidence against their being of one suit."""
    if factor == 1:
        return hand
    hand = hand.copy()
    for place in _MADE:
        hand[place] *= factor
    return _scaled(hand)


def receiving(hand: Odds, suit: BySuit) -> Odds:
    """A hand of four, after it gets a card with these odds on its suit."""
    h, (w, x, y, z) = [*hand, 0.0], suit
    return [h[a] * w + h[b] * x + h[c] * y + h[d] * z for a, b, c, d in _FEWER]


def suit_passed(hand: Odds) -> BySuit:
    """The odds on the suit that a hand of five passes."""
    return [sum(map(mul, hand, chances)) for chances in _PASSES]


def passing(hand: Odds) -> Odds:
    """A hand of five after it passes a card that nobody saw."""
    h = hand
    return [h[a] * p + h[b] * q + h[c] * r + h[d] * s for a, b, c, d, p, q, r, s in _ROUTES]


def having_passed(hand: Odds, evidence: BySuit) -> Odds:
    """A hand of five after it passes, given how well each suit fits what was seen later."""
    h, (w, x, y, z) = hand, evidence
    return _scaled(
        [
            h[a] * p * w + h[b] * q * x + h[c] * r * y + h[d] * s * z
            for a, b, c, d, p, q, r, s in _ROUTES
        ]
    )


def suit_received(hand: Odds, evidence: BySuit) -> BySuit:
    """Turn evidence on the suit that a hand of four passed on into evidence on the suit it got."""
    w, x, y, z = evidence
    fits = [p * w + q * x + r * y + s * z for p, q, r, s in _HABITS]
    return [sum(map(mul, hand, with_suit(fits))) for with_suit in _WITH_SUIT]
