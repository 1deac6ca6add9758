"""The signing routine."""

from collections.abc import Sequence
from random import Random
from typing import final

import attrs

from jackpot import (
    Call,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    Signed,
    Suspected,
    partners,
    signed_in_time,
    tells_to_sign,
)
from jackpot.bots.legal import call_for, fire_of
from jackpot.bots.speedups import has_four


@final
class Signer:
    """Signs, calls and fires false tells without misfiring, whatever the sign's length.

    Call `update` on every wake. `sign`, `call` and `decoy` each give a legal action or ``None``,
    and change nothing, so they chain with ``or``.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=(["cap", "yawn"], ["sip"]))
    >>> signer, view = Signer(), jp.observe(state, 0)
    >>> signer.update(view, jp.news(state, 0))
    >>> signer.call(view) or signer.sign(view)
    Fire(seat=0, tell=<Tell.CAP: 'cap'>)
    """

    def __init__(self) -> None:
        # Who has not fired since their hand was shown. Showing left them no four to sign for.
        self._shown: set[int] = set()

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`."""
        if not view.tell_log:  # No sign has begun in this round, so none can be stale.
            self._shown.clear()
            return
        for event in news:
            if type(event) is Fired:
                self._shown.discard(event.seat)
            elif type(event) is Suspected:
                self._shown.add(event.target)
            elif type(event) is Dealt:
                self._shown.clear()

    def ready(self, view: Observation) -> tuple[Signed, ...]:
        """Those of ``view.signed`` who are safe to call for, this seat included.

        That leaves out a sign that is late, and a stale one: its player was caught, or shown to
        have no four, and has not fired since.
        """
        in_time, shown = signed_in_time(view), self._shown
        return tuple(each for each in in_time if each.seat not in shown) if shown else in_time

    def busy(self, view: Observation) -> tuple[int, ...]:
        """The seats of this team that are `ready` or part of the way through the sign.

        Setting the sign, even to the same one, would undo their work.
        """
        ready = [signed.seat for signed in self.ready(view)]
        team = sorted((view.seat, *partners(view.seat, view.rules.players)))
        return tuple(seat for seat in team if seat in ready or self._progress(view, seat))

    def call(self, view: Observation) -> Call | None:
        """A call for the partner who has been `ready` the longest."""
        if not view.signed:
            return None
        ready = [(each.until, each.seat) for each in self.ready(view) if each.seat != view.seat]
        return call_for(view, min(ready)[1]) if ready else None

    def sign(self, view: Observation) -> Fire | None:
        """The sign's next tell, if this seat has a four, is not `ready` yet, and can finish."""
        if not has_four(view.hand):
            return None
        if view.signed and any(signed.seat == view.seat for signed in self.ready(view)):
            return None
        rest = view.sign[self._progress(view, view.seat) :]
        if len(rest) > view.tells_left[view.seat]:
            return None
        return fire_of(view, rest[0])

    def decoy(self, view: Observation, rng: Random, *, reserve: bool = True) -> Fire | None:
        """A false tell, unless it would spoil this seat's sign.

        It is never part of the sign, so it misleads no partner. It is one that the team has fired
        least, since a tell that once brought no call is known to be false.

        :param reserve: Keep enough tells to sign with later.
        """
        if reserve and view.tells_left[view.seat] <= len(view.sign):
            return None
        if view.seat in self.busy(view):
            return None
        mates = partners(view.seat, view.rules.players)
        used = [f.tell for f in view.tell_log if f.seat == view.seat or f.seat in mates]
        tells = [tell for tell in view.tells if tell not in view.sign]
        if not tells:
            return None
        return fire_of(view, min(tells, key=lambda tell: used.count(tell) + rng.random()))

    def _progress(self, view: Observation, seat: int) -> int:
        """How many tells of an unfinished sign this seat has behind it."""
        if len(view.sign) < 2 or seat in self._shown:
            return 0
        theirs = attrs.evolve(view, seat=seat, signed=())
        return len(view.sign) - len(tells_to_sign(theirs))
