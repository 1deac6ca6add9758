"""From a game's events to a few numbers, and from those to a match's result."""

from collections import Counter
from functools import cache
from typing import Any

import attrs

from jackpot.arena import evidence
from jackpot.arena.matchup import Matchup
from jackpot.arena.results import Game, MatchResult, Tally
from jackpot.model.events import Fault
from jackpot.model.seats import Team
from jackpot.record import Record
from jackpot.review.counting import summary_of_events
from jackpot.review.results import Summary
from jackpot.views.view import spectate

_COUNTED = [field.name for field in attrs.fields(Tally) if field.name not in ("name", "misfires")]
"""The counts that a `Tally` takes from each game's summary, where they have the same names."""


@attrs.frozen
class Report:
    """What a worker sends back of one game."""

    score: float
    letters: tuple[int, int]
    moves: int
    counts: Counter[tuple[str, str]]
    """By side ("a", "b", or "" for neither) and by what happened."""
    record: Record | None


def report(matchup: Matchup, number: int, keep_losses: bool) -> Report:
    """Play a game and sum it up."""
    record, events = matchup.play(number)
    end, team = record.final, matchup.team_of_a(number)
    score = 0.5 if end.winner is None else float(end.winner is team)
    letters = end.score[team], end.score[team.other]
    kept = record if keep_losses and score == 0 else None
    counts = _count(summary_of_events(spectate(record.start), events), team)
    return Report(score=score, letters=letters, moves=end.moves, counts=counts, record=kept)


def _count(summary: Summary, team_of_a: Team) -> Counter[tuple[str, str]]:
    counts = Counter({("", "dead deals"): summary.dead_deals})
    for side, team in (("a", summary.teams[team_of_a]), ("b", summary.teams[team_of_a.other])):
        counts.update({(side, name): getattr(team, name) for name in _COUNTED})
        counts.update({(side, fault): count for fault, count in team.faults.items()})
    return counts


class Scoreboard:
    """A match so far, in whole pairs."""

    def __init__(self, matchup: Matchup, *, sequential: bool) -> None:
        self._matchup = matchup
        self._sequential = sequential
        self._games: list[Game] = []
        # Replaced in one step, so that Ctrl-C can never find half a pair counted.
        self._totals: tuple[list[int], Counter[tuple[str, str]]] = [0] * 5, Counter()

    def add(self, pair: tuple[Report, Report]) -> list[Game]:
        """Count the next pair, and give its games."""
        matchup, first = self._matchup, len(self._games)
        seed = matchup.seed_of(first)
        games = [
            Game(
                number=n,
                seed=seed,
                team=matchup.team_of_a(n),
                score=_shared(r.score),
                letters=_shared(r.letters),
                moves=r.moves,
                matchup=matchup,
            )
            for n, r in enumerate(pair, first)
        ]
        pairs, counts = self._totals[0].copy(), self._totals[1].copy()
        pairs[evidence.PAIR_SCORES.index((pair[0].score + pair[1].score) / 2)] += 1
        for each in pair:
            counts.update(each.counts)
        self._games += games
        self._totals = pairs, counts
        return games

    def verdict(self) -> evidence.Verdict:
        return evidence.verdict(self._totals[0], sequential=self._sequential)

    def result(self, *, stopped_early: bool = False) -> MatchResult:
        pairs, counts = self._totals
        games = tuple(self._games[: 2 * sum(pairs)])
        scores = Counter(game.score for game in games)
        return MatchResult(
            wins=scores[1],
            losses=scores[0],
            draws=scores[0.5],
            score=evidence.mean(pairs),
            interval=evidence.interval(pairs, sequential=self._sequential),
            verdict=self.verdict(),
            stopped_early=stopped_early,
            seed=self._matchup.seed,
            pairs=tuple(pairs),
            a=_tally(self._matchup.name(self._matchup.a), "a", counts),
            b=_tally(self._matchup.name(self._matchup.b), "b", counts),
            rounds=counts["a", "rounds_won"] + counts["b", "rounds_won"] + counts["", "dead deals"],
            dead_deals=counts["", "dead deals"],
            games=games,
        )


@cache
def _shared(value: Any) -> Any:
    """One copy of each score and each pair of letters, however many games had it."""
    return value


def _tally(name: str, side: str, counts: Counter[tuple[str, str]]) -> Tally:
    misfires = {fault: counts[side, fault] for fault in Fault}
    return Tally(name=name, misfires=misfires, **{each: counts[side, each] for each in _COUNTED})
