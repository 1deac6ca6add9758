"""From a game's events to a few numbers, and from those to a match's result."""

from collections import Counter
from functools import cache
from typing import Any

import attrs

from jackpot.arena.fixtures import Failure, Fixture, Thinking, play_fixture
from jackpot.arena.matches.matchup import Matchup, team_of_a
from jackpot.arena.matches.results import Game, MatchResult, Tally
from jackpot.arena.statistics import scores
from jackpot.arena.statistics.scores import Rounds, Verdict
from jackpot.model.events import Fault
from jackpot.record import Record
from jackpot.review import Counts, TeamSummary
from jackpot.review.counting import summary_of_events
from jackpot.views.view import spectate

_COUNTED = [name for name in (*attrs.fields_dict(Counts), "rounds_won") if name != "faults"]


@attrs.frozen(kw_only=True)
class Totals:
    """What adds up from game to game. Each pair is side ``a``'s and side ``b``'s."""

    counts: tuple[Counter[str], ...] = (Counter(), Counter())
    thinking: tuple[Thinking, ...] = (Thinking(), Thinking())
    dead_deals: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            counts=tuple(a + b for a, b in zip(self.counts, other.counts, strict=True)),
            thinking=tuple(a + b for a, b in zip(self.thinking, other.thinking, strict=True)),
            dead_deals=self.dead_deals + other.dead_deals,
        )


@attrs.frozen(kw_only=True)
class Scored:
    """What a worker sends back of a game that was played out."""

    score: float
    letters: tuple[int, int]
    moves: int
    totals: Totals
    record: Record | None


def play_and_score(fixture: Fixture, *, keep_records: bool) -> Scored | Failure:
    """Play a game and sum it up. Its record is kept only if side ``a`` did not win."""
    played = play_fixture(fixture)
    if played.failure is not None:
        return played.failure
    end, team = played.record.final, team_of_a(fixture.number)
    summary = summary_of_events(spectate(played.record.start), played.events)
    sides = summary.teams[team], summary.teams[team.other]
    totals = Totals(
        counts=tuple(map(_as_counter, sides)),
        thinking=(played.thinking[team], played.thinking[team.other]),
        dead_deals=summary.dead_deals,
    )
    return Scored(
        score=0.5 if end.winner is None else float(end.winner is team),
        letters=(end.score[team], end.score[team.other]),
        moves=end.moves,
        totals=totals,
        record=played.record if keep_records and end.winner is not team else None,
    )


def _as_counter(team: TeamSummary) -> Counter[str]:
    counts = Counter({name: getattr(team, name) for name in _COUNTED})
    counts.update({str(fault): count for fault, count in team.faults.items()})
    return counts


class Scoreboard:
    """A match so far, in whole pairs."""

    def __init__(self, matchup: Matchup, *, sequential: bool) -> None:
        self._matchup = matchup
        self._sequential = sequential
        self._games: list[Game] = []
        # Replaced in one step, so that Ctrl-C can never find half a pair counted.
        self._so_far = [0] * len(scores.PAIR_SCORES), Totals()

    def add(self, first: Scored, second: Scored) -> list[Game]:
        """Count the next pair, and give its games."""
        seed = self._matchup.seed_of(len(self._games))
        games = [
            Game(
                number=number,
                seed=seed,
                team=team_of_a(number),
                score=_shared(scored.score),
                letters=_shared(scored.letters),
                moves=scored.moves,
                matchup=self._matchup,
            )
            for number, scored in enumerate((first, second), len(self._games))
        ]
        pairs, totals = self._so_far[0].copy(), self._so_far[1]
        pairs[scores.PAIR_SCORES.index((first.score + second.score) / 2)] += 1
        self._games += games
        self._so_far = pairs, totals + first.totals + second.totals
        return games

    def is_decided(self) -> bool:
        return scores.verdict(self._so_far[0], sequential=self._sequential) is not Verdict.UNCLEAR

    def result(self, *, stopped_early: bool = False) -> MatchResult:
        matchup, (pairs, totals) = self._matchup, self._so_far
        games = tuple(self._games[: 2 * sum(pairs)])
        outcomes = Counter(game.score for game in games)
        verdict = scores.verdict(pairs, sequential=self._sequential)
        if verdict in (Verdict.EVEN, Verdict.UNCLEAR) and outcomes[0.5] > len(games) / 2:
            verdict = Verdict.DRAWN
        a, b = map(_tally, (matchup.a.name, matchup.b.name), totals.counts, totals.thinking)
        rounds = (
            Rounds(won=one.letters[0] + two.letters[0], lost=one.letters[1] + two.letters[1])
            for one, two in zip(games[::2], games[1::2], strict=True)
        )
        return MatchResult(
            wins=outcomes[1],
            losses=outcomes[0],
            draws=outcomes[0.5],
            score=scores.mean(pairs),
            interval=scores.interval(pairs, sequential=self._sequential),
            verdict=verdict,
            stopped_early=stopped_early,
            seed=matchup.seed,
            pairs=tuple(pairs),
            a=a,
            b=b,
            rounds=a.rounds_won + b.rounds_won + totals.dead_deals,
            dead_deals=totals.dead_deals,
            games=games,
            round_interval=scores.round_interval(rounds, 2 * len(matchup.terms.rules.letters)),
        )


@cache
def _shared(value: Any) -> Any:
    """One copy of each score and each pair of letters, however many games had it."""
    return value


def _tally(name: str, counts: Counter[str], thinking: Thinking) -> Tally:
    faults = {fault: counts[fault] for fault in Fault}
    counted = {each: counts[each] for each in _COUNTED}
    return Tally(name=name, think=thinking.mean, faults=faults, **counted)
