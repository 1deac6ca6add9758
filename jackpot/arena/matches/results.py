"""What a match reports."""

from __future__ import annotations

from typing import final

import attrs

from jackpot.arena.matches.matchup import Matchup
from jackpot.arena.statistics.scores import Verdict
from jackpot.bot import BotFactory
from jackpot.errors import JackpotError
from jackpot.hosting.runner import OnWake
from jackpot.model.seats import Team
from jackpot.record import Record
from jackpot.review import Counts

_VERDICTS = {
    Verdict.BETTER: "{a} is better than {b}.",
    Verdict.WORSE: "{a} is worse than {b}.",
    Verdict.EVEN: "{a} and {b} are about even.",
    Verdict.DRAWN: "{a} and {b} mostly draw, by reaching the move limit.",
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
    """How many letters side ``a`` won, and how many side ``b``."""
    moves: int
    """How many moves it took."""
    _matchup: Matchup = attrs.field(eq=False, repr=False)

    @property
    def bots(self) -> tuple[BotFactory, ...]:
        """Its bots, by seat, as `jackpot.play` takes them."""
        return self._matchup.bots_of(self.number)

    def replay(self, *, on_wake: OnWake | None = None) -> Record:
        """Play this game again, alone, with its bots in or out of this process as they were.

        :param on_wake: Called as ``on_wake(view, news, answer)`` each time a bot answers.
        :raises JackpotError: If the letters or the number of moves come out differently, because a
            bot depends on more than its generator, its views and its news.
        """
        played = self._matchup.play(self.number, on_wake=on_wake)
        if played.failure is not None:
            raise self._matchup.crash_of(self.number, played.failure)
        record = played.record
        end = record.final
        letters = end.score[self.team], end.score[self.team.other]
        if letters != self.letters or end.moves != self.moves:
            raise JackpotError(
                f"Game {self.number} went differently this time. A bot must take all its chance "
                "from the generator that it is given, and read no clock."
            )
        return record


@final
@attrs.frozen(kw_only=True)
class Tally(Counts):
    """One side's `~jackpot.review.Counts`, over all of a match's games."""

    name: str
    """Its bots' names, joined with ``+``. Two variants of one bot show their parameters."""
    rounds_won: int
    """Rounds that it won, by its own jackpots and by the other side's misfires."""
    think: float | None = attrs.field(eq=False)
    """The mean seconds that its bots took over a wake, by the clock. ``None`` with no games."""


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
    round_interval: tuple[float, float] = attrs.field(repr=False)
    """The 95% interval of `round_share`. It makes no allowance for ``stop_early``."""

    @property
    def round_share(self) -> float:
        """From 0 to 1: the share of rounds that ``a`` won, of those that either side won.

        It goes on moving when `score` has stuck at 0 or 1, so it is the figure to tune a bot on.
        With no such rounds it is 0.5, and its interval is from 0 to 1.
        """
        won, lost = self.a.rounds_won, self.b.rounds_won
        return won / (won + lost) if won + lost else 0.5

    def __str__(self) -> str:
        low, high = self.interval
        verdict = _VERDICTS[self.verdict].format(a=self.a.name, b=self.b.name)
        if self.verdict is Verdict.DRAWN:
            verdict += f" In rounds, it was {self.a.rounds_won:,} to {self.b.rounds_won:,}."
        return (
            f"{verdict}\n"
            f"Won {self.wins:,}, lost {self.losses:,} and drew {self.draws:,} "
            f"of {len(self.games):,} games.\n"
            f"Score {self.score:.1%}, with a 95% interval of {low:.1%} to {high:.1%}."
        )
