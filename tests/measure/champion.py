"""Measure Champion, and fail if it misses a target.

python tests/measure/champion.py [--games 20] [--players 4 8] [--seed 500000] [NAME ...]

A name is a bot's, or one of ladder, styles, exploiters and self, which together are the default.
Two names give other tables. talking is what a team that talks gains from each budget of sign
changes. partner compares Champion with Expert, each in a team with other bots.
"""

import argparse
import sys
import time
from itertools import cycle, product
from pathlib import Path

import attrs

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.exploiters import BY_NAME, EXPLOITERS, LADDER, Talker
from support.sparring import RIVALS

import jackpot as jp
from jackpot.arena.contests import settings
from jackpot.bots import Bluffer, Champion, Collector, Expert, Reader

GROUPS = {"ladder": LADDER, "styles": RIVALS, "exploiters": EXPLOITERS, "self": [Champion]}
TERMS = {"default": (jp.Rules(), jp.Pace()), "contest": (settings.RULES, settings.PACE)}
BUDGETS = (8, 12, 16, 24, 32, None)
PARTNERS = {Collector: Bluffer, Reader: Reader}  # Each with a side that makes a contest of it.
MOST_DRAWS = 0.15


@attrs.define
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    letters: int = 0
    letters_against: int = 0
    seconds: float = 0

    @property
    def games(self):
        return self.wins + self.losses + self.draws

    @property
    def score(self):
        return (self.wins + self.draws / 2) / self.games

    def __str__(self):
        games = f"{self.wins}-{self.losses}-{self.draws}"
        letters = f"{self.letters}-{self.letters_against}"
        return f"{games:>10}{self.score:7.0%}{letters:>10}{self.seconds / self.games:7.2f}"


def play(side, rival, rules, pace, seeds):
    """Each game has a seed of its own, and the sides take turns to deal first.

    :param side: The bots that take its seats in turn.
    """
    tally, start = Tally(), time.process_time()
    for seed in seeds:
        ours = seed % 2
        team = cycle(side)
        bots = [next(team) if seat % 2 == ours else rival for seat in range(rules.players)]
        final = jp.play(rules, bots, seed=seed, pace=pace).final
        tally.draws += final.winner is None
        tally.wins += final.winner is jp.team_of(ours)
        tally.losses += final.winner is jp.team_of(1 - ours)
        tally.letters += final.score[ours]
        tally.letters_against += final.score[1 - ours]
    tally.seconds = time.process_time() - start
    return tally


def misses(rival, tally):
    least = 0 if rival is Champion else 0.45 if rival in EXPLOITERS else 0.95
    least = 0.8 if rival is Expert else least
    return ["score"] * (tally.score < least) + ["draws"] * (tally.draws >= MOST_DRAWS * tally.games)


def talking(options, seeds):
    for players, budget in product(options.players, options.budgets):
        rules = jp.Rules(players=players, sign_changes_per_round=budget)
        tally = play([Talker], Expert, rules, settings.PACE, seeds)
        print(f"{f'Talker v Expert, {players}, budget {budget}':36}{tally}", flush=True)


def partner(options, seeds):
    for players, other, bot in product(options.players, PARTNERS, (Champion, Expert)):
        rival = PARTNERS[other]
        tally = play([bot, other], rival, jp.Rules(players=players), jp.Pace(), seeds)
        label = f"{bot.__name__}+{other.__name__} v {rival.__name__}, {players}"
        print(f"{label:36}{tally}", flush=True)


TABLES = {"talking": talking, "partner": partner}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GROUPS))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--players", type=int, nargs="+", default=[4, 8])
    parser.add_argument("--terms", nargs="+", choices=TERMS, default=list(TERMS))
    parser.add_argument("--budgets", type=int, nargs="+", default=BUDGETS)
    parser.add_argument("--seed", type=int, default=500_000)
    options = parser.parse_args()
    if unknown := set(options.names) - {*GROUPS, *BY_NAME, *TABLES}:
        parser.error(f"{unknown.pop()} is not one of {', '.join([*GROUPS, *TABLES, *BY_NAME])}")
    seeds, met = range(options.seed, options.seed + options.games), True
    print(f"{'':36}{'W-L-D':>10}{'score':>7}{'letters':>10}{'CPU s':>7}")
    for name in options.names:
        if name in TABLES:
            TABLES[name](options, seeds)
            continue
        rivals = GROUPS.get(name) or [BY_NAME[name]]
        for rival, players, terms in product(rivals, options.players, options.terms):
            rules, pace = TERMS[terms]
            tally = play([Champion], rival, attrs.evolve(rules, players=players), pace, seeds)
            missed = misses(rival, tally)
            met &= not missed
            verdict = f"  MISSES on {' and '.join(missed)}" if missed else ""
            print(f"{f'{rival.__name__}, {players}, {terms}':36}{tally}{verdict}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
