"""One seat's play in a team of Champions."""

from collections.abc import Sequence
from random import Random

from jackpot import Event, Observation, Phase, Wait
from jackpot.bots.champion.attack import Attack
from jackpot.bots.champion.choice import Choice
from jackpot.bots.champion.defence import Defence
from jackpot.bots.champion.handover import Handover
from jackpot.bots.champion.lookout import Lookout
from jackpot.bots.champion.passing import Passing
from jackpot.bots.counting.neighbour_count import NeighbourCount


class TeamPlay:
    """Puts the defence first, then the attack, then the pass."""

    def __init__(self, rng: Random) -> None:
        self._count = count = NeighbourCount()
        self._defence = Defence(count)
        self._handover = Handover(count)
        self._lookout = Lookout()
        self._attack = Attack(rng)
        self._passing = Passing(count, rng)

    @property
    def intact(self) -> bool:
        """False once a partner has done what no Champion would, as when a person takes its seat."""
        return self._count.trusted and self._attack.in_step

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the news since the greeting."""
        defending = self._count, self._defence, self._handover, self._lookout
        for part in (*defending, self._attack, self._passing):
            part.update(view, news)

    def choose(self, view: Observation) -> Choice | None:
        """The answer to a wake."""
        if catch := self._handover.catch(view):
            return catch
        if view.beat:
            return None if self._handover.left_to_partner(view) else self._defence.in_beat(view)
        if view.phase is not Phase.PLAYING:
            return None
        if suspect := self._defence.suspect(view) or self._lookout.look(view):
            return suspect
        if self._handover.at_stake():  # No cue now, since it would excuse a late pass.
            return self._handover.give(view) or self._passing.choose(view)
        choice = self._attack.choose(view)
        if view.holder != view.seat or (choice and type(choice.answer) is not Wait):
            return choice
        return self._attack.hold(view, choice) or self._passing.choose(view)
