"""Play Champion against its rivals, and fail if it misses a target.

python tests/measure/champion.py [NAME ...] [--games 20] [--seed 500000] [--players 4 8]

A name is a bot's, such as Mirror or Expert, or a new rival's, as FILE.py:CLASS. It may also be a
group: ladder and exploiters, which together are the default, or styles. Two names give other
tables. coin is how often Mirror's calls win where hands stay hidden. partner compares Champion with
Expert, each beside players of another kind.
"""

import argparse
import runpy
import sys
import time
from itertools import cycle, product
from math import sqrt
from pathlib import Path

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.rivals import EXPLOITERS, Mirror
from support.sparring import RIVALS, Beginner

import jackpot as jp
from jackpot.arena.terms import CONTEST_PACE, CONTEST_RULES
from jackpot.bots import Bluffer, Champion, Collector, Expert, RandomBot, Reader, Wall

LEAST_WINS = {RandomBot: 0.95, Collector: 0.95, Bluffer: 0.95, Reader: 0.95, Expert: 0.8}
MOST_LOSSES = 0.2
GROUPS = {"ladder": list(LEAST_WINS), "exploiters": [Wall, *EXPLOITERS], "styles": RIVALS}
BY_NAME = {bot.__name__: bot for bots in (*GROUPS.values(), [Champion]) for bot in bots}
TERMS = {
    "default": (jp.Rules(), jp.Pace()),
    "contest": (CONTEST_RULES, CONTEST_PACE),
}
PARTNERS = {Beginner: Bluffer, Reader: Reader}  # Each with a side that makes a contest of it.
HEADING = f"{'':36}{'W-L-D':>10}{'letters':>10}{'its calls won':>15}{'CPU s':>7}"


@attrs.define
class Tally:
    """Champion's games against one rival, and how that rival's calls fared."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    letters: int = 0
    letters_against: int = 0
    calls: int = 0
    calls_won: int = 0
    seconds: float = 0

    @property
    def games(self):
        return self.wins + self.losses + self.draws

    def add(self, record, team):
        final = record.final
        self.draws += final.winner is None
        self.wins += final.winner is team
        self.losses += final.winner is team.other
        self.letters += final.score[team]
        self.letters_against += final.score[team.other]
        for _, _, state in record.steps():
            for event in state.events:
                if isinstance(event, jp.CallSettled | jp.CallCancelled) and event.team is not team:
                    self.calls += 1
                    self.calls_won += isinstance(event, jp.CallSettled) and event.won

    def __str__(self):
        games = f"{self.wins}-{self.losses}-{self.draws}"
        letters, calls = f"{self.letters}-{self.letters_against}", f"{self.calls_won}/{self.calls}"
        return f"{games:>10}{letters:>10}{calls:>15}{self.seconds / self.games:7.2f}"


def play(side, rival, rules, pace, seeds):
    """Each game has a seed of its own, and the sides take turns to deal first.

    :param side: The bots that take its seats in turn.
    """
    tally = Tally()
    for seed in seeds:
        ours, team, start = seed % 2, cycle(side), time.process_time()
        bots = [next(team) if seat % 2 == ours else rival for seat in range(rules.players)]
        record = jp.play(rules, bots, seed=seed, pace=pace)
        tally.seconds += time.process_time() - start
        tally.add(record, jp.team_of(ours))
    return tally


def report(label, tally, missed=False):
    print(f"{label:36}{tally}{'  MISSED' * missed}", flush=True)
    return missed


def against(rival, options, seeds):
    for players, terms in product(options.players, options.terms):
        rules, pace = TERMS[terms]
        tally = play([Champion], rival, attrs.evolve(rules, players=players), pace, seeds)
        few_wins = tally.wins < LEAST_WINS.get(rival, 0) * tally.games
        many_losses = rival is not Champion and tally.losses > MOST_LOSSES * tally.games
        yield report(f"{rival.__name__}, {players}, {terms}", tally, few_wins or many_losses)


def coin(options, seeds):
    """With no suspect to spare and short deals, Mirror gets many fours. A coin would stop half."""
    rules = jp.Rules(players=4, suspects_per_round=1, passes_per_player=6, word="X" * 12)
    tally = play([Champion], Mirror, rules, jp.Pace(), seeds)
    two_errors = sqrt(tally.calls)
    yield report("Mirror, 4, one suspect", tally, tally.calls_won >= tally.calls / 2 + two_errors)


def partner(options, seeds):
    for players, other, bot in product(options.players, PARTNERS, (Champion, Expert)):
        rival = PARTNERS[other]
        tally = play([bot, other], rival, jp.Rules(players=players), jp.Pace(), seeds)
        yield report(f"{bot.__name__}+{other.__name__} v {rival.__name__}, {players}", tally)


TABLES = {"coin": coin, "partner": partner}


def rivals(name):
    file, _, attribute = name.rpartition(":")
    if file:
        return [runpy.run_path(file)[attribute]]
    return GROUPS.get(name) or [BY_NAME[name]]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=["ladder", "exploiters"])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--players", type=int, nargs="+", default=[4, 8])
    parser.add_argument("--terms", nargs="+", choices=TERMS, default=list(TERMS))
    parser.add_argument("--seed", type=int, default=500_000)
    options = parser.parse_args()
    known = [*GROUPS, *TABLES, *BY_NAME]
    if unknown := [name for name in options.names if name not in known and ":" not in name]:
        parser.error(f"{unknown[0]} is neither FILE.py:CLASS nor one of {', '.join(known)}")
    seeds, missed = range(options.seed, options.seed + options.games), []
    print(HEADING)
    for name in options.names:
        if name in TABLES:
            missed += TABLES[name](options, seeds)
        else:
            for rival in rivals(name):
                missed += against(rival, options, seeds)
    return any(missed)


if __name__ == "__main__":
    sys.exit(main())
