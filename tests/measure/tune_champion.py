"""Fit Champion's numbers by CMA-ES, and print them for jackpot/bots/teamwork/tuning.py.

python tests/measure/tune_champion.py [--start readers] [--players 4] [--seconds 300] [RIVAL ...]

It needs the cmaes package. Each trial plays a fixed number of moves against each rival, and scores
its letters less two thirds of theirs, so that a dead deal costs time and a draw is not safe.
Against the rival self, a trial plays itself, and scores its letters up to a rate that ends games.
A generation's trials share their seeds. What is printed is the search's mean, which averages away
the luck that picks a best trial. Confirm it with champion.py, whose seeds are others.
"""

import argparse
import sys
import time
from pathlib import Path

import attrs
import numpy as np
from cmaes import CMA

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.exploiters import BY_NAME, tuned

import jackpot as jp
from jackpot.bots.teamwork.tuning import TUNINGS, Tuning

NAMES = list(attrs.fields_dict(Tuning))
MOVES = 1200
ENOUGH = 6  # Letters in so many moves, by both sides together.


def as_tuning(log_odds):
    """The search is over log odds. Bounds on the numbers themselves would drag them all to 0.5."""
    values = 1 / (1 + np.exp(-log_odds))
    return Tuning(**{name: round(float(v), 2) for name, v in zip(NAMES, values, strict=True)})


def lead(tuning, rival, players, seed):
    rules = jp.Rules(players=players, word="X" * 12, max_moves=MOVES)
    bots = [tuned(tuning), tuned(tuning) if rival == "self" else BY_NAME[rival]]
    ours, theirs = jp.play(rules, bots * (players // 2), seed=seed).final.score
    return min(ours + theirs, ENOUGH) if rival == "self" else ours - theirs * 2 / 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="*", default=["Expert"], help=", ".join(BY_NAME))
    parser.add_argument("--start", choices=["readers", "counters"], default="readers")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=300, help="of CPU")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    start = getattr(TUNINGS, f"against_{options.start}")
    first = np.clip(attrs.astuple(start), 0.03, 0.97)
    search = CMA(np.log(first / (1 - first)), sigma=0.9, population_size=96, seed=options.seed)
    while time.process_time() < options.seconds:
        trials = []
        for _ in range(search.population_size):
            values, seed = search.ask(), options.seed * 1000 + search.generation
            leads = [lead(as_tuning(values), r, options.players, seed) for r in options.rivals]
            trials.append((values, -sum(leads)))
        search.tell(trials)
        print(f"{search.generation}: a lead of {-np.mean([loss for _, loss in trials]):.2f}")
        print(as_tuning(search.mean), flush=True)


if __name__ == "__main__":
    main()
