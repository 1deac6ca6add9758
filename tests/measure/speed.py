"""The benchmark behind ``nox -s bench``. It reports, and never fails on a timing.

Each ratio is ours over the peer's, in steps per CPU second: the median of 15 back-to-back pairs,
so that a busy machine slows both sides alike.
"""

import platform
import statistics
import time
from collections import Counter

import footprint
import workloads

PAIRS = 15
SHORTEST_RUN = 0.04


def rate(job):
    """Steps per CPU second."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SHORTEST_RUN:
        steps += job()
    return steps / spent


def compare(work, ours, peer, theirs):
    ours(), theirs()  # Warm both up.
    pairs = [(rate(ours), rate(theirs)) for _ in range(PAIRS)]
    low, ratio, high = statistics.quantiles([a / b for a, b in pairs], n=4)
    speed = statistics.median(a for a, _ in pairs)
    print(f"{work:<12}{speed:>11,.0f}  {peer:<22}{ratio:>6.2f}x  {low:.2f} to {high:.2f}")


def main():
    game, long_round = workloads.recorded_game(), workloads.long_round()
    mix = Counter(type(action).__name__ for _, action, _ in game).most_common()
    print(f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}")
    print(f"{len(game)} steps: " + ", ".join(f"{n / len(game):.0%} {kind}" for kind, n in mix))
    print(f"\n{'work':<12}{'steps/s':>11}  {'peer':<22}{'ratio':>7}  quartiles")
    branch, turn, uno = workloads.branch(game), workloads.turn(game), workloads.uno_step()
    compare("branch", branch, "OpenSpiel hearts", workloads.hearts_branch())
    compare("branch", branch, "python-chess", workloads.chess_branch())
    compare("replay", workloads.replay(game), "OpenSpiel hearts", workloads.hearts_replay())
    compare("replay", workloads.replay(game), "the same, in place", workloads.hearts_in_place())
    compare("turn", turn, "OpenSpiel hearts", workloads.hearts_turn())
    compare("turn", turn, "RLCard UNO", uno)
    compare("play", workloads.play(), "RLCard UNO", uno)
    late, early = workloads.branch(long_round[3_700:]), workloads.branch(long_round[:200])
    compare("late passes", late, "the first 200 passes", early)
    print(f"\nBytes per retained state: {footprint.bytes_per_state(game):,.0f}")
    print(f"import jackpot over import attrs: {footprint.import_ratio(PAIRS):.2f}x")
    print(f"The arena on two processes: {footprint.arena_speedup():.2f}x")
    per_game, tables = footprint.live_tables()
    print(f"A game of eight Experts: {per_game:.2f} CPU seconds")
    print(f"Live tables of eight Experts on one core: {tables:,.0f}")


if __name__ == "__main__":
    main()
