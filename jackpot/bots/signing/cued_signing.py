"""Signing in the middle of a burst of tells from the whole team."""

from random import Random

from jackpot.bot import Wait
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer
from jackpot.model.actions import Fire, SetSign
from jackpot.views.view import Observation

_LONGEST_SIT = 0.5
"""Seconds for each seat at the table, which makes about a lap."""


class CuedSigning:
    """Hides a sign from a side that reads timing.

    Cover comes after the sign, so whoever fired first is the signer. A cue does not show who gave
    it, and after one the team fires in no order. The signer first sits on its four for part of a
    lap, or the cue would point at whoever had just been passed a card.
    """

    def __init__(self, signer: Signer, crew: SignChanges) -> None:
        self._signer = signer
        self._crew = crew
        self._sit_until: float | None = None

    def answer(self, view: Observation, rng: Random) -> Fire | None:
        """One tell for each cue: the sign with a four, and otherwise a false one."""
        if not self._crew.take_cue():
            return None
        return self._signer.sign(view) or self._signer.decoy(view, rng, reserve=False)

    def start(self, view: Observation, rng: Random) -> Fire | SetSign | Wait | None:
        """With a four: sit on it, then give the cue, or just sign if nobody would answer."""
        fire = self._signer.sign(view)
        if fire is None or not opposed(view) or view.seat in self._signer.busy(view):
            self._sit_until = None
            return fire
        if self._sit_until is None:
            self._sit_until = view.clock + rng.uniform(0, _LONGEST_SIT * view.rules.players)
        if view.clock < self._sit_until or view.holder == view.seat:
            return Wait(max(0, self._sit_until - view.clock))
        return self._crew.cue(view) or fire
