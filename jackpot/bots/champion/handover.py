"""Giving a fourth card, so that it is caught before another can be given.

The beat has one suspect, so two fours at once would win the other team a letter half the time. And
a four cannot always be kept back: a seat can be fed five of the suit that its neighbour needs.

The giver catches the four if it is quick enough. If the neighbour passes first, only the next
partner knows whether the four still stands. So the giver *hands it over*, by passing late: in the
second of the two slots that name the suit it was given, with no move of its own to excuse the
delay. That says "I am passing this suit on, and it makes a four". A partner who is then given any
other suit catches the four before it passes, at no risk.

Only a hand of one suit is forced, so the delay shows that hand. The card is about to show it to the
neighbour anyway, and no cue comes in between, so the team loses no call by it.
"""

from collections.abc import Sequence

from jackpot import (
    Dealt,
    Event,
    Fired,
    Observation,
    Pass,
    Passed,
    SignChanged,
    Suit,
    Suspect,
    Suspected,
    legal_actions,
    next_seat,
    team_of,
)
from jackpot.bots.champion.choice import Choice
from jackpot.bots.counting.hold_clock import HoldClock
from jackpot.bots.counting.neighbour_count import NeighbourCount

_SUITS = tuple(Suit)
_LATE = len(_SUITS)  # The first slot of a late pass.


class Handover:
    """Passes a forced fourth card on, and catches the four that a partner has handed over."""

    def __init__(self, count: NeighbourCount) -> None:
        self._count, self._clock = count, HoldClock()
        self._holder: int | None = None
        self._excused = False  # Whether the holder has made a move that could delay its pass.
        self._received: Suit | None = None  # By this seat, in its present hold.
        self._four: tuple[int, Suit] | None = None  # The seat and suit that were handed over.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                self._passed(event, view)
            elif type(event) is Dealt:
                self._holder, self._excused = event.dealer, True
                self._received = self._four = None
            elif isinstance(event, Fired | SignChanged | Suspected):
                self._excused |= event.seat == self._holder
                if isinstance(event, Suspected) and self._four and self._four[0] == event.target:
                    self._four = None
            self._clock.hear(event)

    def catch(self, view: Observation) -> Choice | None:
        """Suspect the seat before this one, if it was given a four and has passed another suit."""
        if not self._four or self._received in (None, self._four[1]):
            return None
        seat, suit = self._four
        suspect = Suspect(view.seat, seat)
        note = f"A partner's late pass gave seat {seat} four {suit}, and it has kept them."
        return Choice(suspect, note) if suspect in legal_actions(view) else None

    def left_to_partner(self, view: Observation) -> bool:
        """Whether the next seat has passed since this one handed its four over."""
        neighbour = next_seat(view.seat, view.rules.players)
        return self._four is not None and self._four[0] == neighbour != view.holder

    def at_stake(self) -> Suit | None:
        """The suit that this seat has just been given, if the next is known to be one short."""
        suit = None if self._excused else self._received
        return suit if suit and self._count.chance(3, suit) == 1 else None

    def give(self, view: Observation) -> Choice | None:
        """The late pass of the suit at stake, or the wait for it, if it has to be given.

        A seat that is caught once it is late gives the card all the same, or it would mislead.
        """
        suit = self.at_stake()
        cards = [card for card in view.hand if card.suit is suit]
        wait = self._clock.wait_for(_LATE, view.clock)
        if not cards or (wait and len(cards) < len(view.hand)):
            return None
        if wait := wait or self._count.hold(view):
            return Choice(wait, "Holds the card late, to tell a partner that it will make a four.")
        return Choice(Pass(view.seat, cards[0]), "Gives a fourth card, for the team to catch.")

    def _passed(self, event: Passed, view: Observation) -> None:
        if team_of(event.seat) is view.team:
            slot = self._clock.slot(event.at) or 0
            late = _LATE <= slot < 2 * _LATE and not self._excused
            self._four = (event.to, _SUITS[slot - _LATE]) if late else None
        self._holder, self._excused = event.to, False
        self._received = event.card.suit if event.card and event.to == view.seat else None
