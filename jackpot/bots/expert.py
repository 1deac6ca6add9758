"""The top of the ladder."""

from collections.abc import Sequence
from random import Random

from jackpot.bot import Bot, Wait
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.hand_odds import shape_of
from jackpot.bots.counting.passing import CountedPassing
from jackpot.bots.moves import likeliest
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import cover, last_tell_at, opposed
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer
from jackpot.model.actions import Fire, PlayerAction, SetSign, Suspect
from jackpot.model.events import Event
from jackpot.model.seats import opponents
from jackpot.views.view import Observation

# The odds of a four that are worth a suspect, with all quiet and with a call on its way. The second
# is divided by the square of the team's size: the more seats, the less hope there is in the beat.
_WHEN_QUIET = 0.45
_WHEN_ALARMED = 1.2
_SCARCITY = 0.25

_FALSE_CUE = 1.2  # Divided by the number of players, the chance on each wake.
_SIGNS_IN_RESERVE = 3
_REST = 3.0


class Expert(Bot):
    """Plays as `Reader` does, but counts cards too.

    The count tells it what to keep, what the next seat must not get, and whom to suspect before
    any call is made. It saves its bluffs for when they would be believed.
    """

    def __init__(self, rng: Random) -> None:
        cards = CardTracker()
        self._rng = rng
        self._signer = signer = Signer()
        self._reader = TellReader(cards)
        self._passer = CountedPassing(cards)
        self._false_tells = FalseTells(signer)
        self._crew = SignChanges(signer)
        self._volley = CuedSigning(signer, self._crew)

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        signer, crew, volley, rng = self._signer, self._crew, self._volley, self._rng
        for part in signer, crew, self._false_tells, self._reader, self._passer:
            part.update(view, news)
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or volley.answer(view, rng)
            or self._pounce(view)
            or crew.withdraw(view)
            or crew.new_sign(view, rng)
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
        theirs = opponents(view.seat, view.rules.players)
        if self._reader._alarmed():
            bar = _WHEN_ALARMED / len(theirs) ** 2
        elif any(view.tells_left[seat] for seat in theirs):
            bar = _WHEN_QUIET
        else:
            return None
        odds = self._reader.fours()
        worth_it = max(odds.values()) >= bar + _SCARCITY / spare
        return likeliest(view, odds, self._rng) if worth_it else None

    def _feint(self, view: Observation) -> Fire | SetSign | None:
        """A false cue or a false tell. A side that counts believes them only from a near four."""
        rng = self._rng
        if max(shape_of(view.hand)) < 3:
            return self._false_tells.bluff(view, rng, chance=0)
        spare = view.tells_left[view.seat] > _SIGNS_IN_RESERVE * len(view.sign)
        if spare and rng.random() < _FALSE_CUE / view.rules.players and opposed(view):
            rested = view.clock - last_tell_at(view, view.seat) > _REST
            return self._crew.cue(view) if rested else None
        return self._false_tells.bluff(view, rng)
