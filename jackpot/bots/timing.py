"""Getting a call through."""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot.bot import Wait
from jackpot.bots.bluffing import can_spare_a_wake, cover, last_tell_at, opposed
from jackpot.bots.bait import Bait
from jackpot.bots.clues import Notebook
from jackpot.bots.hunch import Hunch
from jackpot.bots.crew import Crew
from jackpot.bots.signer import Signer
from jackpot.model.actions import Call, Fire, SetSign
from jackpot.model.events import Called, CallCancelled, Dealt, Event, Passed, Suspected
from jackpot.model.seats import opponents, partners
from jackpot.views.view import Observation

_CUE_LASTS = 2.5
_SIT = 0.15
_LATE = 0.5
_WAIT_FOR_ALL = 1.0
_FALSE_CUE = 0.15
_JUMPY = 0.4
_BAIT_WAIT = 5.0
_BLUFF = 0.02
_BAIT = True
_HIDE = 0.5
_KEEP = 4
_FALSE_AFTER = 0.5
_MIRROR_RATE = 0.5
_PASS_FIRST = True


class Timing:
    def __init__(self, rng: Random, signer: Signer, crew: Crew) -> None:
        self._rng, self._signer, self._crew = rng, signer, crew
        self._four_since: float | None = None
        self._sit = 0.0
        self._late = False
        self._bait = Bait(signer)
        self._mirror = None
        self._their_eye = Hunch({}, _MIRROR_RATE)
        self._at_call = []
        self._hide = False
        self._receiver = None

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        self._bait.update(view, news)
        if self._mirror is None:
            self._team = (view.seat, *partners(view.seat, view.rules.players))
            self._mirror = Notebook(self._team, view.rules.call_window)
        for event in news:
            if type(event) is Passed:
                if event.to in self._team:
                    self._receiver = event.to
            elif type(event) is Called:
                self._at_call = (
                    [self._mirror.clues(s, event.at) for s in self._team]
                    if event.team is view.team
                    else []
                )
            elif type(event) is Suspected:
                if event.target == view.seat:
                    self._four_since = None
                if self._at_call and event.target in self._team:
                    self._their_eye.learn(self._at_call, self._team.index(event.target))
                    self._at_call = []
            elif type(event) is Dealt:
                self._four_since, self._at_call = None, []
            self._mirror.hear(event)

    def _baiting(self, view: Observation) -> bool:
        return _BAIT and self._bait.biting(view)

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
            eye = self._their_eye.odds
            early = {"first after a change": 1}
            self._late = rng.random() < _LATE * 2 * eye([early, {"last": 1, "second": 1}])[0]
            self._hide = (
                rng.random()
                < _HIDE
                * 2
                * eye(
                    [{"received just before the flurry": 1, "held as the flurry began": 0.5}, {}]
                )[0]
            )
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
        if (fire := self._bait.bluff(view, rng, _BLUFF)) and (_BAIT or not self._bait.biting(view)):
            return fire
        if (
            rng.random() < _FALSE_CUE / view.rules.players
            and view.tells_left[view.seat] > _KEEP
            and view.clock - self._crew.cue_at > 4
            and view.passes >= _FALSE_AFTER * view.rules.players
        ):
            return self._crew.cue(view)
        return None
