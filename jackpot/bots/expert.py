"""The top of the ladder."""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Fire, Observation, PlayerAction, SetSign, Suspect, Wait, opponents
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.hand_odds import shape_of
from jackpot.bots.counting.passing import CountedPassing
from jackpot.bots.explaining import explain_answer
from jackpot.bots.reading.suspecting import likeliest
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import cover, last_tell_at, opposed
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer

# The odds of a four that are worth a suspect, with all quiet and with a call on its way. The second
# is divided by the square of the team's size: the more seats, the less hope there is in the beat.
_WHEN_QUIET = 0.45
_WHEN_CALL_EXPECTED = 1.2
_SCARCITY = 0.25  # Divided by the suspects that the team can spare, and added to either.

_FALSE_CUE = 1.2  # Divided by the number of players, the chance on each wake.
_SIGNS_IN_RESERVE = 3
_REST = 3.0  # Seconds from this seat's last tell to a false cue.


class Expert(Bot):
    """Plays as `Reader` does, but counts cards too.

    The count tells it what to keep, what the next seat must not get, and whom to suspect before
    any call is made. It saves its bluffs for when they would be believed.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._cards = cards = CardTracker()
        self._signer = signer = Signer()
        self._reader = TellReader(cards)
        self._passing = CountedPassing(cards)
        self._false_tells = FalseTells(signer)
        self._changes = SignChanges(signer)
        self._signing = CuedSigning(signer, self._changes)
        self._aids = (
            signer,
            self._changes,
            self._signing,
            self._false_tells,
            self._reader,
            self._passing,
        )
        self._last: tuple[Observation, PlayerAction | Wait | None] | None = None  # For explain().

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        for aid in self._aids:
            aid.update(view, news)
        answer = self._choose(view)
        self._last = view, answer
        return answer

    def explain(self) -> str:
        """The reason for the last answer, with its odds, or nothing if it was ``None``."""
        if self._last is None:
            return ""
        return explain_answer(
            *self._last,
            signer=self._signer,
            changes=self._changes,
            reader=self._reader,
            cards=self._cards,
        )

    def _choose(self, view: Observation) -> PlayerAction | Wait | None:
        signer, changes, signing, rng = self._signer, self._changes, self._signing, self._rng
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or signing.answer(view, rng)
            or self._suspect_early(view)
            or changes.withdraw(view)
            or changes.new_sign(view, rng)
            or self._passing.choose(view, rng)
            or signing.start(view)
            or changes.hello(view)
            or self._bluff(view)
        )

    def _suspect_early(self, view: Observation) -> Suspect | None:
        """Suspect before any call is made. A catch is free, but one must be left for the beat."""
        mine = view.suspects_left[view.seat]
        if not mine:
            return None
        left = mine + sum(view.suspects_left[seat] for seat in self._changes.listeners)
        spare = left - bool(view.rules.suspects_per_beat)
        if spare < 1:
            return None
        theirs = opponents(view.seat, view.rules.players)
        if self._reader.expects_call():
            bar = _WHEN_CALL_EXPECTED / len(theirs) ** 2
        elif any(view.tells_left[seat] for seat in theirs):
            bar = _WHEN_QUIET
        else:
            return None
        odds = self._reader.fours()
        worth_it = max(odds.values()) >= bar + _SCARCITY / spare
        return likeliest(view, odds, self._rng) if worth_it else None

    def _bluff(self, view: Observation) -> Fire | SetSign | None:
        """A false cue or a false tell. A side that counts believes them only from a near four."""
        rng = self._rng
        if not view.tells_left[view.seat]:
            return None
        if max(shape_of(view.hand)) < 3:
            return self._false_tells.bluff(view, rng, chance=0)
        spare = view.tells_left[view.seat] > _SIGNS_IN_RESERVE * len(view.sign)
        if spare and rng.random() < _FALSE_CUE / view.rules.players and opposed(view):
            rested = view.clock - last_tell_at(view, view.seat) > _REST
            return self._changes.false_cue(view) if rested else None
        return self._false_tells.bluff(view, rng)
