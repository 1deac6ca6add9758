"""Choosing a pass, with an exact count of the hand that gets it, and of how this one looks."""

from copy import copy
from math import fsum, log
from random import Random

from jackpot import Dealt, Event, Observation, Pass, Passed, Suit, four_in
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.team_count import TeamCount

_CLOSE = 0.02  # Choices that are this close in value are mixed.
_HALF_KNOWN = 0.1  # The odds on a suit's length at which half of its surprise is gone.


class Keeping:
    """Collects the suits that have been coming, in ways that a count would not expect.

    It may pass the very suit that it collects, or break a four that shows. A count that trusts
    such a pass then overlooks the next four.
    """

    def __init__(self, seat: int, count: TeamCount, cues: Cues, opposition: Opposition) -> None:
        self._seat, self._count, self._opposition = seat, count, opposition
        self._cues = cues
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

    def choose(self, view: Observation, rng: Random, *, keep_four: bool) -> Pass:
        """The holder's best pass.

        :param keep_four: Whether partners may be counting on a four in this hand.
        """
        held = [card.suit for card in view.hand]

        def value(given: Suit) -> float:
            if keep_four and four_in(view.hand):
                return -held.count(given)
            return self._kept(held, given) - self._gift(given) + rng.random() * _CLOSE

        suit = max(dict.fromkeys(held), key=value)
        return Pass(view.seat, rng.choice([card for card in view.hand if card.suit is suit]))

    def _kept(self, held: list[Suit], given: Suit) -> float:
        """The worth of the hand that is left."""
        tuning, seen = self._opposition.tuning, copy(self._count.mine)
        seen.give(given, tuning.their_trust)
        worth = (0, tuning.worth_of_one, tuning.worth_of_two, 1, 1 + 3 * tuning.worth_of_four)
        total = tuning.secrecy * log(self._count.mine.shapes_after(given)) / 2
        for suit in dict.fromkeys(held):
            length = held.count(suit) - (suit is given)
            known = fsum(seen.lengths(suit)[length:])
            hope = self._hope[suit] if length < 4 else 1
            total += worth[length] * hope * (1 - tuning.stealth * known / (known + _HALF_KNOWN))
        if seen.certain:
            return total
        request = self._cues.request
        wanted = request is not None and seen.four > request.look
        return (
            total + tuning.posing * float(seen.four**0.25) + 2 * tuning.posing_on_request * wanted
        )

    def _gift(self, given: Suit) -> float:
        """What a suit may do for the next seat. What the count is sure of does little harm."""
        tuning = self._opposition.tuning
        _, _, two, three, *_ = self._count.theirs.lengths(given)
        fourth, third = three * (1 - three), two * (1 - two)
        return 4 * (tuning.gift_of_a_four * fourth + tuning.gift_of_a_third * third)
