"""What there is to notice about the other side's tells."""

from math import inf

import attrs

from jackpot.bots.reading.logistic import Features
from jackpot.model.events import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    Event,
    Fired,
    Passed,
    SignChanged,
    Suspected,
)
from jackpot.model.seats import team_of
from jackpot.model.tells import Tell

_PAUSE = 2.0
"""Tells with fewer seconds than this between them are one *flurry*. A sign change starts one."""
_CALL_COMES_WITHIN = 4.0


@attrs.frozen
class _Gesture:
    """A seat's latest tell, and what stood out when it was fired."""

    at: float
    tell: Tell
    flurry: int
    marks: tuple[str, ...]


class TellFeatures:
    """Notes one team's tells and timing, and gives the clues about any of its seats."""

    def __init__(self, seats: tuple[int, ...], window: float) -> None:
        self._seats, self._team, self._window = seats, team_of(seats[0]), window
        self._old_signs: list[Tell] = []
        self._at_call: dict[int, _Gesture] = {}
        self._new_round(None)

    def _new_round(self, holder: int | None) -> None:
        self._sign: Tell | None = None
        self._burned: Tell | None = None
        self._holder, self._passes = holder, 0
        self._latest: dict[int, _Gesture] = {}
        self._unanswered: dict[Tell, float] = {}  # When each tell was first fired, to no call.
        self._receivers: list[int] = []  # This team's seats, the latest to get a card first.
        self._flurry, self._flurry_at, self._flurry_size = 0, -inf, 0
        self._flurry_receivers: list[int] = []
        self._flurry_holder: int | None = None
        self._changed_at = self._caught_at = -inf
        self._cleared: set[int] = set()  # Who has been suspected since the flurry began,
        self._explained = False  # and whether one of them was caught.

    def hear(self, event: Event) -> None:
        if type(event) is Passed:
            self._holder = event.to
            self._passes += 1
            if event.to in self._seats:
                self._receivers = [event.to, *self._receivers[:1]]
        elif type(event) is Fired:
            if event.seat in self._seats:
                self._fired(event)
        elif type(event) is Suspected:
            if event.target in self._seats:
                self._shown(event)
        elif type(event) is SignChanged:
            if event.team is self._team:  # S5: earlier tells no longer count.
                self._new_flurry(event.at)
                self._changed_at, self._sign = event.at, None
                self._latest, self._unanswered = {}, {}
        elif type(event) is Called:
            self._at_call = self._latest.copy()
        elif type(event) is CallCancelled or type(event) is CallSettled:
            if gesture := self._at_call.get(event.target):
                self._sign = self._burned = gesture.tell
                self._unanswered.pop(gesture.tell, None)
                self._flurry_at = -inf
        elif type(event) is Dealt:
            if self._burned:
                self._old_signs = [self._burned, *self._old_signs[:2]]
            self._new_round(event.dealer)

    def _shown(self, event: Suspected) -> None:
        gesture = self._latest.pop(event.target, None)
        self._cleared.add(event.target)
        if event.caught:
            self._explained, self._caught_at = True, event.at
            if gesture:
                self._unanswered.pop(gesture.tell, None)

    def _new_flurry(self, at: float) -> None:
        self._flurry, self._flurry_at, self._flurry_size = self._flurry + 1, at, 0
        self._flurry_receivers, self._flurry_holder = self._receivers, self._holder
        self._cleared, self._explained = set(), False

    def _fired(self, event: Fired) -> None:
        moved_on = self._explained and event.at - self._caught_at > _PAUSE / 2
        if moved_on or event.at - self._flurry_at > _PAUSE:
            self._new_flurry(event.at)
        self._flurry_at, self._flurry_size = event.at, self._flurry_size + 1
        seat, earlier = event.seat, self._latest.get(event.seat)
        first_fired = self._unanswered.setdefault(event.tell, event.at)
        cued = event.at - self._changed_at < 2 * _PAUSE
        marks = {
            "first after a change" if cued else "first": self._flurry_size == 1,
            "second": self._flurry_size == 2,
            "as holder": seat == self._holder,
            "as holder, unprompted": seat == self._holder and not cued,
            "after its pass": seat != self._holder and seat in self._receivers[:1],
            "after a change": cued,
            "twice": earlier is not None and event.at - earlier.at < _PAUSE,
            "brought no call before": event.at - first_fired > _CALL_COMES_WITHIN,
            "their sign": event.tell is self._sign,
            "not their sign": self._sign not in (None, event.tell),
            "their sign before a change": not self._sign and event.tell is self._burned,
            "their sign in another round": event.tell in self._old_signs,
        }
        noted = tuple(mark for mark, applies in marks.items() if applies)
        self._latest[seat] = _Gesture(event.at, event.tell, self._flurry, noted)

    def alarmed(self, now: float) -> bool:
        """Whether a call may be on its way. A change alone is free, so it proves nothing."""
        return now - self._flurry_at < _PAUSE and not self._explained and self._flurry_size > 0

    def clues(self, seat: int, now: float) -> Features:
        gesture = self._latest.get(seat)
        if gesture is None or now - gesture.at > self._window:
            if now - self._changed_at > _PAUSE or seat in self._cleared or not self.alarmed(now):
                return {"silent": 1}
            return {"silent": 1, "yet to fire": 1, **self._in_flurry(seat)}
        age = now - gesture.at
        if gesture.flurry != self._flurry or age > _CALL_COMES_WITHIN:
            old = [mark for mark in gesture.marks if "sign" in mark]
            return dict.fromkeys(["long ago", *old], 1)
        others = [other for other in self._latest.values() if other is not gesture]
        clues = self._in_flurry(seat) | dict.fromkeys(("fired", *gesture.marks), 1.0)
        clues["another was caught"] = self._explained
        clues["last"] = all(other.at <= gesture.at for other in others)
        clues["alone"] = self._flurry_size == 1
        clues["echoed"] = any(other.tell is gesture.tell for other in others)
        clues["age"] = age / _PAUSE
        return clues

    def _in_flurry(self, seat: int) -> Features:
        return {
            "held as the flurry began": seat == self._flurry_holder,
            "received just before the flurry": seat in self._flurry_receivers[:1],
            "received a while before the flurry": seat in self._flurry_receivers[1:],
            "few left to choose from": 1 / max(1, len(self._seats) - len(self._cleared)),
            "early in the round": self._passes < 2 * len(self._seats),
        }
