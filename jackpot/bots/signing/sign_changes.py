"""Using sign changes without tripping up a person."""

from collections.abc import Sequence
from random import Random

from jackpot.bots.signing.signer import Signer
from jackpot.model.actions import SetSign
from jackpot.model.events import CallCancelled, Called, Dealt, Event, Fired, SignChanged
from jackpot.model.seats import partners
from jackpot.model.tells import Tell
from jackpot.views.view import Observation


class SignChanges:
    """The partners who watch the sign closely, and what can be done with them.

    Setting the same sign again leaves a person nothing to relearn, and the other side cannot see
    who did it. A bot's first time in a round says hello, and any later time is a *cue*. The sign
    itself is replaced only once a call has given it away, and if the whole team has said hello.
    """

    def __init__(self, signer: Signer) -> None:
        self.seats: set[int] = set()
        """Those who have said hello in this round, this seat included."""
        self._signer = signer
        self._sign: tuple[Tell, ...] | None = None
        self._cued = False
        self._given_away = False
        self._alone = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        for event in news:
            if type(event) is SignChanged:
                if event.seat is not None:
                    self._changed(event.seat, event.sign)
            elif type(event) is Called or (type(event) is Fired and event.seat == view.seat):
                self._cued = False
            elif type(event) is CallCancelled:
                self._given_away |= event.team is view.team
            elif type(event) is Dealt:
                if self.seats:
                    self._alone = self.seats == {view.seat}
                self.seats, self._sign = set(), event.signs[view.team]
                self._cued = self._given_away = False
        self._sign = view.sign

    def _changed(self, seat: int, sign: tuple[Tell, ...] | None) -> None:
        if self._sign not in (None, sign):
            self._given_away = False
        elif seat in self.seats:
            self._cued = len(self.seats) > 1
        else:
            self.seats.add(seat)
        self._sign = sign

    def take_cue(self) -> bool:
        """Whether a cue is waiting for this seat's tell. Each is reported once."""
        cued, self._cued = self._cued, False
        return cued

    def hello(self, view: Observation) -> SetSign | None:
        """Say hello, unless it went unanswered before and nobody else has spoken since."""
        if view.seat in self.seats or (self._alone and not self.seats):
            return None
        return self._set(view, view.sign)

    def cue(self, view: Observation) -> SetSign | None:
        """A cue, if any partner would answer it and has a tell to spare."""
        others = self.seats - {view.seat}
        if not any(view.tells_left[seat] for seat in others):
            return None
        return self._set(view, view.sign)

    def withdraw(self, view: Observation) -> SetSign | None:
        """With no crew, wipe this seat's sign once it is stale, so that nobody calls for it."""
        live = any(s.seat == view.seat and view.clock <= s.until for s in view.signed)
        return self._set(view, view.sign) if live and self.seats <= {view.seat} else None

    def new_sign(self, view: Observation, rng: Random) -> SetSign | None:
        """A fresh sign, in place of one that the other side has seen called."""
        if not (self._given_away and self.seats >= {*partners(view.seat, view.rules.players)}):
            return None
        used = [fired.tell for fired in view.tell_log]
        others = [tell for tell in view.tells if (tell,) != view.sign]
        return self._set(view, [min(others, key=lambda tell: used.count(tell) + rng.random())])

    def _set(self, view: Observation, sign: Sequence[Tell]) -> SetSign | None:
        """The change, unless it would undo a partner's sign, even a stale one of a person's."""
        signed = {signed.seat for signed in view.signed if view.clock <= signed.until}
        if not view.may_set_sign or signed - self.seats - {view.seat} or self._signer.busy(view):
            return None
        return SetSign(view.seat, sign)
