"""The top of the ladder."""

from collections.abc import Sequence
from random import Random

from jackpot.bot import Wait
from jackpot.bots.card_tracker import CardTracker
from jackpot.bots.crew import Crew
from jackpot.bots.moves import likeliest
from jackpot.bots.passer import Passer
from jackpot.bots.signer import Signer
from jackpot.bots.tell_reader import TellReader
from jackpot.bots.timing import Timing
from jackpot.model.actions import PlayerAction, Suspect
from jackpot.model.events import Event
from jackpot.views.view import Observation

_WORTH_A_SUSPECT = 0.3
_ALARMED = 0.15
_SCARCE = 0.3


class Expert:
    """Reads as `Reader` does, and also counts cards, starves the next seat and times its sign."""

    def __init__(self, rng: Random) -> None:
        cards, signer = CardTracker(), Signer()
        self._rng = rng
        self._reader = TellReader(cards)
        self._crew = Crew(signer)
        self._passer = Passer(cards)
        self._timing = Timing(rng, signer, self._crew)
        self._parts = (signer, self._crew, self._reader, self._passer, self._timing)

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        for part in self._parts:
            part.update(view, news)
        crew, timing, rng = self._crew, self._timing, self._rng
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        plan = timing.call(view) or crew.new_sign(view, rng) or timing.sign(view)
        if plan and type(plan) is not Wait:
            return plan
        return (
            self._pounce(view)
            or self._passer.choose(view, rng)
            or plan
            or crew.hello(view)
            or timing.bluff(view)
        )

    def _pounce(self, view: Observation) -> Suspect | None:
        """Suspect before any call is made. A catch is free, but one must be left for the beat."""
        if not view.suspects_left[view.seat]:
            return None
        crew = self._crew.seats | {view.seat}
        spare = sum(view.suspects_left[seat] for seat in crew) - min(
            1, view.rules.suspects_per_beat
        )
        if not spare:
            return None
        odds = self._reader.fours()
        if (
            max(odds.values())
            < (_ALARMED if self._reader._notebook.astir(view.clock) else _WORTH_A_SUSPECT)
            + _SCARCE / spare
        ):
            return None
        return likeliest(view, odds, self._rng)
