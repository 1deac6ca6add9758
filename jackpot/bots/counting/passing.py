"""Choosing a pass by the count."""

from collections.abc import Sequence
from math import fsum
from random import Random

from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.engine.passing import four_in
from jackpot.model.actions import Pass
from jackpot.model.cards import Suit
from jackpot.model.events import Dealt, Event, Passed, Suspected
from jackpot.model.seats import next_seat
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

_WORTH = (0.0, 0.08, 0.35, 1.0)
"""What it is worth to keep so many cards of a suit that is sure to keep coming."""
_HOARDED = 0.8  # How much of a suit's supply is lost if the seat before is collecting it.
_DRY = 0.65  # How much of the hope for a suit outlasts a lap in which none comes.
# Starving the next seat only settles close choices: a four that is seen coming can be caught.
_GIFT_OF_A_FOUR = 0.2
_GIFT_OF_A_THIRD = 0.12
_PATIENCE = 8  # Laps, after which any card may go, to free suits that two players hoard.


class CountedPassing:
    """Keeps the suits that are likely to come, and starves the next seat, which is an opponent."""

    def __init__(self, cards: CardTracker) -> None:
        self._cards = cards
        self._laps_without = dict.fromkeys(Suit, 0)
        self._laps_stuck = 0

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        for event in news:
            if type(event) is Passed and event.to == view.seat and event.card:
                self._laps_stuck += 1
                for suit, laps in self._laps_without.items():
                    self._laps_without[suit] = 0 if suit is event.card.suit else laps + 1
            elif type(event) is Dealt or (type(event) is Suspected and event.caught):
                self._laps_without = dict.fromkeys(Suit, 0)
                self._laps_stuck = 0

    def choose(self, view: Observation, rng: Random) -> Pass | None:
        if view.holder != view.seat:
            return None
        passes = [action for action in legal_actions(view) if type(action) is Pass]
        if not passes:
            return None
        players, odds, four = view.rules.players, self._cards.odds, four_in(view.hand)
        taker, giver = next_seat(view.seat, players), (view.seat - 1) % players
        held = [card.suit for card in view.hand]
        supply = {
            suit: (1 - _HOARDED * odds(giver, suit, cards=2)) * _DRY ** self._laps_without[suit]
            for suit in dict.fromkeys(held)
        }
        if not four and self._laps_stuck > _PATIENCE and rng.random() < 0.25:
            self._laps_stuck = 0
            return rng.choice(passes)

        def value(given: Suit) -> float:
            if four:
                return given is not four
            kept = fsum(_WORTH[held.count(s) - (s is given)] * supply[s] for s in supply)
            three = odds(taker, given, cards=3)
            gift = _GIFT_OF_A_FOUR * (three - odds(taker, given))
            gift += _GIFT_OF_A_THIRD * (odds(taker, given, cards=2) - three)
            return kept - gift + rng.random() / 100

        suit = max(supply, key=value)
        return next(action for action in passes if action.card.suit is suit)
