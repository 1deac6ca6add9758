"""The bots' tricks for speed. None changes an answer, and each is tested against a plain version.

A bot of your own needs none of them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby
from math import floor, fsum, log, tanh
from operator import attrgetter, itemgetter, mul
from typing import Any, TypeVar

from jackpot import (
    DECK,
    Call,
    Card,
    Fire,
    Observation,
    Pass,
    Phase,
    Suit,
    Suspect,
    four_in,
    legal_actions,
    opponents,
)

Move = TypeVar("Move", bound=Pass | Fire | Call | Suspect)

PLAYING = Phase.PLAYING
"""Looking a member up on its enum is slow on Python 3.11."""

cached_pass, cached_fire, cached_call = cache(Pass), cache(Fire), cache(Call)
"""Each action is built and checked only once."""

cached_opponents = cache(opponents)
"""`opponents`, worked out and checked only once for each seat and table."""


_OBJECT_OF = {
    Pass: attrgetter("card"),
    Fire: attrgetter("tell"),
    Call: attrgetter("target"),
    Suspect: attrgetter("target"),
}


def if_legal(view: Observation, action: Move) -> Move | None:
    """The action, if it is in `legal_actions`. Whole actions are too slow to compare."""
    object_of = _OBJECT_OF[kind := type(action)]
    wanted = object_of(action)
    for legal in legal_actions(view):
        if type(legal) is kind and object_of(legal) == wanted and legal.seat == action.seat:
            return action
    return None


def has_four(hand: Sequence[Card]) -> bool:
    """Whether `four_in` finds a four in a view's hand, which is sorted, so is often ruled out."""
    if len(hand) < 4 or (hand[0].suit is not hand[3].suit and hand[-4].suit is not hand[-1].suit):
        return False
    return four_in(hand) is not None


def has_three(hand: Sequence[Card]) -> bool:
    """Whether a view's hand, which is sorted, has three or more cards of one suit."""
    if len(hand) < 4:
        return False
    first, last = hand[0].suit is hand[2].suit, hand[-3].suit is hand[-1].suit
    return first or last or hand[1].suit is hand[3].suit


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


def weighted_sum(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    """The sum of each value times the weight of the same name, with no loop in Python."""
    return fsum(map(mul, map(weights.__getitem__, values), values.values()))


def chances_of_a_four(
    weights: Mapping[str, float],
    features_of: Callable[[int, float], Mapping[str, float]],
    now: float,
    waits: Mapping[int, float],
    made: Mapping[int, float],
) -> dict[int, float]:
    """`TellReader.fours`, which is asked on most wakes, without gathering each seat's features."""
    anyone, cards = weights["anyone"], weights["cards"] / 2.5
    wait, chances = weights["passes since its card"], {}
    for seat, four in made.items():
        score = anyone + wait * waits[seat] + cards * (log((four + 0.002) / (1.002 - four)) + 2)
        for name, size in features_of(seat, now).items():
            score += weights[name] * size
        chances[seat] = (1 + tanh(score / 2)) / 2
    return chances


def divided(values: Sequence[float], divisor: float) -> list[float]:
    """Each value over the divisor, with no loop in Python."""
    return _divider(len(values))(values, (divisor,))


@cache
def _divider(size: int) -> Callable[..., list[float]]:
    rows = [{"place": place} for place in range(size)]
    return unrolled_sums(rows, "value{place} / divisor0", by="place", value=size, divisor=1)


def unrolled_sums(
    rows: Sequence[Mapping[str, float]], term: str, *, by: str, times: str = "", **sizes: int
) -> Callable[..., list[float]]:
    """A function of some lists that adds up a term over the rows: one sum for each ``by``.

    Counting cards is mostly such sums, and written out in full they run three times as fast.

    :param term: An expression with a row's fields in braces. ``hand{four}`` is the item of the
        list ``hand`` whose place is the row's ``four``.
    :param times: A factor of each term, written in the same way. Terms that share it are added
        first, and multiplied once.
    :param sizes: The name and the length of each list that the function takes, in order.
    """
    sums = _sums(rows, term, by=by, times=times)
    lines = [f"{_items(name, size)} = {name}" for name, size in sizes.items()]
    return _function(", ".join(sizes), [*lines, f"return [{', '.join(sums)}]"])


def unrolled_pass(
    routes: Sequence[Mapping[str, float]], made: Sequence[int]
) -> Callable[[list[float], list[float], float], tuple[list[float], list[float]]]:
    """A whole hidden pass as one function, which builds no list on the way.

    It takes the giver's hand, the taker's, and the factor for `hand_odds.doubting_a_four`. It gives
    both hands afterwards.

    :param made: The places of the shapes that are a four.
    """
    suits = _sums(routes, "five{five}", by="suit", times="{habit}")
    giver = _sums(routes, "five{five}", by="four", times="{habit}")
    taker = _sums(routes, "four{four} * suit{suit}", by="five")
    lines = [
        f"{_items('five', len(taker))} = five",
        f"{_items('four', len(giver))} = four",
        *(f"four{place} *= factor" for place in made),
        f"total = {' + '.join(f'four{place}' for place in range(len(giver)))}",
        *(f"suit{suit} = ({chance}) / total" for suit, chance in enumerate(suits)),
        f"return [{', '.join(giver)}], [{', '.join(taker)}]",
    ]
    return _function("five, four, factor", lines)


def _sums(rows: Sequence[Mapping[str, float]], term: str, *, by: str, times: str = "") -> list[str]:
    sums = []
    for _, group in groupby(sorted(rows, key=itemgetter(by)), itemgetter(by)):
        terms: dict[str, list[str]] = {}
        for row in group:
            terms.setdefault(times.format_map(row), []).append(term.format_map(row))
        added = {factor: " + ".join(shared) for factor, shared in terms.items()}
        sums.append(" + ".join(f"({x}) * {factor}" if factor else x for factor, x in added.items()))
    return sums


def _items(name: str, size: int) -> str:
    return "".join(f"{name}{place}, " for place in range(size))


def _function(parameters: str, lines: Sequence[str]) -> Callable[..., Any]:
    scope: dict[str, Callable[..., Any]] = {}
    exec("\n ".join([f"def sums({parameters}):", *lines]), scope)
    return scope["sums"]


def picker(places: Sequence[int]) -> Callable[[Sequence[float]], Sequence[float]]:
    """A function that gives a list's items at these places, with no loop in Python."""
    return itemgetter(*places) if len(places) > 1 else lambda items: [items[p] for p in places]
