"""How this team's tells look to the other side."""

import attrs

from jackpot import Event, Observation, Passed, next_seat, team_of
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.reading.tell_reader import TellReader


class Mirror:
    """Runs a `TellReader` from the next seat, on what everyone has seen."""

    def __init__(self, view: Observation) -> None:
        self._seat = next_seat(view.seat, view.rules.players)
        self._reader = TellReader(CardTracker())
        self._unheard: list[Event] = []  # Reading is slow, and few wakes need it.

    def hear(self, event: Event) -> None:
        """Take in the next event of a round whose deal was heard."""
        if type(event) is Passed and event.card:
            event = Passed(at=event.at, seat=event.seat, to=event.to, card=None)
        self._unheard.append(event)

    def named(self, view: Observation) -> dict[int, float]:
        """For each seat of this team, the chance that a reader gives it, if a call is made now."""
        theirs = attrs.evolve(view, seat=self._seat, team=team_of(self._seat), hand=())
        self._reader.update(theirs, self._unheard)
        self._unheard = []
        return self._reader.named()
