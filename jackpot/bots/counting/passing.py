"""Choosing a pass: plainly, or by the count."""

from collections.abc import Sequence
from functools import cache
from math import inf
from random import Random

from jackpot import (
    Dealt,
    Event,
    Observation,
    Pass,
    Passed,
    Suit,
    Suspected,
    four_in,
    next_seat,
)
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.speedups import PLAYING, pass_from_a_shortest_suit

# Two players who hoard one suit would wait for each other until the deal is dead. So now and then
# a hand without a four lets any card go: on every eighth lap, or, by the count, on about one of the
# last four laps of each twelve.
_PLAIN_PATIENCE = 8
_PATIENCE, _RESTLESS_LAPS = 12, 4

_WORTH = (0.0, 0.08, 0.35, 1.0)
"""What it is worth to keep so many cards of a suit that is sure to keep coming."""
_HOARDED = 0.8  # How much of a suit's supply is lost if the seat before is collecting it.
_DRY = 0.65  # How much of the hope for a suit outlasts a lap in which none comes.
# The next seat's needs only settle close choices: a four that is seen coming can be caught.
_GIFT_OF_A_FOUR = 0.2
_GIFT_OF_A_THIRD = 0.12


def plain_pass(view: Observation, rng: Random) -> Pass | None:
    """Pass from the shortest suit, when it is this seat's turn."""
    if view.holder != view.seat or view.phase is not PLAYING:
        return None
    hand = view.hand
    lap = view.passes // view.rules.players + 1
    if lap % _PLAIN_PATIENCE == 0 and not four_in(hand):
        return Pass(view.seat, rng.choice(hand))
    return pass_from_a_shortest_suit(view.seat, hand, rng.random())


class CountedPassing:
    """Keeps the suits that are likely to come, and those that the next seat, an opponent, needs."""

    def __init__(self, cards: CardTracker) -> None:
        self._cards = cards
        self._laps = 0  # Since the deal or the last catch.
        self._came: dict[Suit, int] = {}  # The lap in which each suit last came.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                if event.card and event.to == view.seat:
                    self._came[event.card.suit] = self._laps = self._laps + 1
            elif type(event) is Dealt or (type(event) is Suspected and event.caught):
                self._laps, self._came = 0, {}

    def choose(self, view: Observation, rng: Random) -> Pass | None:
        """The best pass, when it is this seat's turn."""
        if view.holder != view.seat or view.phase is not PLAYING:
            return None
        hand = view.hand
        held = [card.suit for card in hand]
        if four := four_in(hand):
            spare = next((card for card in hand if card.suit is not four), hand[0])
            return Pass(view.seat, spare)
        restless = self._laps > 0 and -self._laps % _PATIENCE < _RESTLESS_LAPS
        if restless and rng.random() < 1 / _RESTLESS_LAPS:
            return Pass(view.seat, rng.choice(hand))

        giver, taker = neighbours(view.seat, view.rules.players)
        losses = {
            suit: self._loss(suit, held.count(suit), giver) - rng.random() / 100
            for suit in dict.fromkeys(held)
        }
        best, least = held[0], inf
        for suit in sorted(losses, key=losses.__getitem__):
            # A gift only adds to the cost, so most suits are out before it is asked for.
            if losses[suit] < least and (cost := losses[suit] + self._gift(suit, taker)) < least:
                best, least = suit, cost
        return Pass(view.seat, hand[held.index(best)])

    def _loss(self, suit: Suit, count: int, giver: int) -> float:
        """What this seat loses by passing one of its cards of a suit."""
        laps_without = self._laps - self._came.get(suit, 0)
        supply = (1 - _HOARDED * self._cards.odds(giver, suit, cards=2)) * _DRY**laps_without
        return (_WORTH[count] - _WORTH[count - 1]) * supply

    def _gift(self, suit: Suit, taker: int) -> float:
        """What the next seat gains from a card of a suit."""
        odds = self._cards.odds
        two, three, four = odds(taker, suit, cards=2), odds(taker, suit, cards=3), odds(taker, suit)
        return _GIFT_OF_A_FOUR * (three - four) + _GIFT_OF_A_THIRD * (two - three)


@cache
def neighbours(seat: int, players: int) -> tuple[int, int]:
    """The seat that passes to this one, and the seat that it passes to."""
    giver = next(other for other in range(players) if next_seat(other, players) == seat)
    return giver, next_seat(seat, players)
