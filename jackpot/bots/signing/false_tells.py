"""False tells, which use up the suspects of a side that is quick to suspect."""

from collections.abc import Sequence
from random import Random

from jackpot import (
    Called,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    Passed,
    RoundEnded,
    Suspected,
    team_of,
)
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.signer import Signer

_SUSPECT_COMES_WITHIN = 2.5
_QUICK_TO_SUSPECT = 0.55  # The share of this team's tells that must have drawn a suspect.
_SIGNS_IN_RESERVE = 4
_BLUFF_CHANCE = 0.04


def can_spare_a_tell(view: Observation) -> bool:
    """Whether a bluff would leave this seat enough tells to sign twice."""
    return view.tells_left[view.seat] > 2 * len(view.sign)


class FalseTells:
    """Fires false tells: now and then as a rule, and one after another while they draw suspects."""

    def __init__(self, signer: Signer) -> None:
        self._signer = signer
        self._open: dict[int, float] = {}  # This team's tells that may yet draw a suspect.
        self._suspected, self._ignored = 0, 1
        self._ignored_this_round = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                continue
            if self._open:
                self._expire(event.at)
            if type(event) is Fired:
                if not self._ignored_this_round and team_of(event.seat) is view.team:
                    self._open.setdefault(event.seat, event.at)
            elif type(event) is Suspected:
                self._suspected += self._open.pop(event.target, None) is not None
            elif type(event) is Called or type(event) is RoundEnded:
                self._open.clear()
            elif type(event) is Dealt:
                self._ignored_this_round = False

    def _expire(self, now: float) -> None:
        if now - min(self._open.values()) > _SUSPECT_COMES_WITHIN:
            self._open.clear()
            self._ignored += 1
            self._ignored_this_round = True

    def bluff(self, view: Observation, rng: Random, chance: float = _BLUFF_CHANCE) -> Fire | None:
        """A false tell, if it is time for one."""
        if self._open:  # The next event cannot be earlier, so it would find the same.
            self._expire(view.clock)
        left, length = view.tells_left[view.seat], len(view.sign)
        quick = self._suspected > _QUICK_TO_SUSPECT * (self._suspected + self._ignored)
        if quick and not self._ignored_this_round and opposed(view):  # It should draw a suspect.
            wanted = can_spare_a_tell(view) and view.seat not in self._open
        else:
            wanted = left > _SIGNS_IN_RESERVE * length and rng.random() < chance and opposed(view)
        return self._signer.decoy(view, rng) if wanted and not self._signer.sign(view) else None
