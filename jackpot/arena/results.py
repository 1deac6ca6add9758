"""What a match reports."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

import attrs

from jackpot.arena.evidence import Verdict
from jackpot.arena.matchup import Matchup
from jackpot.arena.round_share import Rounds, share_interval
from jackpot.bot import BotFactory
from jackpot.errors import JackpotError
from jackpot.hosting.runner import OnWake
from jackpot.model.events import Fault
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import Team
from jackpot.record import Record

_VERDICTS = {
    Verdict.BETTER: "{a} is better than {b}.",
    Verdict.WORSE: "{a} is worse than {b}.",
    Verdict.EVEN: "{a} and {b} are about even.",
    Verdict.UNCLEAR: "Too few games to judge between {a} and {b}: play more.",
}


@final
@attrs.frozen
class Game:
    """One game of a match: how it ended, and enough to play it again."""

    number: int
    """Its place in `MatchResult.games`, from 0."""
    seed: int
    """Its seed, which the other game of its pair shares. It is below 2**53."""
    team: Team
    """The team that side ``a`` played: A in even-numbered games, and B in the others."""
    score: float
    """1 if side ``a`` won, 0.5 for a draw and 0 if it lost."""
    letters: tuple[int, int]
    """The letters of side ``a`` and of side ``b``."""
    moves: int
    """How many moves it took."""
    _matchup: Matchup = attrs.field(eq=False, repr=False)

    @property
    def bots(self) -> tuple[BotFactory, ...]:
        """Its bots, by seat, as `jackpot.play` takes them."""
        return self._matchup.bots_of(self.number)

    def replay(self, *, on_wake: OnWake | None = None) -> Record:
        """Play this game again, alone and in this process.

        :param on_wake: Called as ``on_wake(view, news, answer)`` each time a bot answers.
        :raises JackpotError: If the letters or the number of moves come out differently, because a
            bot depends on more than its generator, its views and its news.
        """
        record, _ = self._matchup.play(self.number, on_wake)
        end = record.final
        letters = end.score[self.team], end.score[self.team.other]
        if letters != self.letters or end.moves != self.moves:
            raise JackpotError(
                f"Game {self.number} went differently this time. A bot must take all its chance "
                "from the generator that it is given, and keep nothing between games."
            )
        return record


@final
@may_gain_fields
@attrs.frozen
class Tally:
    """What one side did, over all of a match's games."""

    name: str
    """Its bots' names, joined with ``+``. Two variants of one bot show their parameters."""
    calls: int
    """Its calls. Each was a jackpot, a misfire or cancelled, unless it lapsed in a draw."""
    jackpots: int
    """Its calls that won the round."""
    misfires: Mapping[Fault, int] = attrs.field(hash=False)
    """Its calls that lost the round, for each `~jackpot.Fault`."""
    cancelled: int
    """Its calls that were cancelled, because the named player was caught."""
    catches: int
    """Its suspects that found a four. Three counts below add up to this one."""
    wasted_suspects: int
    """Its suspects that found none."""
    quiet_catches: int = attrs.field(default=0, kw_only=True)
    """Its catches with no call or recent tell to go by."""
    catches_after_tell: int = attrs.field(default=0, kw_only=True)
    """Its catches, outside a beat, of a player who had fired a tell within ``call_window``."""
    catches_in_beat: int = attrs.field(default=0, kw_only=True)
    """Its catches while a call was on the table."""
    rounds_won: int = attrs.field(default=0, kw_only=True)
    """Rounds that it won, by its own jackpots and by the other side's misfires."""


@final
@attrs.frozen
class MatchResult:
    """A match, from the point of view of side ``a``. ``str`` gives it in plain words."""

    wins: int
    """Games that ``a`` won."""
    losses: int
    """Games that ``a`` lost."""
    draws: int
    """Games that reached the move limit."""
    score: float
    """From 0 to 1: the share of games won, a draw counting half."""
    interval: tuple[float, float]
    """The 95% interval, (low, high), of the score that endless games would give."""
    verdict: Verdict
    """What the interval says."""
    stopped_early: bool
    """Whether ``stop_early`` ended the match before all its games were played."""
    seed: int
    """The match's seed."""
    pairs: tuple[int, ...] = attrs.field(repr=False)
    """In how many pairs ``a`` took 0, ½, 1, 1½ and 2 of the two games."""
    a: Tally = attrs.field(repr=False)
    """What side ``a`` did."""
    b: Tally = attrs.field(repr=False)
    """What side ``b`` did."""
    rounds: int = attrs.field(repr=False)
    """Rounds that ended, dead deals included."""
    dead_deals: int = attrs.field(repr=False)
    """Rounds that nobody won."""
    games: tuple[Game, ...] = attrs.field(repr=False)
    """Every game, in order."""

    @property
    def round_share(self) -> float:
        """From 0 to 1: the share of rounds that ``a`` won, of those that either side won.

        It goes on moving when `score` has stuck at 0 or 1, so it is the figure to tune a bot on.
        With no such rounds it is 0.5.
        """
        won, lost = (sum(game.letters[side] for game in self.games) for side in (0, 1))
        return won / (won + lost) if won + lost else 0.5

    @property
    def round_interval(self) -> tuple[float, float]:
        """The 95% interval of `round_share`. It makes no allowance for ``stop_early``."""
        return share_interval(
            Rounds(won=one.letters[0] + two.letters[0], lost=one.letters[1] + two.letters[1])
            for one, two in zip(self.games[::2], self.games[1::2], strict=True)
        )

    def __str__(self) -> str:
        low, high = self.interval
        verdict = _VERDICTS[self.verdict].format(a=self.a.name, b=self.b.name)
        return (
            f"{verdict}\n"
            f"Won {self.wins:,}, lost {self.losses:,} and drew {self.draws:,} "
            f"of {len(self.games):,} games.\n"
            f"Score {self.score:.1%}, with a 95% interval of {low:.1%} to {high:.1%}."
        )
