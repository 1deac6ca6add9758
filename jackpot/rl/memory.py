"""What a seat has learnt from this round's news, beyond what its view shows."""

from collections.abc import Iterable

import attrs

from jackpot.model.cards import Card, Hand
from jackpot.model.events import Dealt, Event, Fired, Passed, SignChanged, Suspected
from jackpot.model.seats import SEAT_TEAMS, Team
from jackpot.model.tells import Tell


@attrs.frozen
class Showing:
    """The last time that a seat was suspected."""

    at: float
    caught: bool
    kept: Hand


class Memory:
    """It reads only news, so it is the same however that news was split between wakes."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._forget()

    def _forget(self) -> None:
        self.held_since: float | None = None
        self.seen: set[Card] = set()
        """Cards seen in any hand, and not lost since."""
        self.given: list[Card] = []
        self.received: list[Card] = []
        self.returned: list[Card] = []
        """Cards that this seat passed on, and that came all the way round."""
        self.showings: dict[int, Showing] = {}
        self.unchecked: dict[int, Tell] = {}
        """The latest tell of each seat that has fired since it was last suspected."""
        self.giveaways: dict[Team, Tell] = {}
        """The tell that got one of a team caught, until that team changes its sign."""
        self.sign_changes: dict[Team, float] = {}

    def hear(self, news: Iterable[Event]) -> None:
        for event in news:
            if type(event) is Passed:
                self._passed(event)
            elif type(event) is Fired:
                self.unchecked[event.seat] = event.tell
            elif type(event) is Suspected:
                self._suspected(event)
            elif type(event) is SignChanged:
                self.sign_changes[event.team] = event.at
                self.giveaways.pop(event.team, None)
            elif type(event) is Dealt:
                self._forget()
                self.held_since = event.at
                self.seen.update(event.hands[self._seat] or ())

    def _passed(self, event: Passed) -> None:
        self.held_since, card = event.at, event.card
        if card is None:
            return
        self.seen.add(card)
        if event.seat == self._seat:
            self.given.append(card)
        else:
            self.received.append(card)
            if card in self.given:
                self.returned.append(card)

    def _suspected(self, event: Suspected) -> None:
        kept = tuple(card for card in event.hand if card not in event.lost)
        self.showings[event.target] = Showing(event.at, event.caught, kept)
        self.seen.difference_update(event.lost)
        self.seen.update(kept, event.drawn or ())
        tell = self.unchecked.pop(event.target, None)
        if event.caught and tell is not None:
            self.giveaways[SEAT_TEAMS[event.target]] = tell
