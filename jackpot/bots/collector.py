"""The plain way to play."""

from collections.abc import Sequence
from random import Random

from jackpot.bot import Bot
from jackpot.bots.moves import plain_pass
from jackpot.bots.signing.signer import Signer
from jackpot.engine.passing import four_in
from jackpot.model.actions import PlayerAction
from jackpot.model.cards import Card
from jackpot.model.events import Event
from jackpot.views.view import Observation


class Collector(Bot):
    """Collects its longest suit, signs when it has a four, and calls for a partner who signs.

    It never bluffs or suspects, so every tell that it fires gives it away.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = Signer()
        self._idle_hand: tuple[Card, ...] = ()  # No four, and no fifth card to pass.

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        if view.tell_log:
            self._signer.update(view, news)
            if view.signed and not view.beat and (call := self._signer.call(view)):
                return call
        if view.hand is self._idle_hand or view.beat:  # Most wakes end here.
            return None
        if four_in(view.hand):
            return self._signer.sign(view) or plain_pass(view, self._rng)
        if view.holder == view.seat:
            return plain_pass(view, self._rng)
        self._idle_hand = view.hand
        return None
