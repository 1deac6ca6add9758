"""Getting a call through."""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot.bot import Wait
from jackpot.bots.bluffing import bluff, can_spare_a_wake, cover, last_tell_at, opposed
from jackpot.bots.crew import Crew
from jackpot.bots.signer import Signer
from jackpot.model.actions import Call, Fire, SetSign
from jackpot.model.events import Called, CallCancelled, Dealt, Event, Fired, Suspected
from jackpot.model.seats import opponents, partners
from jackpot.views.view import Observation

_CUE_LASTS = 2.5
_SIT = 0.3
_LATE = 0.5
_WAIT_FOR_ALL = 1.0
_FALSE_CUE = 0.0
_JUMPY = 0.4
_BAIT_WAIT = 5.0
_BLUFF = True
_PASS_FIRST = True


class Timing:
    def __init__(self, rng: Random, signer: Signer, crew: Crew) -> None:
        self._rng, self._signer, self._crew = rng, signer, crew
        self._four_since: float | None = None
        self._sit = 0.0
        self._late = False
        self._tells, self._bites = 2.0, 0.0
        self._bait: dict[int, float] = {}
        self._ignored = False
        self._in_beat = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        for event in news:
            if type(event) is Fired:
                if event.seat % 2 == view.seat % 2 and not self._ignored:
                    self._bait.setdefault(event.seat, event.at)
            elif type(event) is Suspected:
                if event.target == view.seat:
                    self._four_since = None
                if self._bait.pop(event.target, None) is not None:
                    self._tells += 1
                    self._bites += 1
            elif type(event) is Called:
                self._bait.clear()
            elif type(event) is Dealt:
                self._bait.clear()
                self._ignored, self._four_since = False, None
        if self._bait and view.clock - min(self._bait.values()) > 2:
            self._bait.clear()
            self._tells += 1
            self._ignored = True

    def _baiting(self, view: Observation) -> bool:
        return not self._ignored and self._bites / self._tells > _JUMPY and opposed(view)

    def call(self, view: Observation) -> Call | Fire | Wait | None:
        signer, crew = self._signer, self._crew
        call = signer.call(view)
        if call is None or not opposed(view):
            return call
        assert call.target is not None
        until = next(signed.until for signed in view.signed if signed.seat == call.target)
        if not can_spare_a_wake(view, until):
            return call
        signed_at = last_tell_at(view, call.target)
        since = crew.cue_at if signed_at - crew.cue_at < 2 * _CUE_LASTS else signed_at
        quiet = [
            s
            for s in crew.seats
            if view.tells_left[s] > len(view.sign) and last_tell_at(view, s) < since
        ]
        if last_tell_at(view, view.seat) < since and (
            fire := signer.sign(view) or signer.decoy(view, self._rng)
        ):
            return fire
        if quiet and view.clock < signed_at + _WAIT_FOR_ALL:
            return Wait(0)
        return call

    def sign(self, view: Observation) -> Fire | SetSign | Wait | None:
        signer, crew, rng = self._signer, self._crew, self._rng
        fire = signer.sign(view)
        cued = view.clock - crew.cue_at < _CUE_LASTS and last_tell_at(view, view.seat) < crew.cue_at
        if fire is None:
            self._four_since = None
            return signer.decoy(view, rng) if cued else None
        if not opposed(view) or view.seat in signer.busy(view):
            return fire
        if self._four_since is None:
            self._four_since = view.clock
            self._sit = rng.uniform(0, _SIT * view.rules.players)
            self._late = rng.random() < _LATE
        if cued:
            answered = any(
                last_tell_at(view, s) >= crew.cue_at
                for s in partners(view.seat, view.rules.players)
            )
            if (
                crew.cued_by == view.seat
                and self._late
                and not answered
                and view.clock - crew.cue_at < 1.3
            ):
                return Wait(0)
            return fire
        waited = view.clock - self._four_since
        if (
            (_PASS_FIRST and view.holder == view.seat)
            or waited < self._sit
            or (self._baiting(view) and waited < _BAIT_WAIT)
        ):
            return Wait(0)
        helpers = [s for s in crew.seats if s != view.seat and view.tells_left[s] > len(view.sign)]
        if helpers and crew.cued_by != view.seat or helpers and crew.cue_at < self._four_since:
            return crew.cue(view) or fire
        return fire

    def bluff(self, view: Observation) -> Fire | SetSign | None:
        signer, rng = self._signer, self._rng
        if self._four_since is not None:
            return None
        if self._baiting(view) and view.tells_left[view.seat] > 2 and view.seat not in self._bait:
            return signer.decoy(view, rng)
        if (
            rng.random() < _FALSE_CUE / view.rules.players
            and view.tells_left[view.seat] > 4
            and view.clock - self._crew.cue_at > 4
        ):
            return self._crew.cue(view)
        return bluff(view, signer, rng) if _BLUFF else None
