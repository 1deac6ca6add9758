"""The order in which a seat numbers seats, suits and tells.

The rules treat every seat, suit and tell alike. Numbering them by what they mean to the seat lets
a policy learn each lesson once, instead of once for each of them.
"""

from jackpot.engine.signing import rest_of_sign
from jackpot.model.cards import Suit
from jackpot.model.seats import next_seat, partners
from jackpot.views.view import Observation

_SUITS = tuple(Suit)


class Frame:
    """One view's numbering. The observation and the action that answers it share it."""

    def __init__(self, view: Observation) -> None:
        self.view = view
        players = view.rules.players
        self.seats = [view.seat]
        """This seat, then the others in the order of passing."""
        while len(self.seats) < players:
            self.seats.append(next_seat(self.seats[-1], players))
        mates = partners(view.seat, players)
        self.partners = [seat for seat in self.seats if seat in mates]
        self.opponents = [seat for seat in self.seats[1:] if seat not in mates]

        held = [card.suit for card in view.hand]
        self.suits = sorted(_SUITS, key=held.count, reverse=True)
        """Longest in the hand first. Equals stay in the order of `Suit`."""

        rest = rest_of_sign(view.tell_log[view.sign_since :], view.seat, view.sign)
        self.progress = len(view.sign) - len(rest)
        """How many tells of an unfinished sign this seat has just fired."""
        self.tells = list(dict.fromkeys(rest + view.sign + view.tells))
        """The sign's tells, starting with the one to fire next, then the table's others."""
