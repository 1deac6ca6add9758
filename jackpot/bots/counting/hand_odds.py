"""Odds over the shapes of one hidden hand, and how a card in or out changes them.

Ranks decide nothing, so a hand is just its *shape*: how many cards it has of each suit. Four cards
have 35 shapes and five have 56, few enough to give each a weight. Suits are 0 to 3 here, and
``None`` is the suit of a card that was not seen.

The bots add floats with ``fsum``: what ``sum`` gives depends on the Python, and a game must not.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import compress, product
from math import comb, fsum, prod
from typing import TypeAlias

from jackpot import DECK, Card, Suit
from jackpot.bots.speedups import linear_map

Shape: TypeAlias = tuple[int, ...]
Odds: TypeAlias = list[float]
"""A weight for each of `FOURS` or of `FIVES`. They need not add up to 1, and are never changed."""

SUITS = {suit: number for number, suit in enumerate(Suit)}
RANKS = len(DECK) // len(SUITS)

FOURS, FIVES = (
    sorted((s for s in product(range(6), repeat=4) if sum(s) == size), key=max, reverse=True)
    for size in (4, 5)
)
"""The shapes of four cards and of five. Those that hold a four come first."""
_SHAPES = {len(shapes): shapes for shapes in (FOURS, FIVES)}
_MADE = {length: sum(max(shape) >= 4 for shape in shapes) for length, shapes in _SHAPES.items()}

# How readily an unseen card is of a suit, by how many of that suit its taker holds. Others collect
# the same suit or keep it back, so a long suit comes least.
_COMES = (1.0, 1.0, 1.0, 0.85, 0.85)
# How readily a player passes from a suit of each length, when it is not the shortest.
_GOES = (0.0, 1.0, 0.1, 0.06, 0.002)


def shape_of(cards: Iterable[Card]) -> Shape:
    counts = [0, 0, 0, 0]
    for card in cards:
        counts[SUITS[card.suit]] += 1
    return tuple(counts)


def shapes_of(hand: Odds) -> list[Shape]:
    """The shapes that these odds are on, in their order."""
    return _SHAPES[len(hand)]


@lru_cache(maxsize=1024)
def drawn(size: int, kept: Shape, seen: Shape) -> Odds:
    """A hand that kept some cards and was filled up, at random, with cards that were not seen."""
    unseen = [max(size, RANKS - gone) for gone in seen]  # Seen cards can come back.

    def ways(shape: Shape) -> int:
        new = [count - had for count, had in zip(shape, kept, strict=True)]
        return 0 if min(new) < 0 else prod(map(comb, unseen, new))

    return _scaled([ways(shape) for shape in (FOURS if size == 4 else FIVES)])


def shown(cards: Iterable[Card]) -> Odds:
    """A hand whose cards are all known."""
    shape = shape_of(cards)
    return drawn(sum(shape), shape, shape)


def chance(hand: Odds, suit: int | None, least: int) -> float:
    """The chance of at least so many cards of the suit, or of any one suit."""
    return fsum(compress(hand, _having(len(hand), suit, least))) / fsum(hand)


@cache
def _having(length: int, suit: int | None, least: int) -> list[bool]:
    return [(max(shape) if suit is None else shape[suit]) >= least for shape in _SHAPES[length]]


def chance_of_a_four(hand: Odds) -> float:
    """`chance`, for four cards of any one suit."""
    return fsum(hand[: _MADE[len(hand)]]) / fsum(hand)


def doubting_a_four(hand: Odds, factor: float) -> Odds:
    """A hand after evidence that makes a four less likely, by a factor."""
    if factor == 1:
        return hand
    hand = hand.copy()
    for place in range(_MADE[len(hand)]):
        hand[place] *= factor
    return hand


def taking(hand: Odds, suit: int | None) -> Odds:
    """A hand of four, once it has been given a card."""
    return _TAKING[suit](hand)


def giving(hand: Odds, suit: int | None) -> Odds:
    """A hand of five, once it has passed a card."""
    hand = _GIVING[suit](hand)
    return hand if sum(hand) > 1e-100 else _scaled(hand)  # Every lap makes the weights smaller.


def _scaled(weights: Odds) -> Odds:
    total = fsum(weights)  # It is 0 if a gap in the news has made a pass look impossible.
    return [weight / total if total else 1.0 for weight in weights]


def _ways_to_pass(only: int | None) -> Iterator[tuple[int, int, int]]:
    """A suit, and the places of a shape of four and of that shape with one more of the suit."""
    for suit in SUITS.values() if only is None else [only]:
        for place, four in enumerate(FOURS):
            five = tuple(count + (other == suit) for other, count in enumerate(four))
            yield suit, place, FIVES.index(five)


def _comes(four: Shape, suit: int) -> float:
    """The chance that a hand's next card is of this suit."""
    return _COMES[four[suit]] / fsum(_COMES[count] for count in four)


def _goes(five: Shape, suit: int) -> float:
    """The chance that a hand passes this suit. Mostly it is the shortest, but never surely."""
    shortest = min(filter(None, five))
    habit = [1.0 if count == shortest else _GOES[count] for count in five]
    return habit[suit] / fsum(habit)


_TAKING = {
    seen: linear_map(
        [
            (four, five, _comes(FOURS[four], suit) if seen is None else 1)
            for suit, four, five in _ways_to_pass(seen)
        ],
        sizes=(len(FOURS), len(FIVES)),
    )
    for seen in (None, *SUITS.values())
}
_GIVING = {
    seen: linear_map(
        [(five, four, _goes(FIVES[five], suit)) for suit, four, five in _ways_to_pass(seen)],
        sizes=(len(FIVES), len(FOURS)),
    )
    for seen in (None, *SUITS.values())
}
