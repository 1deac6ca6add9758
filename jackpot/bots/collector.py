"""The plain way to play."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from jackpot import Bot, CallCancelled, Event, Fired, Observation, Passed, PlayerAction, SignChanged
from jackpot.bots.counting.passing import plain_pass
from jackpot.bots.signing.signer import Signer
from jackpot.bots.speedups import has_four


class Collector(Bot):
    """Collects its longest suit, signs when it has a four, and calls for a partner who signs.

    It never bluffs or suspects, so every tell that it fires gives it away.
    """

    wake_on: ClassVar = {Passed: "me", Fired: "us", SignChanged: "us", CallCancelled: "anyone"}

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = Signer()

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        if view.tell_log:  # Until the round's first tell, there is no sign to follow.
            self._signer.update(view, news)
            if view.signed and not view.beat and (call := self._signer.call(view)):
                return call
        if view.beat:
            return None
        if has_four(view.hand):
            return self._signer.sign(view) or plain_pass(view, self._rng)
        return plain_pass(view, self._rng) if view.holder == view.seat else None
