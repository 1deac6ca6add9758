"""Spending the team's spare suspects wherever they are needed.

A catch deals two hidden cards, and a four that is built on those is never certain enough to catch.
The other team can force one catch after another on the same seat. A shown hand is shown to all, so
once the seat that counts it has no suspect to spare, a partner looks for it.
"""

from collections.abc import Sequence

from jackpot import Dealt, Event, Observation, Suspect, Suspected, team_of
from jackpot.bots.champion.choice import Choice


class Lookout:
    """Looks at a hand that has been caught, for a partner who cannot afford to."""

    def __init__(self) -> None:
        self._unseen: set[int] = set()  # The opponents who have drawn since they were last shown.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Dealt:
                self._unseen.clear()
            elif type(event) is Suspected and team_of(event.seat) is view.team:
                self._unseen.discard(event.target)
                if event.caught:
                    self._unseen.add(event.target)

    def look(self, view: Observation) -> Choice | None:
        """A spare suspect. The holder spends none, as that would excuse a late pass."""
        left = view.suspects_left
        if left[view.seat] > 1 and view.holder != view.seat:
            for seat in sorted(self._unseen):
                if left[seat - 1] <= 1:
                    note = f"Shows seat {seat}'s new cards to a partner with no suspect to spare."
                    return Choice(Suspect(view.seat, seat), note)
        return None
