"""What there is to notice about the other side's tells, as features for a model to weigh."""

from itertools import compress
from math import inf
from typing import NamedTuple

from jackpot import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    Event,
    Fired,
    Passed,
    Rules,
    SignChanged,
    Suspected,
    Tell,
    team_of,
)
from jackpot.bots.reading.suspecting import is_recent

_PAUSE = 2.0
"""Tells with fewer seconds than this between them are one *burst*. A sign change starts one."""
_CALL_COMES_WITHIN = 4.0
_SHORTEST_REACTION = 0.3


class _LatestTell(NamedTuple):
    """A seat's latest tell, and what stood out when it was fired."""

    at: float
    tell: Tell
    burst: int
    marks: list[str]


class TellFeatures:
    """Notes one team's tells and timing, and gives the features of any of its seats."""

    def __init__(self, seats: tuple[int, ...], rules: Rules) -> None:
        self._seats, self._team, self._rules = seats, team_of(seats[0]), rules
        self._old_signs: list[Tell] = []
        self._at_call: dict[int, _LatestTell] = {}
        self._acted_at: dict[int, float] = {}
        self._new_round(None)

    def _new_round(self, holder: int | None) -> None:
        self._sign: Tell | None = None  # The last tell of their sign, as far as is known.
        self._exposed: Tell | None = None  # The same, but kept when they change the sign.
        self._holder, self._passes = holder, 0
        self._got_a_card = dict.fromkeys(self._seats, 0)  # The count of passes at the time.
        self._latest: dict[int, _LatestTell] = {}
        self._unanswered: dict[Tell, float] = {}  # When each tell was first fired, to no call.
        # The last of this team to get a card, and the one before.
        self._receivers: tuple[int | None, int | None] = None, None
        self._burst, self._burst_at, self._burst_size = 0, -inf, 0
        self._burst_receivers: tuple[int | None, int | None] = None, None
        self._burst_holder: int | None = None
        self._changed_at = self._caught_at = -inf
        self._cleared: set[int] = set()  # Who has been suspected since the burst began,
        self._explained = False  # and whether one of them was caught.

    def passed(self, event: Passed) -> None:
        """Take in a pass, which is most of the news."""
        self._holder = to = event.to
        self._passes += 1
        if to in self._seats:
            self._got_a_card[to] = self._passes
            self._receivers = to, self._receivers[0]
        else:
            self._acted_at[event.seat] = event.at

    def hear(self, event: Event) -> None:
        """Take in any other event."""
        if type(event) is Fired:
            if event.seat in self._seats:
                self._acted_at[event.seat] = event.at
                self._fired(event)
        elif type(event) is Suspected:
            self._acted_at[event.seat] = event.at
            if event.target in self._seats:
                self._shown(event)
        elif type(event) is SignChanged:
            if event.team is self._team:  # Tells from before a change no longer count (S5).
                self._new_burst(event.at)
                self._changed_at, self._sign = event.at, None
                self._latest, self._unanswered = {}, {}
        elif type(event) is Called:
            self._at_call = self._latest.copy()
        elif type(event) is CallCancelled or type(event) is CallSettled:
            if latest := self._at_call.get(event.target):
                self._sign = self._exposed = latest.tell
                self._unanswered.pop(latest.tell, None)
                self._burst_at = -inf
        elif type(event) is Dealt:
            if self._exposed:
                self._old_signs = [self._exposed, *self._old_signs[:2]]
            self._new_round(event.dealer)

    def _shown(self, event: Suspected) -> None:
        latest = self._latest.pop(event.target, None)
        self._cleared.add(event.target)
        self._got_a_card[event.target] = self._passes
        if event.caught:
            self._explained, self._caught_at = True, event.at
            if latest:
                self._unanswered.pop(latest.tell, None)

    def _new_burst(self, at: float) -> None:
        self._burst, self._burst_at, self._burst_size = self._burst + 1, at, 0
        self._burst_receivers, self._burst_holder = self._receivers, self._holder
        self._cleared, self._explained = set(), False

    def _fired(self, event: Fired) -> None:
        moved_on = self._explained and event.at - self._caught_at > _PAUSE / 2
        if moved_on or event.at - self._burst_at > _PAUSE:
            self._new_burst(event.at)
        self._burst_at, self._burst_size = event.at, self._burst_size + 1
        seat, earlier = event.seat, self._latest.get(event.seat)
        first_fired = self._unanswered.setdefault(event.tell, event.at)
        cued = event.at - self._changed_at < 2 * _PAUSE
        marks = {
            "first after a change" if cued else "first": self._burst_size == 1,
            "second": self._burst_size == 2,
            "as holder": seat == self._holder,
            "as holder, unprompted": seat == self._holder and not cued,
            "after its pass": seat != self._holder and seat == self._receivers[0],
            "after a change": cued,
            "twice": earlier is not None and event.at - earlier.at < _PAUSE,
            "brought no call before": event.at - first_fired > _CALL_COMES_WITHIN,
            "their sign": event.tell is self._sign,
            "not their sign": self._sign not in (None, event.tell),
            "their sign before a change": not self._sign and event.tell is self._exposed,
            "their sign in another round": event.tell in self._old_signs,
        }
        applying = list(compress(marks, marks.values()))
        self._latest[seat] = _LatestTell(event.at, event.tell, self._burst, applying)

    def expects_call(self, now: float) -> bool:
        """Whether a call may be on its way. A sign change alone proves nothing."""
        return now - self._burst_at < _PAUSE and not self._explained and self._burst_size > 0

    def features_at_a_call(self, seat: int, at: float) -> dict[str, float]:
        """`features`, and in a team of two, whether the seat acted too lately to have called."""
        found = self.features(seat, at)
        if len(self._seats) == 2 and at - self._acted_at.get(seat, -inf) < _SHORTEST_REACTION:
            found["its only partner called"] = 1.0
        return found

    def features_of_a_four(self, seat: int, now: float) -> dict[str, float]:
        """`features`, and those that bear only on whether the seat still has a four."""
        found = self.features(seat, now)
        found["anyone"] = 1.0
        found["passes since its card"] = min(self._passes - self._got_a_card[seat], 6) / 4
        return found

    def features(self, seat: int, now: float) -> dict[str, float]:
        """What stands out about a seat at this time."""
        found: dict[str, float] = {}
        latest = self._latest.get(seat)
        if latest is None or not is_recent(latest.at, now, self._rules):
            found["silent"] = 1.0
            cued = now - self._changed_at <= _PAUSE and seat not in self._cleared
            if cued and self.expects_call(now):
                found["yet to fire"] = 1.0
                self._add_the_burst(found, seat)
        elif latest.burst != self._burst or now - latest.at > _CALL_COMES_WITHIN:
            found["long ago"] = 1.0
            found |= {mark: 1.0 for mark in latest.marks if "sign" in mark}
        else:
            found["fired"], found["age"] = 1.0, (now - latest.at) / _PAUSE
            found |= dict.fromkeys(latest.marks, 1.0)
            self._add_the_burst(found, seat)
            found["another was caught"], found["alone"] = self._explained, self._burst_size == 1
            found["last"] = True
            for other in self._latest.values():
                if other.at > latest.at:
                    found["last"] = False
                if other.tell is latest.tell and other is not latest:
                    found["echoed"] = True
        return found

    def _add_the_burst(self, found: dict[str, float], seat: int) -> None:
        found["few left to choose from"] = 1 / (len(self._seats) - len(self._cleared) or 1)
        if seat == self._burst_holder:
            found["held as the burst began"] = 1.0
        if seat == self._burst_receivers[0]:
            found["received just before the burst"] = 1.0
        if seat == self._burst_receivers[1]:
            found["received a while before the burst"] = 1.0
        if self._passes < 2 * len(self._seats):
            found["early in the round"] = 1.0
