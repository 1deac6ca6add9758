"""The first bot that knows that it is being watched."""

from collections.abc import Sequence
from random import Random

from jackpot import (
    Bot,
    Called,
    Dealt,
    Event,
    Fired,
    Observation,
    Passed,
    PlayerAction,
    Suspect,
    Suspected,
    legal_actions,
)
from jackpot.bots.counting.passing import plain_pass
from jackpot.bots.explaining import explain_answer
from jackpot.bots.reading.suspecting import is_recent, missed_tells
from jackpot.bots.signing.cover import cover
from jackpot.bots.signing.false_tells import FalseTells
from jackpot.bots.signing.signer import Signer


class Bluffer(Bot):
    """Plays as `Collector` does, but fires false tells and covers a partner's sign.

    It keeps its suspects for the beat, and then picks any opponent who could have signed.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._signer = Signer()
        self._false_tells = FalseTells(self._signer)
        self._fired_at: dict[int, float] = {}
        self._could_have_signed: list[int] | None = None
        self._last: tuple[Observation, PlayerAction | None] | None = None  # Only for explain().

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        self._signer.update(view, news)
        self._false_tells.update(view, news)
        self._watch(view, news)
        answer = self._choose(view)
        self._last = view, answer
        return answer

    def explain(self) -> str:
        """The reason for the last answer, in a sentence, or nothing if it was ``None``."""
        return explain_answer(*self._last, signer=self._signer) if self._last else ""

    def _choose(self, view: Observation) -> PlayerAction | None:
        signer, rng = self._signer, self._rng
        if view.beat:
            return self._suspect(view)
        return (
            cover(view, signer, rng)
            or signer.call(view)
            or signer.sign(view)
            or plain_pass(view, rng)
            or self._false_tells.bluff(view, rng)
        )

    def _watch(self, view: Observation, news: Sequence[Event]) -> None:
        if self._could_have_signed is None:
            self._fired_at = {fired.seat: fired.at for fired in missed_tells(view, news)}
            self._could_have_signed = list(self._fired_at)
        for event in news:
            if type(event) is Passed:
                continue
            if type(event) is Fired:
                self._fired_at[event.seat] = event.at
            elif type(event) is Suspected:
                self._fired_at.pop(event.target, None)
            elif type(event) is Called:
                self._could_have_signed = [
                    seat
                    for seat, at in self._fired_at.items()
                    if is_recent(at, event.at, view.rules)
                ]
            elif type(event) is Dealt:
                self._fired_at.clear()

    def _suspect(self, view: Observation) -> Suspect | None:
        suspects = [action for action in legal_actions(view) if type(action) is Suspect]
        likely = [action for action in suspects if action.target in (self._could_have_signed or ())]
        return self._rng.choice(likely or suspects) if suspects else None
