"""Measure the ladder, and fail if a rung misses its target.

python tests/measure/ladder.py [--games 200] [--seed 1000] [--jobs 1] [TABLE ...]

targets   each bot against the one before, at every table size (a default)
selves    how often each draws against itself (a default)
rivals    Expert against sixteen styles of play
budgets   the ladder's order under a limit on sign changes
resumed   a bot that is rebuilt again and again, against itself kept alive
levels    each level against the one below
partners  each level as a partner
timing    a search for rules of timing that give a secret away
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.sparring import RIVALS, RUNGS, TARGETS, Beginner, Rebuilt
from support.stopwatch import Stopwatch, best

import jackpot as jp
from jackpot import arena
from jackpot.bots import Bluffer, Collector, Expert, Reader, level

SIZES = (4, 6, 8)
LEVEL_SIZES = (4, 8)
STEP = (0.55, 0.85)
LEAST_FOR_A_BEGINNER = 0.6
MOST_DRAWS = 0.15
BUDGETS = (0, 1, 2, 5, 12)
LEAST_UNDER_A_BUDGET = 0.7
MOST_FOR_A_STOPWATCH = {"calls": 0.7, "passes": 0.9}
EVEN = (0.45, 0.55)

match = partial(arena.match, in_process=True)


def play(a, b, games, seed, executor, sizes=SIZES, **options):
    rules = [jp.Rules(players=players, **options) for players in sizes]
    return [match(a, b, games=games, rules=each, seed=seed, executor=executor) for each in rules]


def row(label, shares, verdict=""):
    print(f"{label:38}{''.join(f'{share:8.1%}' for share in shares)}  {verdict}", flush=True)


def heading(text, sizes=SIZES):
    print(f"\n{text:38}{''.join(f'{players:8}' for players in sizes)}")


def targets(options, executor):
    games = options.games
    heading(f"Won, of {games} games")
    met = True
    for a, b, least in TARGETS:
        results = play(a, b, games, options.seed, executor)
        shares = [result.wins / games for result in results]
        met &= (good := min(shares) >= least)
        label = f"{results[0].a.name} v {b.__name__}"
        row(label, shares, f"{'meets' if good else 'MISSES'} {least:.0%}")
    return met


def alone(bot, players, seed):
    """Whether a bot's game against itself was drawn, and the CPU time that it took."""
    start = time.process_time()
    final = jp.play(jp.Rules(players=players), [bot] * players, seed=seed).final
    return final.winner is None, time.process_time() - start


