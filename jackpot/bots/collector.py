"""The plain way to play."""

from collections.abc import Sequence
from random import Random

from jackpot.bots.moves import plain_pass
from jackpot.bots.signer import Signer
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.views.view import Observation


class Collector:
    """Collects its longest suit, signs when it has a four, and calls for a partner who signs.

    It never bluffs or suspects, so every tell that it fires gives it away.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = Signer()

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer = self._signer
        signer.update(view, news)
        if view.beat:
            return None
        return signer.call(view) or signer.sign(view) or plain_pass(view, self._rng)
