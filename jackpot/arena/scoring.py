"""From a game's events to a few numbers, and from those to a match's result."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import attrs

from jackpot.arena import evidence
from jackpot.arena.matchup import Matchup, name_of
from jackpot.arena.results import Game, MatchResult, Tally
from jackpot.model.events import (
    CallCancelled,
    Called,
    CallSettled,
    Event,
    Fault,
    Outcome,
    RoundEnded,
    Suspected,
)
from jackpot.model.seats import SEAT_TEAMS, Team
from jackpot.record import Record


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
    return Report(score, letters, end.moves, _count(events, team), kept)


def _count(events: Iterable[Event], team_of_a: Team) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    side = {team_of_a: "a", team_of_a.other: "b"}
    for event in events:
        if type(event) is Suspected:
            counts[side[SEAT_TEAMS[event.seat]], "catches" if event.caught else "wasted"] += 1
        elif type(event) is Called:
            counts[side[event.team], "calls"] += 1
        elif type(event) is CallCancelled:
            counts[side[event.team], "cancelled"] += 1
        elif type(event) is CallSettled:
            counts[side[event.team], event.fault or "jackpots"] += 1
        elif type(event) is RoundEnded:
            counts["", "rounds"] += 1
            counts["", "dead deals"] += event.outcome is Outcome.DEAD_DEAL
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
            Game(n, seed, matchup.team_of_a(n), *_shared(r.score, r.letters), r.moves, matchup)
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
            a=_tally(name_of(self._matchup.a), "a", counts),
            b=_tally(name_of(self._matchup.b), "b", counts),
            rounds=counts["", "rounds"],
            dead_deals=counts["", "dead deals"],
            games=games,
        )


@cache
def _shared(score: float, letters: tuple[int, int]) -> tuple[float, tuple[int, int]]:
    """One copy of each ending, however many games had it."""
    return score, letters


def _tally(name: str, side: str, counts: Counter[tuple[str, str]]) -> Tally:
    return Tally(
        name=name,
        calls=counts[side, "calls"],
        jackpots=counts[side, "jackpots"],
        misfires={fault: counts[side, fault] for fault in Fault},
        cancelled=counts[side, "cancelled"],
        catches=counts[side, "catches"],
        wasted_suspects=counts[side, "wasted"],
    )
