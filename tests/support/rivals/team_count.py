"""The two hands that each seat of a signalling team counts: the next seat's, and its own."""

from copy import copy

from jackpot import Dealt, Event, Observation, Passed, Suit, Suspected, next_seat
from support.rivals.hand_count import HandCount
from support.rivals.hold_code import Said


class TeamCount:
    """Follows the next seat's hand, and this seat's as a team that counts would see it."""

    def __init__(self, view: Observation) -> None:
        self.watched = next_seat(view.seat, view.rules.players)
        """The opponent whom this seat passes to, and so answers for."""
        self.theirs = HandCount(4)
        """That opponent's hand, with any card that it has passed and no partner has yet named."""
        self.mine = HandCount(4)
        """This seat's hand, to those who saw each card go in and out."""
        self.contradicted = False
        """Whether a partner's signal has proved false, as when a person has taken its seat."""
        self._seat, self._informant = view.seat, next_seat(self.watched, view.rules.players)
        self._trust = self._their_trust = 1.0
        self._unreported = False  # Whether the watched seat has passed a card that is yet unnamed.

    @property
    def theirs_now(self) -> HandCount:
        """That opponent's hand, less any such card. It may have broken a four that was certain."""
        if not self._unreported:
            return self.theirs
        hand = copy(self.theirs)
        hand.give(None, self._trust)
        return hand

    def set_trust(self, ours: float, theirs: float) -> None:
        """Set how far each side's count trusts passes from now on. See `HandCount.give`."""
        self._trust, self._their_trust = ours, theirs

    def hear(self, event: Event, said: Said | None) -> None:
        """Take in the next event of a round whose deal was heard, with what it signalled."""
        if type(event) is Passed:
            self._passed(event, said)
        elif type(event) is Suspected:
            self._shown(event)
        elif type(event) is Dealt:
            self.theirs = HandCount(4 + (event.dealer == self.watched))
            self.mine = HandCount(4 + (event.dealer == self._seat))
            self._unreported = False

    def _passed(self, event: Passed, said: Said | None) -> None:
        if event.seat == self.watched:
            self._unreported = True
        elif said and said.seat == self._informant:
            self._report(said.suit)
        elif event.card and event.seat == self._seat:
            self.mine.give(event.card.suit, self._their_trust)
            self.theirs.take(event.card.suit)
        elif event.card:
            self.mine.take(event.card.suit)

    def _report(self, suit: Suit | None) -> None:
        if self._unreported:
            possible = suit is None or self.theirs.may_hold(suit)
            self.contradicted |= not possible
            self.theirs.give(suit if possible else None, self._trust)
            self._unreported = False

    def _shown(self, event: Suspected) -> None:
        if event.target not in (self._seat, self.watched):
            return
        kept = [card for card in event.hand if card not in event.lost]
        count = HandCount(len(event.hand), kept=kept, lost=event.lost)
        if event.target == self._seat:
            self.mine = count
        else:
            self._report(None)
            self.contradicted |= not self.theirs.may_be(event.hand)
            self.theirs = count
