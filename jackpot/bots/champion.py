"""The top of the ladder."""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Observation, PlayerAction, Wait
from jackpot.bots.expert import Expert
from jackpot.bots.teamwork.team_play import TeamPlay
from jackpot.bots.teamwork.tuning import TUNINGS


class Champion(Bot):
    """In a team of its own kind, counts the other side's cards exactly. Otherwise it is `Expert`.

    Champions find each other, and then name the suits that they are given, by how long they hold a
    card. They hide their fours from a side that counts as well. :doc:`/champion` says how.

    >>> import jackpot as jp
    >>> record = jp.play(jp.Rules(players=4, word="GO"), [Champion, jp.bots.Bluffer] * 2, seed=1)
    >>> record.final.winner
    <Team.A: 'A'>
    """

    _tunings = TUNINGS  # Replaced only while tuning.

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._team: TeamPlay | None = None
        self._expert = Expert(rng)
        self._unheard: list[Event] = []  # The news that came while the Expert was not needed.
        self._last: tuple[Observation, PlayerAction | Wait | None] | None = None  # For explain().

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        if self._team is None:
            self._team = TeamPlay(view, self._tunings)
        team = self._team
        team.update(view, news)
        self._unheard += news
        if team.agreed:
            answer = team.choose(view, self._rng)
            self._last = view, answer
            return answer
        unheard, self._unheard = tuple(self._unheard), []
        experts = self._expert.act(view, unheard)
        answer = team.greet(view, experts, self._rng)
        self._last = None if answer is experts else (view, answer)
        return answer

    def explain(self) -> str:
        """The reason for the last answer, with its odds, or nothing if it was ``None``."""
        if self._team is None or self._last is None:
            return self._expert.explain()
        if self._team.agreed:
            return self._team.explain(*self._last)
        return "Times its pass as a greeting, which partners of its own kind will know."
