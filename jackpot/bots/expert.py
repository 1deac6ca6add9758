"""The top of the ladder."""

from collections.abc import Sequence
from random import Random

from jackpot.bot import Wait
from jackpot.bots.bait import Bait
from jackpot.bots.bluffing import cover, last_tell_at, opposed
from jackpot.bots.card_tracker import CardTracker
from jackpot.bots.crew import Crew
from jackpot.bots.moves import likeliest
from jackpot.bots.passer import Passer
from jackpot.bots.signer import Signer
from jackpot.bots.tell_reader import TellReader
from jackpot.bots.volley import Volley
from jackpot.model.actions import Fire, PlayerAction, SetSign, Suspect
from jackpot.model.events import Event
from jackpot.model.seats import opponents
from jackpot.views.view import Observation

_WORTH_A_SUSPECT = 0.4
_ALARMED = 1.7
_SCARCE = 0.3
_FALSE_CUE = 1.0
_BLUFF = 0.04
_KEEP = 4
_CHANGE = 3
_LIKELY = 3


class Expert:
    """Plays as `Reader` does, but counts cards too.

    The count tells it what to keep, what the next seat must not get, and whom to suspect before
    any call is made. It saves its bluffs for when they would be believed.
    """

    def __init__(self, rng: Random) -> None:
        cards = CardTracker()
        self._rng = rng
        self._passes = 0
        self._signer = signer = Signer()
        self._reader = TellReader(cards)
        self._passer = Passer(cards)
        self._bait = Bait(signer)
        self._crew = Crew(signer)
        self._volley = Volley(signer, self._crew)

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer, crew, volley, rng = self._signer, self._crew, self._volley, self._rng
        for part in signer, crew, self._bait, self._reader, self._passer:
            part.update(view, news)
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or volley.answer(view, rng)
            or self._pounce(view)
            or crew.mend_sign(view, rng)
            or self._passer.choose(view, rng)
            or volley.start(view, rng)
            or crew.hello(view)
            or self._feint(view)
        )

    def _pounce(self, view: Observation) -> Suspect | None:
        """Suspect before any call is made. A catch is free, but one must be left for the beat."""
        crew = self._crew.seats | {view.seat}
        spare = sum(view.suspects_left[seat] for seat in crew) - bool(view.rules.suspects_per_beat)
        if spare < 1 or not view.suspects_left[view.seat]:
            return None
        if not any(view.tells_left[seat] for seat in opponents(view.seat, view.rules.players)):
            if not self._reader._astir():
                return None
        odds = self._reader.fours()
        bar = _ALARMED / len(odds) ** 2 if self._reader._astir() else _WORTH_A_SUSPECT
        if max(odds.values()) < bar + _SCARCE / spare:
            return None
        return likeliest(view, odds, self._rng)

    def _feint(self, view: Observation) -> Fire | SetSign | None:
        """A false tell or a false cue, from a hand that could well have become a four."""
        rng, suits = self._rng, [card.suit for card in view.hand]
        if (
            view.passes != self._passes
            and not view.signed
            and view.clock - self._crew.cue_at > 2.5
            and opposed(view)
        ):
            self._passes = view.passes
            if rng.random() < _CHANGE / view.rules.players**2 and any(
                view.tells_left[s] for s in self._crew.seats
            ):
                return self._crew.new_sign(view, rng)
        if max(map(suits.count, suits), default=0) < _LIKELY:
            return self._bait.bluff(view, rng, chance=0)
        spare = view.tells_left[view.seat] > _KEEP * len(view.sign) and opposed(view)
        rested = view.clock - last_tell_at(view, view.seat) > 3
        if spare and rested and rng.random() < _FALSE_CUE / view.rules.players:
            return self._crew.cue(view)
        return self._bait.bluff(view, rng, _BLUFF)
