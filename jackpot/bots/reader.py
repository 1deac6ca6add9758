"""The first bot that learns."""

from collections.abc import Sequence
from random import Random

from jackpot.bots.bluffing import bluff, cover
from jackpot.bots.crew import Crew
from jackpot.bots.moves import likeliest, plain_pass
from jackpot.bots.signer import Signer
from jackpot.bots.tell_reader import TellReader
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.views.view import Observation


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

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer, crew, rng = self._signer, self._crew, self._rng
        for aid in signer, crew, self._reader:
            aid.update(view, news)
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or crew.new_sign(view, rng)
            or plain_pass(view, rng)
            or signer.sign(view)
            or crew.hello(view)
            or bluff(view, signer, rng)
        )
