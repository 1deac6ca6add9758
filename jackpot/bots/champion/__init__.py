"""The top of the ladder.

Champion is written for opponents who have read it, so it learns nothing and guesses at nothing that
they could steer. Its `greeting` finds out whether the whole team is of its kind. Its `defence`
counts the next hand exactly, and its `passing` keeps fours out of that hand. One that is forced
through is caught by the `handover`, and the `lookout` shows the cards that the catch deals. A count
of the cards `downstream` keeps that from happening again and again. Its `attack` makes the same
public moves whether or not the team has a four.
"""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Observation, PlayerAction, Wait
from jackpot.bots.champion.greeting import Greeting
from jackpot.bots.champion.team_play import TeamPlay
from jackpot.bots.expert import Expert


class Champion(Bot):
    """In a team of Champions, defends as `Wall` does and still scores. Otherwise it is `Expert`.

    It is built to hold up against rivals who have read its source. :doc:`/champion` says how.

    >>> import jackpot as jp
    >>> record = jp.play(jp.Rules(players=4, word="GO"), [Champion, jp.bots.Bluffer] * 2, seed=1)
    >>> record.final.winner
    <Team.A: 'A'>
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._expert = Expert(rng)
        self._greeting = Greeting()
        self._team = TeamPlay(rng)
        self._unheard: list[Event] = []  # The news that came while the Expert was not needed.
        self._note: str | None = ""  # None if the last answer was the Expert's.

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        self._unheard += news
        since_greeting = self._greeting.update(view, news)
        if self._greeting.complete and self._team.intact:
            self._team.update(view, since_greeting)
            if self._team.intact:
                answer, self._note = self._team.choose(view) or (None, "")
                return answer
        unheard, self._unheard = tuple(self._unheard), []
        experts = self._expert.act(view, unheard)
        answer = self._greeting.timed(view, experts, self._rng)
        self._note = (
            None if answer is experts else "Times its pass, so that other Champions know it."
        )
        return answer

    def explain(self) -> str:
        """The reason for the last answer, with its odds, or nothing if it was ``None``."""
        return self._expert.explain() if self._note is None else self._note
