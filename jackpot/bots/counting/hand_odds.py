"""Odds over the shapes of one hidden hand, and how a pass changes them.

Ranks decide nothing, so a hand is just its *shape*: how many cards it has of each suit. Four cards
have 35 shapes and five have 56, few enough to give each a probability. Suits are 0 to 3 here.

A card that was seen is a suit with odds of 1, as in `ONLY`. The functions for such a card give what
the general ones would, and leave out the terms that are zero.

The bots add floats with ``fsum``: what ``sum`` gives depends on the Python, and a game must not.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import comb, fsum
from operator import mul
from typing import TypeAlias

from jackpot import DECK, Card, Suit
from jackpot.bots.speedups import divided, picker, unrolled_pass, unrolled_sums

Shape: TypeAlias = tuple[int, ...]
Odds: TypeAlias = list[float]
"""A probability for each of `FOURS`, or for each of `FIVES`."""
BySuit: TypeAlias = Sequence[float]

SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = len(DECK) // len(SUITS)
_WAYS_TO_DRAW = [[float(comb(unseen, cards)) for cards in range(6)] for unseen in range(_RANKS + 1)]
ONLY = [tuple(float(suit == other) for other in range(4)) for suit in range(4)]

FOURS, FIVES = ([s for s in product(range(6), repeat=4) if sum(s) == size] for size in (4, 5))


def pass_habit(five: Shape) -> list[float]:
    """The chance of passing each suit. Nearly always it is the shortest, and never quite surely."""
    shortest = min(count for count in five if count)
    weights = [0 if not n else 1 if n == shortest else 0.05 if n < 4 else 0.002 for n in five]
    return [weight / fsum(weights) for weight in weights]


def _with(shape: Shape, suit: int, more: int = 1) -> Shape:
    return tuple(count + more * (other == suit) for other, count in enumerate(shape))


_HABITS = [pass_habit(five) for five in FIVES]
_HABITS_BY_SUIT = list(zip(*_HABITS, strict=True))
# Every way to pass: the place of a shape of five, a suit that it has, the place of the shape of
# four that is left, and the chance of that pass. Read backwards, it is every way to receive.
_ROUTES = [
    {"five": five, "suit": suit, "four": four, "habit": _HABITS[five][suit]}
    for suit in range(4)
    for four, shape in enumerate(FOURS)
    for five in [FIVES.index(_with(shape, suit))]
]
# By suit, for each shape of four: the chance that it passes on a card of that suit that it gets.
_PASSED_ON = [[route["habit"] for route in _ROUTES if route["suit"] == suit] for suit in range(4)]
_PICK_BEFORE_PASSING = [
    picker([FIVES.index(_with(shape, suit)) for shape in FOURS]) for suit in range(4)
]
_PICK_AFTER_RECEIVING = [  # A shape that lacks the suit takes a zero from the end of the list.
    picker([FOURS.index(_with(shape, suit, -1)) if shape[suit] else -1 for shape in FIVES])
    for suit in range(4)
]
# The places of the shapes that have at least so many cards of a suit, or of any one suit.
_PLACES = {
    (len(shapes), suit, least): [
        place
        for place, shape in enumerate(shapes)
        if (max(shape) if suit is None else shape[suit]) >= least
    ]
    for shapes in (FOURS, FIVES)
    for suit in (None, *range(4))
    for least in range(6)
}
_PICK = {question: picker(places) for question, places in _PLACES.items()}
_PICK_FOURS = {len(shapes): _PICK[len(shapes), None, 4] for shapes in (FOURS, FIVES)}
_MADE = _PLACES[len(FOURS), None, 4]
BY_SUIT: dict[tuple[Suit | None, int], int] = {
    question: place for place, question in enumerate(product(Suit, (2, 3, 4)))
}
"""The usual questions, each a suit and a least number of cards, with its answer's place."""
_by_suit = unrolled_sums(
    [
        {"question": BY_SUIT[suit, least], "four": four}
        for suit, least in product(Suit, (2, 3, 4))
        for four in _PLACES[len(FOURS), SUITS[suit], least]
    ],
    "hand{four}",
    times="scale0",
    by="question",
    hand=len(FOURS),
    scale=1,
)
_CERTAIN = {
    shape: [float(other == shape) for other in shapes]
    for shapes in (FOURS, FIVES)
    for shape in shapes
}
_products = {
    size: unrolled_sums(
        [dict(zip("abcd", shape, strict=True), place=place) for place, shape in enumerate(shapes)],
        "w{a} * x{b} * y{c} * z{d}",
        by="place",
        w=6,
        x=6,
        y=6,
        z=6,
    )
    for size, shapes in ((4, FOURS), (5, FIVES))
}


