"""The bots' tricks for speed. None changes an answer, and a bot of your own needs none of them.

`linear_map` is for the bots that count cards, and the rest is most of what `Collector` does.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import floor

from jackpot import DECK, Card, Pass, Phase, Suit, four_in

PLAYING = Phase.PLAYING
"""Looking a member up on its enum is slow on Python 3.11."""


def linear_map(
    terms: Iterable[tuple[int, int, float]], *, sizes: tuple[int, int]
) -> Callable[[list[float]], list[float]]:
    """A sparse matrix as a function of a list. Written out in full, it is four times as fast.

    :param terms: Each is a place in the argument, a place in the result, and a factor.
    :param sizes: The lengths of the argument and of the result.

    >>> linear_map([(0, 0, 2), (1, 0, 1), (1, 2, 0.5)], sizes=(2, 3))([10.0, 1.0])
    [21.0, 0.0, 0.5]
    """
    sums: list[list[str]] = [[] for _ in range(sizes[1])]
    for source, target, factor in terms:
        sums[target].append(f"x{source}" if factor == 1 else f"x{source} * {float(factor)!r}")
    items = "".join(f"x{place}, " for place in range(sizes[0]))
    result = ", ".join(" + ".join(each) or "0.0" for each in sums)
    scope: dict[str, Callable[[list[float]], list[float]]] = {}
    exec(f"def linear(values):\n {items} = values\n return [{result}]", scope)
    return scope["linear"]


def has_four(hand: Sequence[Card]) -> bool:
    """Whether `four_in` finds a four in a view's hand, which is sorted, so is often ruled out."""
    if len(hand) < 4 or (hand[0].suit is not hand[3].suit and hand[-4].suit is not hand[-1].suit):
        return False
    return four_in(hand) is not None


def pass_from_a_shortest_suit(seat: int, hand: Sequence[Card], draw: float) -> Pass:
    """Of the cards in the shortest suits of a hand of five, the one that a draw under 1 picks."""
    a, b, c, d, e = hand
    places = _places_of_shortest(a.suit, b.suit, c.suit, d.suit, e.suit)
    card = hand[places[floor(draw * len(places))]]
    return _passes(seat, card.suit)[card.rank]


@cache
def _passes(seat: int, suit: Suit) -> dict[int, Pass]:
    return {card.rank: Pass(seat, card) for card in DECK if card.suit is suit}


@cache
def _places_of_shortest(*suits: Suit) -> list[int]:
    shortest = min(map(suits.count, suits))
    return [place for place, suit in enumerate(suits) if suits.count(suit) == shortest]