def selves(options, executor):
    # Not a match, where swapping equal sides would only play each game twice.
    seeds = range(options.seed, options.seed + options.games // 2)
    heading(f"Drawn against itself, of {len(seeds)} games")
    met, each = True, executor.map if executor else map
    for bot in Collector, Bluffer, Reader, Expert:
        tables = [list(each(partial(alone, bot, players), seeds)) for players in SIZES]
        shares = [fmean(drawn for drawn, _ in games) for games in tables]
        met &= (good := max(shares) < MOST_DRAWS)
        cost = f"{fmean(seconds for _, seconds in tables[-1]):.3f} s of CPU a game at 8"
        row(bot.__name__, shares, f"{'is' if good else 'IS NOT'} under {MOST_DRAWS:.0%}; {cost}")
    return met


def rivals(options, executor):
    games = max(2, options.games // 20 * 2)
    heading(f"Won by Expert, of {games} games")
    for rival in RIVALS:
        results = play(Expert, rival, games, options.seed, executor)
        row(rival.__name__, [result.wins / games for result in results])
    return True


def budgets(options, executor):
    games = max(2, options.games // 20 * 2)
    heading(f"Won under a budget, of {games} games")
    met = True
    for (a, b), budget in product(RUNGS, BUDGETS):
        results = play(a, b, games, options.seed, executor, sign_changes_per_round=budget)
        shares = [result.wins / games for result in results]
        met &= (good := min(shares) >= LEAST_UNDER_A_BUDGET)
        verdict = f"{'meets' if good else 'MISSES'} {LEAST_UNDER_A_BUDGET:.0%}"
        row(f"{a.__name__} v {b.__name__}, {budget} changes", shares, verdict)
    return met


def resumed(options, executor):
    # Each rebuilding hears the whole game again, so the games are short, and Expert is spared most.
    games, rules, met = options.games * 4, jp.Rules(players=4, word="GO"), True
    print(f"\nRebuilt with a new Random, against itself kept alive, in {games} games of four")
    for bot, chance in (Reader, 1), (Expert, 0.05):
        rebuilt = partial(Rebuilt, factory=bot, chance=chance, resumed=True)
        result = match(rebuilt, bot, games=games, rules=rules, seed=options.seed, executor=executor)
        score = (result.wins + result.draws / 2) / games
        met &= (good := EVEN[0] <= score <= EVEN[1])
        row(f"{bot.__name__}, before {chance:.0%} of wakes", [score], "even" if good else "UNEVEN")
    return met


def levels(options, executor):
    games, met = options.games, True
    heading(f"Score, in {games} games", LEVEL_SIZES)
    pairs = [(plain, level(1), (LEAST_FOR_A_BEGINNER, 1)) for plain in (Collector, Beginner)]
    for a, b, (low, high) in pairs + [(level(n), level(n - 1), STEP) for n in range(2, 11)]:
        results = play(a, b, games, options.seed, executor, LEVEL_SIZES)
        scores = [(result.wins + result.draws / 2) / games for result in results]
        met &= (good := low <= min(scores) and max(scores) <= high)
        verdict = f"{'meets' if good else 'MISSES'} {low:.0%} to {high:.0%}"
        row(f"{a.__name__} v {b.__name__}", scores, verdict)
    return met


def partners(options, executor):
    games, met, below = options.games, True, [0, 0]
    heading(f"Rounds won v level5, in {games} games", LEVEL_SIZES)
    for n in range(1, 11):
        shares = []
        for players in LEVEL_SIZES:
            team = [Collector] + [level(n)] * (players // 2 - 1)
            [result] = play(team, level(5), games, options.seed, executor, [players])
            shares.append(result.a.rounds_won / (result.a.rounds_won + result.b.rounds_won))
        met &= (good := all(share >= last for share, last in zip(shares, below, strict=True)))
        row(f"One Collector, the rest level{n}", shares, "no worse" if good else "WORSE")
        below = shares
    return met


def timing(options, _executor):
    seeds, met = range(options.seed, options.seed + options.games // 2), True
    print(f"\nThe surest rule of timing with 20 cases or more, in {len(seeds)} games of four")
    for bot in Reader, Expert, level(3), level(4), level(7), level(10):
        watch = Stopwatch(jp.play(jp.Rules(players=4), [bot] * 4, seed=seed) for seed in seeds)
        for kind, rules in ("calls", watch.rules_for_calls()), ("passes", watch.rules_for_passes()):
            rule = best(rules, cases=20)
            share = rule.share if rule else 0
            met &= (good := share <= MOST_FOR_A_STOPWATCH[kind])
            verdict = f"{'safe' if good else 'LEAKS'}: {rule.text if rule else 'no rule applies'}"
            row(f"{bot.__name__}, {len(getattr(watch, kind)):,} {kind}", [share], verdict)
    return met


def main():
    known = targets, selves, rivals, budgets, resumed, levels, partners, timing
    tables = {table.__name__: table for table in known}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="*", default=["targets", "selves"], help=", ".join(tables))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if unknown := [name for name in options.tables if name not in tables]:
        parser.error(f"{unknown[0]} is not one of {', '.join(tables)}")
    with ProcessPoolExecutor(options.jobs) if options.jobs > 1 else nullcontext() as executor:
        met = [tables[name](options, executor) for name in options.tables]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
