"""The first bot that learns."""

from collections.abc import Sequence
from random import Random

from jackpot.bot import Bot, Wait
from jackpot.bots.moves import likeliest, plain_pass
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import cover
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.views.view import Observation


class Reader(Bot):
    """Plays as `Bluffer` does, but learns the other side's signs and timing to aim its suspect.

    It knows that it can be read too. So it sits on a four for a moment, cues its team to fire all
    at once, and replaces a sign that a call has given away.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = signer = Signer()
        self._reader = TellReader()
        self._false_tells = FalseTells(signer)
        self._crew = SignChanges(signer)
        self._volley = CuedSigning(signer, self._crew)

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer, crew, volley, rng = self._signer, self._crew, self._volley, self._rng
        for part in signer, crew, self._false_tells, self._reader:
            part.update(view, news)
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or volley.answer(view, rng)
            or crew.withdraw(view)
            or crew.new_sign(view, rng)
            or plain_pass(view, rng)
            or volley.start(view, rng)
            or crew.hello(view)
            or self._false_tells.bluff(view, rng)
        )
