"""Draining the suspects of a side that jumps at tells."""

from collections.abc import Sequence
from random import Random

from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.signer import Signer
from jackpot.model.actions import Fire
from jackpot.model.events import Called, Dealt, Event, Fired, Suspected
from jackpot.model.seats import team_of
from jackpot.views.view import Observation

_BITE_COMES_WITHIN = 2.5
_JUMPY = 0.55
_RESERVE = 4
_BLUFF_CHANCE = 0.04


class FalseTells:
    """Fires false tells: now and then as a rule, and one after another while they draw suspects."""

    def __init__(self, signer: Signer) -> None:
        self._signer = signer
        self._out: dict[int, float] = {}  # This team's tells that may yet draw a suspect.
        self._bites, self._snubs = 0, 1
        self._snubbed = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        for event in news:
            if type(event) is Fired:
                if not self._snubbed and team_of(event.seat) is view.team:
                    self._out.setdefault(event.seat, event.at)
            elif type(event) is Suspected:
                self._bites += self._out.pop(event.target, None) is not None
            elif type(event) is Called:
                self._out.clear()
            elif type(event) is Dealt:
                self._out.clear()
                self._snubbed = False
        if self._out and view.clock - min(self._out.values()) > _BITE_COMES_WITHIN:
            self._out.clear()
            self._snubs += 1
            self._snubbed = True

    def _biting(self, view: Observation) -> bool:
        """Whether the next tell is likely to be suspected at once."""
        jumpy = self._bites > _JUMPY * (self._bites + self._snubs)
        return jumpy and not self._snubbed and opposed(view)

    def bluff(self, view: Observation, rng: Random, chance: float = _BLUFF_CHANCE) -> Fire | None:
        """A false tell, if it is time for one."""
        left, length = view.tells_left[view.seat], len(view.sign)
        if self._biting(view):
            wanted = left > 2 * length and view.seat not in self._out
        else:
            wanted = left > _RESERVE * length and rng.random() < chance and opposed(view)
        return self._signer.decoy(view, rng) if wanted and not self._signer.sign(view) else None
