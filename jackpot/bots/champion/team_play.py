"""One seat's play in a team of Champions."""

from collections.abc import Sequence
from random import Random

from jackpot import Event, Observation, Phase, Wait
from jackpot.bots.champion.attack import Attack
from jackpot.bots.champion.choice import Choice
from jackpot.bots.champion.defence import Defence
from jackpot.bots.champion.passing import Passing
from jackpot.bots.counting.neighbour_count import NeighbourCount


class TeamPlay:
    """Puts the defence first, then the attack, then the pass."""

    def __init__(self, rng: Random) -> None:
        self._count = count = NeighbourCount()
        self._defence = Defence(count)
        self._attack = Attack(rng)
        self._passing = Passing(count, rng)

    @property
    def intact(self) -> bool:
        """False once a partner has done what no Champion would, as when a person takes its seat."""
        return self._count.trusted and self._attack.in_step

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the news since the greeting."""
        for part in self._count, self._defence, self._attack, self._passing:
            part.update(view, news)

    def choose(self, view: Observation) -> Choice | None:
        """The answer to a wake."""
        if view.beat:
            return self._defence.in_beat(view)
        if view.phase is not Phase.PLAYING:
            return None
        choice = self._defence.suspect(view) or self._attack.choose(view)
        if view.holder != view.seat or (choice and type(choice.answer) is not Wait):
            return choice
        return self._attack.hold(view, choice) or self._passing.choose(view)