def shape_of(cards: Iterable[Card]) -> Shape:
    counts = [0, 0, 0, 0]
    for card in cards:
        counts[SUITS[card.suit]] += 1
    return tuple(counts)


def _scaled(weights: Odds) -> Odds:
    total = fsum(weights)
    if total < 1e-200:  # A player has done the unlikely so often that nothing is left to go on.
        return [1 / len(weights)] * len(weights)
    return divided(weights, total)


def drawn(size: int, kept: Iterable[Card], seen: Iterable[Card]) -> Odds:
    """A hand that kept some cards and was filled up, at random, with cards that were not seen."""
    ways = [
        ([0.0] * had + _WAYS_TO_DRAW[max(size, _RANKS - gone)])[:6]  # Seen cards can come back.
        for had, gone in zip(shape_of(kept), shape_of(seen), strict=True)
    ]
    return _scaled(_products[size](*ways))


def shown(hand: Iterable[Card]) -> Odds:
    """A hand whose cards are all known."""
    return _CERTAIN[shape_of(hand)]


def chance(hand: Odds, suit: int | None, least: int) -> float:
    """The chance of at least so many cards of the suit, or of any one suit."""
    total = fsum(_PICK[len(hand), suit, least](hand))
    return total if total < 1 else 1.0


def chances_by_suit(hand: Odds, factor: float) -> list[float]:
    """For a hand of four, whose four is doubted by a factor, `chance` for each of `BY_SUIT`."""
    hand = doubted(hand, factor)
    return _by_suit(hand, (1 / fsum(hand),))


def chance_of_a_four(hand: Odds) -> float:
    """`chance`, for four cards of any one suit."""
    total = fsum(_PICK_FOURS[len(hand)](hand))
    return total if total < 1 else 1.0


def doubted(hand: Odds, factor: float) -> Odds:
    """`doubting_a_four`, as weights that need not add up to 1."""
    hand = hand.copy()
    for place in _MADE:
        hand[place] *= factor
    return hand


def doubting_a_four(hand: Odds, factor: float) -> Odds:
    """A hand of four cards, after evidence against their being of one suit."""
    return hand if factor == 1 else _scaled(doubted(hand, factor))


_FOUR, _FIVE = len(FOURS), len(FIVES)

receiving = unrolled_sums(_ROUTES, "hand{four} * odds{suit}", by="five", hand=_FOUR, odds=4)
"""A hand of four, after it gets a card with these odds on its suit."""

passing_unseen = unrolled_pass(_ROUTES, made=_MADE)
"""A hand of five and the next hand, whose four is doubted by a factor, after a hidden pass."""

_passing_with = unrolled_sums(
    _ROUTES, "hand{five} * fit{suit}", times="{habit}", by="four", hand=_FIVE, fit=4
)
_fit_of_fives = unrolled_sums(_ROUTES, "fit{suit}", times="{habit}", by="five", fit=4)
_fit_of_suits = unrolled_sums(_ROUTES, "hand{four} * fit{five}", by="suit", hand=_FOUR, fit=_FIVE)


def receiving_a(hand: Odds, factor: float, suit: int) -> Odds:
    """A hand of four, whose four is doubted by a factor, after it gets a card that was seen."""
    return list(_PICK_AFTER_RECEIVING[suit]([*doubting_a_four(hand, factor), 0.0]))


def having_passed(hand: Odds, evidence: BySuit) -> Odds:
    """A hand of five after it passes, given how well each suit fits what was seen later."""
    return _scaled(_passing_with(hand, evidence))


def having_passed_a(hand: Odds, suit: int) -> Odds:
    """`having_passed`, when the card was seen."""
    return _scaled(list(map(mul, _PICK_BEFORE_PASSING[suit](hand), _PASSED_ON[suit])))


def having_passed_on(hand: Odds, factor: float, suit: int) -> Odds:
    """A hand of four, whose four is doubted by a factor, after it passes on the suit it gets."""
    return _scaled(list(map(mul, doubted(hand, factor), _PASSED_ON[suit])))


def suit_received(hand: Odds, evidence: BySuit) -> BySuit:
    """Turn evidence on the suit that a hand of four passed on into evidence on the suit it got."""
    return _fit_of_suits(hand, _fit_of_fives(evidence))


def suit_received_before_a(hand: Odds, suit: int) -> BySuit:
    """`suit_received`, when the card passed on was seen."""
    return _fit_of_suits(hand, _HABITS_BY_SUIT[suit])
