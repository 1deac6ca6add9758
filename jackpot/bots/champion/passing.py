"""Choosing a pass: collecting while that is safe, and then spreading the suits for a dead deal.

To force a fourth card, the other team must bring eight of a suit to one seat and its neighbour. A
seat that collects helps them, since it lets go of every suit but its own, and they can foresee its
pass. One that *spreads* sheds its long suits, keeps back what has gathered `downstream`, and mixes
widely. It seldom has a four of its own then, so it spreads only when it has no tell left to sign
with, or once the team has had to catch fours, and before those have used up its spare suspects.
"""

from collections.abc import Sequence
from random import Random

from jackpot import Dealt, Event, Observation, Pass, Passed, Suit, Suspected, next_seat, team_of
from jackpot.bots.champion.choice import Choice
from jackpot.bots.champion.downstream import Downstream
from jackpot.bots.counting.neighbour_count import NeighbourCount

_WORTH = (0, 0.08, 0.35, 1, 3)  # Of so many cards of a suit that keeps coming.
_HOPE_LEFT = 0.3  # For a suit, after a lap in which none comes.
_CLOSE = 0.02  # Choices that are this close in worth are mixed.
_MIXED = 2  # The same when spreading, in cards: too wide for a search to plan on the answer.


class Passing:
    """Keeps back the next seat's fourth card, and otherwise collects or spreads."""

    def __init__(self, count: NeighbourCount, rng: Random) -> None:
        self._count, self._rng = count, rng
        self._hope = dict.fromkeys(Suit, 1.0)
        self._catches = 0  # By the team, in this round.
        self._downstream = Downstream(count)

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        self._downstream.update(view, news)
        for event in news:
            if type(event) is Passed and event.to == view.seat and event.card:
                self._hope = {suit: hope * _HOPE_LEFT for suit, hope in self._hope.items()}
                self._hope[event.card.suit] = 1
            elif type(event) is Suspected and team_of(event.seat) is view.team:
                self._catches += event.caught
            elif type(event) is Dealt:
                self._hope, self._catches = dict.fromkeys(Suit, 1.0), 0

    def choose(self, view: Observation) -> Choice:
        """The holder's pass, or the wait for its slot. No gain outweighs a fourth card's risk."""
        if wait := self._count.hold(view):
            return Choice(wait, "Holds the card for as long as names the suit that it was given.")
        spreads = self._spreads(view)
        loss = self._loss_of_spread if spreads else self._loss_of_collection
        held = [card.suit for card in view.hand]
        risk, _, suit = min(
            (self._count.chance(3, suit), loss(suit, held.count(suit)), suit)
            for suit in dict.fromkeys(held)
        )
        card = self._rng.choice([card for card in view.hand if card.suit is suit])
        seat = next_seat(view.seat, view.rules.players)
        note = f"The chance that seat {seat} already has three {suit} is {risk:.0%}."
        return Choice(Pass(view.seat, card), "Plays for a dead deal. " * spreads + note)

    def _spreads(self, view: Observation) -> bool:
        """One catch often comes by chance, so that is enough only for a team that is behind."""
        behind = view.score[view.team] < view.score[view.team.other]
        return self._catches >= (1 if behind else 2) or not view.tells_left[view.seat]

    def _loss_of_collection(self, suit: Suit, length: int) -> float:
        length = min(4, length)
        hope = self._hope[suit] if length < 4 else 1
        return (_WORTH[length] - _WORTH[length - 1]) * hope + self._rng.random() * _CLOSE

    def _loss_of_spread(self, suit: Suit, length: int) -> float:
        """A long suit goes first, and one that has gathered around the next partner goes last."""
        return self._downstream.cards(suit) - length + self._rng.random() * _MIXED
