"""Using sign changes without tripping up a person."""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot.bots.signer import Signer
from jackpot.model.actions import SetSign
from jackpot.model.events import CallCancelled, Dealt, Event, SignChanged
from jackpot.model.seats import partners
from jackpot.model.tells import Tell
from jackpot.views.view import Observation


class Crew:
    """The partners who watch the sign closely, and what can be done with them.

    Setting the same sign again leaves a person nothing to relearn, and the other side cannot see
    who did it. A bot does so once to say hello, and any later time is a *cue*. The sign itself is
    replaced only when a call has given it away, and only if the whole team has said hello.
    """

    def __init__(self, signer: Signer) -> None:
        self.seats: set[int] = set()
        """Those who have said hello, this seat included."""
        self.cue_at = -inf
        """When this round's latest cue was given."""
        self.cued_by: int | None = None
        self._signer = signer
        self._sign: tuple[Tell, ...] | None = None
        self._given_away = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        for event in news:
            if type(event) is SignChanged:
                if event.seat is not None:
                    self._changed(event.at, event.seat, event.sign)
            elif type(event) is CallCancelled:
                self._given_away |= event.team is view.team
            elif type(event) is Dealt:
                self._sign, self._given_away = event.signs[view.team], False
                self.cue_at, self.cued_by = -inf, None
        self._sign = view.sign

    def _changed(self, at: float, seat: int, sign: tuple[Tell, ...] | None) -> None:
        if self._sign not in (None, sign):
            self._given_away = False
        elif seat in self.seats:
            self.cue_at, self.cued_by = at, seat
        else:
            self.seats.add(seat)
        self._sign = sign

    def hello(self, view: Observation) -> SetSign | None:
        return None if view.seat in self.seats else self.cue(view)

    def cue(self, view: Observation) -> SetSign | None:
        return SetSign(view.seat, view.sign) if self._may_touch(view) else None

    def new_sign(self, view: Observation, rng: Random) -> SetSign | None:
        """A fresh sign, in place of one that the other side has seen called."""
        if not self._given_away or not self._may_touch(view):
            return None
        if not self.seats.issuperset(partners(view.seat, view.rules.players)):
            return None
        used = [fired.tell for fired in view.tell_log]
        others = [tell for tell in view.tells if (tell,) != view.sign]
        return SetSign(view.seat, [min(others, key=lambda tell: used.count(tell) + rng.random())])

    def _may_touch(self, view: Observation) -> bool:
        return view.may_set_sign and not self._signer.busy(view)
