"""Choosing a pass, with an exact count of the hand that gets it."""

from math import fsum, log
from random import Random

from jackpot import Dealt, Event, Observation, Pass, Passed, Suit, four_in
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.team_count import TeamCount

_CLOSE = 0.02  # Choices that are this close in value are mixed.


class Keeping:
    """Keeps the suits that have been coming, and those that would give the next seat a four."""

    def __init__(self, seat: int, count: TeamCount, opposition: Opposition) -> None:
        self._seat, self._count, self._opposition = seat, count, opposition
        self._hope = dict.fromkeys(Suit, 1.0)

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        if type(event) is Passed:
            if event.to == self._seat and event.card:
                for suit in self._hope:
                    self._hope[suit] *= self._opposition.tuning.hope_left
                self._hope[event.card.suit] = 1
        elif type(event) is Dealt:
            self._hope = dict.fromkeys(Suit, 1.0)

    def choose(self, view: Observation, rng: Random) -> Pass:
        """The holder's best pass."""
        held, four, tuning = (
            [card.suit for card in view.hand],
            four_in(view.hand),
            self._opposition.tuning,
        )
        suits = dict.fromkeys(held)
        worth = (0, tuning.worth_of_one, tuning.worth_of_two, 1)

        def value(given: Suit) -> float:
            if four:
                return given is not four
            kept = fsum([worth[held.count(s) - (s is given)] * self._hope[s] for s in suits])
            _, _, two, three, *_ = self._count.theirs.lengths(given)
            unsure = three * (1 - three) * 4  # A four that is certain is caught for nothing.
            gift = tuning.gift_of_a_four * unsure + tuning.gift_of_a_third * two
            hidden = tuning.secrecy * log(self._count.mine.shapes_after(given)) / 2
            return kept + hidden - gift + rng.random() * _CLOSE

        suit = max(suits, key=value)
        return Pass(view.seat, rng.choice([card for card in view.hand if card.suit is suit]))
