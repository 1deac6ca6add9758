"""What partners tell each other, by how long they hold a card."""

from typing import NamedTuple

import jackpot as jp

SUITS = tuple(jp.Suit)
SLOT = 1.25  # Just over the longest reaction. Eight of them fit before a contest's idle pass.


class Said(NamedTuple):
    """The suit that a partner's pass said that its seat had been given."""

    seat: int
    suit: jp.Suit


class HoldCode:
    """A pass's slot names the suit that its seat was given, and says whether it can cover a sign.

    It is no secret, since Champion does not listen.
    """

    def __init__(self, view):
        self.seat = view.seat
        self.partners = jp.partners(view.seat, view.rules.players)
        self.since, self.given, self.slot = view.clock, SUITS[0], None
        self.covers = set()  # The partners who have offered to.

    def hear(self, event):
        """Take in the next event. For a partner's pass, give the suit that it named."""
        said = None
        match event:
            case jp.Passed():
                if event.seat in self.partners:
                    slot = int(round(event.at - self.since, 3) / SLOT)
                    offer, place = divmod(slot, len(SUITS))
                    (self.covers.add if offer else self.covers.discard)(event.seat)
                    said = Said(seat=event.seat, suit=SUITS[place])
                if event.to == self.seat:
                    self.given = event.card.suit
                self.since, self.slot = event.at, None
            case jp.Dealt():
                self.since, self.slot, self.covers = event.at, None, set()
            case jp.CallCancelled():
                self.since = event.at
            case jp.Suspected():
                self.covers.discard(event.target)
        return said

    def choose_slot(self, offer):
        self.slot = SUITS.index(self.given) + len(SUITS) * offer

    def delay(self, now):
        """The seconds until the chosen slot opens."""
        return max(0, round(self.since + SLOT * self.slot - now, 3))
