"""Choosing a pass."""

from collections.abc import Sequence
from random import Random

from jackpot import Dealt, Event, Observation, Pass, Passed, Suit, next_seat
from jackpot.bots.champion.choice import Choice
from jackpot.bots.counting.neighbour_count import NeighbourCount

_WORTH = (0, 0.08, 0.35, 1, 3)  # Of so many cards of a suit that keeps coming.
_HOPE_LEFT = 0.3  # For a suit, after a lap in which none comes.
_CLOSE = 0.02  # Choices that are this close in worth are mixed.


class Passing:
    """Keeps back the next seat's fourth card, and otherwise collects the suits that come."""

    def __init__(self, count: NeighbourCount, rng: Random) -> None:
        self._count, self._rng = count, rng
        self._hope = dict.fromkeys(Suit, 1.0)

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed and event.to == view.seat and event.card:
                self._hope = {suit: hope * _HOPE_LEFT for suit, hope in self._hope.items()}
                self._hope[event.card.suit] = 1
            elif type(event) is Dealt:
                self._hope = dict.fromkeys(Suit, 1.0)

    def choose(self, view: Observation) -> Choice:
        """The holder's pass, or the wait for its slot."""
        if wait := self._count.hold(view):
            return Choice(wait, "Holds the card for as long as names the suit that it was given.")
        held = [card.suit for card in view.hand]
        suit = min(dict.fromkeys(held), key=lambda suit: self._cost(suit, held.count(suit)))
        card = self._rng.choice([card for card in view.hand if card.suit is suit])
        seat, risk = next_seat(view.seat, view.rules.players), self._count.chance(3, suit)
        note = f"The chance that seat {seat} already has three {suit} is {risk:.0%}."
        return Choice(Pass(view.seat, card), note)

    def _cost(self, suit: Suit, length: int) -> tuple[float, float]:
        """The risk of giving a fourth card, which no gain outweighs, and then this hand's loss."""
        length = min(4, length)
        hope = self._hope[suit] if length < 4 else 1
        loss = (_WORTH[length] - _WORTH[length - 1]) * hope
        return self._count.chance(3, suit), loss + self._rng.random() * _CLOSE
