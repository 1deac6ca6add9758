"""The first bot that counts cards."""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Observation, PlayerAction, Wait
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.passing import CountedPassing
from jackpot.bots.explaining import explain_answer
from jackpot.bots.reading.suspecting import likeliest
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.cover import cover
from jackpot.bots.signing.cued_signing import CuedSigning
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer
from jackpot.bots.signing.timing import Timing
from jackpot.bots.tactics import bluff_when_believed, suspect_early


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
        self._timing = Timing()
        self._aids = (
            signer,
            self._changes,
            self._signing,
            self._false_tells,
            self._reader,
            self._passing,
            self._timing,
        )
        self._last: tuple[Observation, PlayerAction | Wait | None] | None = None  # For explain().

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        for aid in self._aids:
            aid.update(view, news)
        answer = self._timing.hide(view, self._choose(view))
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
            signing=self._signing,
            reader=self._reader,
            cards=self._cards,
        )

    def _choose(self, view: Observation) -> PlayerAction | Wait | None:
        signer, changes, signing, rng = self._signer, self._changes, self._signing, self._rng
        if view.beat:
            return likeliest(view, self._reader.named(), rng)
        if view.signed and (for_partner := cover(view, signer, rng) or signer.call(view)):
            return for_partner
        return (
            signing.answer(view, rng)
            or suspect_early(view, self._reader, signing, rng)
            or changes.withdraw(view, rng)
            or changes.new_sign(view, rng)
            or self._passing.choose(view, rng)
            or signing.start(view)
            or changes.hello(view)
            or bluff_when_believed(view, signing, self._false_tells, rng)
        )
