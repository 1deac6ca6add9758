"""Finding out whether the whole team is made of Champions.

Each holds its first three passes of a game for set times, which other players hardly ever hit. One
wrong hold by any of the team ends the greeting, so a person waits through one long hold at most.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from jackpot import Call, Event, Observation, Pass, Passed, Phase, PlayerAction, Wait, team_of
from jackpot.bots.counting.hold_clock import HoldClock
from jackpot.bots.counting.passing import plain_pass

_SLOTS = (3, 0, 2)


class Greeting:
    """Times this seat's first passes, and checks its partners'."""

    def __init__(self) -> None:
        self.complete = False
        """Whether every seat of the team has made all three."""
        self._failed = False
        self._clock = HoldClock()
        self._made: Counter[int] = Counter()

    def update(self, view: Observation, news: Sequence[Event]) -> Sequence[Event]:
        """Take in the news, and give the part of it from the pass that completed the greeting."""
        for place, event in enumerate(news):
            if self.complete or self._failed:
                break
            if type(event) is Passed and team_of(event.seat) is view.team:
                self._passed(event, view)
                if self.complete:
                    return news[place:]
            self._clock.hear(event)
        return news if self.complete else ()

    def timed(
        self, view: Observation, answer: PlayerAction | Wait | None, rng: Random
    ) -> PlayerAction | Wait | None:
        """Another bot's answer, changed so that a pass of the greeting falls in its slot."""
        made = self._made[view.seat]
        may_pass = view.holder == view.seat and view.phase is Phase.PLAYING
        if self._failed or made == len(_SLOTS) or not may_pass or type(answer) is Call:
            return answer
        if wait := self._clock.wait_for(_SLOTS[made], view.clock):
            if type(answer) is Wait:
                return answer if answer.seconds < wait.seconds else wait
            return wait if answer is None or type(answer) is Pass else answer
        return answer if type(answer) is Pass else plain_pass(view, rng)

    def _passed(self, event: Passed, view: Observation) -> None:
        slot, made = self._clock.slot(event.at), self._made[event.seat]
        if slot is None or made == len(_SLOTS):
            return
        self._made[event.seat] += 1
        self._failed = slot != _SLOTS[made]
        self.complete = not self._failed and (
            self._made.total() == len(_SLOTS) * view.rules.players // 2
        )
