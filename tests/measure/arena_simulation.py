"""Matches with a known true score, to check the arena's intervals and its early stop.

``python tests/measure/arena_simulation.py`` prints the manual's tables.
"""

from collections import Counter
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, median

from jackpot.arena import Verdict, evidence

STRENGTHS = (0.5, 0.55, 0.7, 0.9, 0.97)
LINKS = (-0.8, 0, 0.5, 1)
DRAWS = (0, 0.5)

covers = cache(evidence.covers)


def pair_odds(strength, link, draws):
    """The chance of each pair score, for a side whose true score is ``strength``.

    With chance ``link`` the second game ends as the first did. A negative link is the chance that
    its luck is the first's turned over, as when the cards decide. ``draws`` is the share of draws,
    of the most that such a score allows.
    """
    drawn = draws * 2 * min(strength, 1 - strength)
    lost = 1 - strength - drawn / 2
    spans = [(0, lost), (lost, lost + drawn), (lost + drawn, 1)]  # Of a game's luck, from 0 to 1.
    odds = [0.0] * 5
    for (i, (a, b)), (j, (c, d)) in product(enumerate(spans), repeat=2):
        apart = (b - a) * (d - c)
        c, d = (c, d) if link > 0 else (1 - d, 1 - c)
        odds[i + j] += (1 - abs(link)) * apart + abs(link) * max(0, min(b, d) - max(a, c))
    return odds


def coverage(strength, link, draws, games, runs):
    """The share of matches whose interval holds the true score."""
    rng, odds = Random(f"{strength} {link} {draws} {games}"), pair_odds(strength, link, draws)
    hits = 0
    for _ in range(runs):
        counts = Counter(rng.choices(range(5), odds, k=games // 2))
        hits += covers(tuple(counts[i] for i in range(5)), strength, sequential=False)
    return hits / runs


def early_stops(strength, link, draws, games, runs):
    """The share of each verdict, the share of intervals that hold the truth, the median length."""
    rng, odds = Random(f"{strength} {link} {draws}"), pair_odds(strength, link, draws)
    verdicts, hits, lengths = Counter(), 0, []
    for _ in range(runs):
        pairs = [0] * 5
        for outcome in rng.choices(range(5), odds, k=games // 2):
            pairs[outcome] += 1
            if (verdict := evidence.verdict(pairs, sequential=True)) is not Verdict.UNCLEAR:
                break
        verdicts[verdict] += 1
        hits += evidence.covers(pairs, strength, sequential=True)
        lengths.append(2 * sum(pairs))
    return {each: verdicts[each] / runs for each in Verdict}, hits / runs, median(lengths)


def print_coverage():
    print("games  coverage: mean, lowest (at strength, link, draws), highest")
    for games in (4, 10, 20, 50, 200, 1000):
        cells = {case: coverage(*case, games, 4000) for case in product(STRENGTHS, LINKS, DRAWS)}
        worst = min(cells, key=cells.get)
        shares = list(cells.values())
        print(f"{games:5}  {fmean(shares):.1%}  {cells[worst]:.1%} {worst}  {max(shares):.1%}")


def print_early_stops():
    print("strength, link, draws: verdicts, coverage, median games (of at most 2,000)")
    cases = [(0.5, link, 0) for link in LINKS] + [(0.5, 0, 0.5)]
    for case in cases + [(strength, 0, 0) for strength in (0.52, 0.55, 0.6, 0.7, 0.9)]:
        verdicts, covered, length = early_stops(*case, 2000, 1000)
        shares = "  ".join(f"{verdict} {share:.1%}" for verdict, share in verdicts.items())
        print(f"{case}: {shares}  coverage {covered:.1%}  {length:.0f}", flush=True)


if __name__ == "__main__":
    print_coverage()
    print_early_stops()
