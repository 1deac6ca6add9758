"""Suspecting. Each seat answers for the next one, whose hand it counts.

A four is safe from the count only among hidden cards, which come from the deal and from catches.
Suspects are spent to see those. The last is never risked before a beat, so a seat can always catch
a certain four, which is free, and can always stop a call.

In the beat the team has one suspect, and cannot confer. A seat that knew of a four takes it at
once. Those whose neighbours only may have one wait for the same moment, and their reaction times
decide. However likely each four looks, the caller then faces an even draw among them.
"""

from collections.abc import Sequence
from math import inf

from jackpot import (
    Called,
    Dealt,
    Event,
    Fired,
    Observation,
    SignChanged,
    Suspect,
    Wait,
    legal_actions,
    next_seat,
)
from jackpot.bots.champion.choice import Choice
from jackpot.bots.counting.hold_clock import SLOT
from jackpot.bots.counting.neighbour_count import NeighbourCount


class Defence:
    """Decides when to suspect the next seat."""

    def __init__(self, count: NeighbourCount) -> None:
        self._count = count
        self._fired_at = inf  # The next seat's last tell under its sign. At first, it is unknown.
        self._may_be_named = True  # By the latest call.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Fired and event.seat == _neighbour(view):
                self._fired_at = event.at
            elif type(event) is Called:
                self._may_be_named = self._may_have_signed(view, event.at)
            elif type(event) is Dealt or (
                type(event) is SignChanged and event.team is not view.team
            ):
                self._fired_at = -inf

    def suspect(self, view: Observation) -> Choice | None:
        """Before any call: catch a certain four, or look at hidden cards."""
        count, left = self._count, view.suspects_left[view.seat]
        worth_it = (left > 1 and not count.known) or (left and count.four == 1)
        return self._suspect(view) if worth_it else None

    def in_beat(self, view: Observation) -> Choice | None:
        """Suspect the next seat, if the call may be a good one for it."""
        assert view.beat
        allowed = Suspect(view.seat, _neighbour(view)) in legal_actions(view)
        if not (allowed and self._may_be_named and self._count.four):
            return None
        length = view.rules.beat_length
        wait = round(view.beat.ends_at - max(SLOT, length - SLOT) - view.clock, 3)
        if wait > 0 and not self._count.had_four:
            return Choice(Wait(wait), "Leaves the suspect to any partner who knows of a four.")
        return self._suspect(view)

    def _may_have_signed(self, view: Observation, time: float) -> bool:
        return view.rules.in_the_room or round(time - self._fired_at, 3) <= view.rules.call_window

    def _suspect(self, view: Observation) -> Choice:
        note = f"By the team's count, the chance of a four is {self._count.four:.0%}."
        return Choice(Suspect(view.seat, _neighbour(view)), note)


def _neighbour(view: Observation) -> int:
    return next_seat(view.seat, view.rules.players)
