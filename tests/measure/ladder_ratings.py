"""Play a contest between the shipped bots, and rewrite the manual's table, docs/ratings.csv.

python tests/measure/ladder_ratings.py FOLDER [--games 20] [--jobs 2]

The folder holds the contest, so a run that was stopped goes on.
"""

import argparse
import csv
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from jackpot import arena

TABLE = Path(__file__).parents[2] / "docs/ratings.csv"
BOTS = ["RandomBot", "Collector", "Bluffer", "Reader", "Expert", "Champion"]
LEVELS = ["level1", "level3", "level5", "level7", "level9"]
HEADINGS = ["Bot", "Won", "Drawn", "Lost", "Rating", "95% interval"]


def row_of(standing):
    figures = standing.rating, *standing.interval
    rating, low, high = ("?" if n is None else f"{n:.0f}" for n in figures)
    record = standing.wins, standing.draws, standing.losses
    return [standing.name, *record, rating, f"{low} to {high}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    bots = {name: name.lower() for name in BOTS + LEVELS}
    terms = {"games": options.games, "seed": 2026, "replays": 0, "rules": {"players": 4}}
    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        result = arena.contest(terms | {"bots": bots}, options.folder, executor=pool)
    if forfeited := [each.name for each in result.standings if each.forfeits]:
        raise SystemExit(f"The table is unchanged, since these forfeited games: {forfeited}")
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([HEADINGS, *map(row_of, result.standings)])
    print(TABLE.read_text("utf-8"))


if __name__ == "__main__":
    main()
