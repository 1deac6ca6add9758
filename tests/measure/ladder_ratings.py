"""The manual's ratings of the shipped bots, from a contest. It prints the table and draws the plot.

python tests/measure/ladder_ratings.py FOLDER [--games 20] [--jobs 2]

The folder holds the contest, so a run that was stopped goes on.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from jackpot import arena
from jackpot.arena.contests import page

PLOT = Path(__file__).parents[2] / "docs/_static/ratings.svg"
BOTS = ["RandomBot", "Collector", "Bluffer", "Reader", "Expert", "Champion"]
LEVELS = ["level1", "level3", "level5", "level7", "level9"]
STYLE = """text{font:14px system-ui,sans-serif;fill:#1d2b25}.tick{fill:#44554d;text-anchor:middle}
.grid{stroke:#dde5e0}.interval{stroke:#1f6b4a;stroke-width:2}circle{fill:#1f6b4a}"""


def draw(standings):
    height = page._ROW * len(standings) + 32
    PLOT.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}">\n'
        f'<style>{STYLE}</style><rect width="100%" height="100%" rx="10" fill="#fff"/>\n'
        + "\n".join(page._plot(standings))
        + "\n</svg>\n",
        "utf-8",
    )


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
    for row in result.standings:
        played = (game for game in result.games if row.name in game.teams)
        winners = Counter(game.winner for game in played if game.winner not in (None, row.name))
        low, high = row.interval
        print(
            f"{row.name:10} {row.rating:5.0f} {low:5.0f} to {high:<5.0f}",
            f"{row.wins}-{row.losses}-{row.draws}, {row.forfeits} forfeits;",
            f"lost to {dict(winners)}",
        )
    draw(result.standings)


if __name__ == "__main__":
    main()
