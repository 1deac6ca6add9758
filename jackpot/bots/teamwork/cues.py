"""Agreeing when to sign, through sign changes.

A new sign of one tell is a message, since partners see who chose it and which it is. One tell means
*fire now*, and one nothing. Each of the others means *I have a four, and want cover*, and says how
much that four looks like one. The team's key shifts the meanings after each change.
"""

from math import inf
from typing import NamedTuple

from jackpot import Called, Dealt, Event, Observation, Passed, SetSign, SignChanged, Suspected, Tell
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals

_CUE, _NOTHING, _FIRST_REQUEST = range(3)
_CUE_LASTS = 3 * SLOT  # Seconds in which to fire. A pass may take one of the wakes in them.


class Request(NamedTuple):
    """A seat's wish for cover."""

    seat: int
    look: float


class Cue(NamedTuple):
    """A seat's word to fire now."""

    seat: int
    at: float
    requested: bool


class Cues:
    """Reads the team's requests and cues, and words this seat's."""

    def __init__(self, view: Observation, signals: PassSignals) -> None:
        self.request: Request | None = None
        """The request that is waiting for a cue."""
        self.laps_waited = 0.0
        """How long it has waited."""
        self._cue: Cue | None = None  # The last, until a call or another change ends it.
        self._signals, self._tells, self._players = signals, view.tells, view.rules.players
        self._changed_at = -inf
        self._steps = len(view.tells) - _FIRST_REQUEST  # How many looks a request can tell apart.

    def hear(self, event: Event) -> None:
        """Take in the next event, after the signals have."""
        if type(event) is Passed:
            self.laps_waited += 1 / self._players
        elif type(event) is SignChanged:
            if event.sign and event.seat is not None:
                self._cue = None
                if len(event.sign) == 1 and self._signals.greeted:
                    self._read(event.seat, self._number(event.sign[0]), event.at)
                self._changed_at = event.at
        elif type(event) is Suspected:
            if self.request and self.request.seat == event.target:
                self.request = None
        elif type(event) is Called:
            self._cue = None
        elif type(event) is Dealt:
            self.request = self._cue = None

    def open_cue(self, at: float) -> Cue | None:
        """The cue that a tell at a given time answers."""
        return self._cue if self._cue and at - self._cue.at < _CUE_LASTS else None

    def ask(self, view: Observation, look: float) -> SetSign | None:
        """A request, if that leaves a change for the cue."""
        step = min(int(look**0.5 * self._steps), self._steps - 1)
        return self._say(view, _FIRST_REQUEST + step, changes=2) if self._steps else None

    def give(self, view: Observation) -> SetSign | None:
        """A cue, if the team has a change left."""
        return self._say(view, _CUE, changes=1)

    def new_sign(self, view: Observation) -> SetSign | None:
        """A change that says nothing."""
        return self._say(view, _NOTHING, changes=1)

    def explain(self, change: SetSign) -> str:
        """What a change that this seat is about to make will say."""
        number = self._number(change.sign[0])
        if number == _CUE:
            return "This sign is a cue: a four signs now, and partners cover it."
        if number == _NOTHING:
            return "A fresh sign of one tell, since the last was long or was given away."
        return "This sign asks for cover from a partner whose hand looks more like a four."

    def _say(self, view: Observation, number: int, *, changes: int) -> SetSign | None:
        left = view.sign_changes_left
        if not view.may_set_sign or (left and left[view.team] < changes):
            return None
        return SetSign(view.seat, [self._tells[(number + self._shift()) % len(self._tells)]])

    def _read(self, seat: int, number: int, at: float) -> None:
        if number == _CUE:
            self.request, self._cue = None, Cue(seat=seat, at=at, requested=bool(self.request))
        elif number != _NOTHING:
            look = ((number - _FIRST_REQUEST + 0.5) / self._steps) ** 2
            self.request, self.laps_waited = Request(seat=seat, look=look), 0

    def _number(self, tell: Tell) -> int:
        return (self._tells.index(tell) - self._shift()) % len(self._tells)

    def _shift(self) -> int:
        return int(self._signals.secret("shift", self._changed_at) * len(self._tells))
