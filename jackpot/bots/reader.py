"""The first bot that learns."""

from collections.abc import Sequence
from random import Random

from jackpot.bots.bait import Bait
from jackpot.bots.bluffing import cover, last_tell_at
from jackpot.bots.crew import Crew
from jackpot.bots.moves import likeliest, plain_pass
from jackpot.bots.signer import Signer
from jackpot.bots.tell_reader import TellReader
from jackpot.model.actions import Fire, PlayerAction
from jackpot.bot import Wait
from jackpot.model.seats import partners
from jackpot.model.events import Event
from jackpot.views.view import Observation


_SIT = 8
_BLUFF = 0.06


class Reader:
    """Plays as `Bluffer` does, but learns the other side's signs and timing to aim its suspect.

    It knows that it can be read too. So it passes before it signs, and a team of its kind replaces
    a sign that a call has given away.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = Signer()
        self._reader = TellReader()
        self._crew = Crew(self._signer)
        self._bait = Bait(self._signer)
        self._sign_by: float | None = None

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer, crew, rng = self._signer, self._crew, self._rng
        for aid in signer, crew, self._bait, self._reader:
            aid.update(view, news)
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or crew.new_sign(view, rng)
            or plain_pass(view, rng)
            or self._sign(view)
            or crew.hello(view)
            or self._bait.bluff(view, rng, _BLUFF)
        )

    def _sign(self, view: Observation) -> Fire | Wait | None:
        fire = self._signer.sign(view)
        if fire is None:
            self._sign_by = None
            return None
        if self._sign_by is None:
            self._sign_by = view.clock + self._rng.uniform(0, _SIT)
        latest = max(last_tell_at(view, seat) for seat in partners(view.seat, view.rules.players))
        if view.clock >= self._sign_by or view.clock - latest < 1.5:
            return fire
        return Wait(self._sign_by - view.clock)
