"""Matches and contests whose truth is known, to check the intervals and the early stop.

``python tests/measure/arena_simulation.py`` prints the manual's tables.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import comb, inf
from random import Random
from statistics import fmean, median

from jackpot.arena import Verdict
from jackpot.arena.statistics import scores
from jackpot.arena.statistics.ratings import MEAN, ratings
from jackpot.arena.statistics.scores import Rounds

STRENGTHS = (0.5, 0.55, 0.7, 0.9, 0.97)
LINKS = (-0.8, 0, 0.5, 1)
DRAWS = (0, 0.5)
ROUND_CHANCES = ((0.5,), (0.9,), (0.99,), (0.3, 0.7), (0.99,) * 9 + (0.5,))
FIELDS = {
    "close": (1400, 1450, 1500, 1520, 1560, 1600),
    "ladder": (3086, 2565, 2417, 1912, 1705, 1458, 1298, 1085, 830, 344, -201),
    "far apart": (3086, 2565, 1705, 1458, 1085, -201),
}
"""True ratings. The last two are like those of the shipped bots, with the levels and without."""

covers = cache(scores.covers)


def pair_odds(strength, link, draws):
    """The chance of each pair score, for a side whose true score is ``strength``.

    ``link`` ties a pair's two games together. If it is positive, it is the chance that the second
    ends as the first did. If negative, it is the chance that the cards decide, so that the side
    which was lucky in the first game is as unlucky in the second. ``draws`` is the share of draws,
    out of the most that such a score allows.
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
            if (verdict := scores.verdict(pairs, sequential=True)) is not Verdict.UNCLEAR:
                break
        verdicts[verdict] += 1
        hits += scores.covers(pairs, strength, sequential=True)
        lengths.append(2 * sum(pairs))
    return (
        {each: verdicts[each] / runs for each in Verdict if each != "drawn"},
        hits / runs,
        median(lengths),
    )


def true_round_share(chances):
    """The share of rounds won in endless games to seven, each pair at one of these chances."""
    won = played = 0
    for p, n in product(chances, range(7)):
        we_win, they_win = (comb(6 + n, n) * x**7 * (1 - x) ** n for x in (p, 1 - p))
        won += 7 * we_win + n * they_win
        played += (7 + n) * (we_win + they_win)
    return won / played


def round_coverage(chances, games, runs):
    """The share of matches whose interval for rounds won holds the truth."""
    rng, truth = Random(f"{chances} {games}"), true_round_share(chances)

    def pair():
        chance, total = rng.choice(chances), [0, 0]
        for _ in range(2):
            letters = [0, 0]
            while max(letters) < 7:
                letters[rng.random() >= chance] += 1
            total = [total[0] + letters[0], total[1] + letters[1]]
        return Rounds(*total)

    intervals = (
        scores.round_interval([pair() for _ in range(games // 2)], 14) for _ in range(runs)
    )
    return fmean(low <= truth <= high for low, high in intervals)


def rating_coverage(truth, games, runs, *, hopeless=False):
    """The share of intervals that hold the truth, and the share of entrants with a rating."""
    truth = (*truth, min(truth) - 3000) if hopeless else truth
    rng, held, rated = Random(f"{truth} {games}"), [], []
    for _ in range(runs):
        wins = [[0] * len(truth) for _ in truth]
        for i, j in combinations(range(len(truth)), 2):
            chance = 1 / (1 + 10 ** ((truth[j] - truth[i]) / 400))
            wins[i][j] = sum(rng.random() < chance for _ in range(games))
            wins[j][i] = games - wins[i][j]
        found = list(zip(ratings(wins), truth, strict=True))
        shift = MEAN - fmean([true for rating, true in found if rating.value is not None] or truth)
        for (value, low, high), true in found:
            rated.append(value is not None)
            if (low, high) != (None, None):
                held.append((low or -inf) <= true + shift <= (high or inf))
    return fmean(held), fmean(rated)


def print_rating_coverage():
    print("field, hopeless entrant: coverage (share rated) at 20, 40 and 200 games a pairing")
    for (name, truth), hopeless in product(FIELDS.items(), (False, True)):
        cells = (rating_coverage(truth, n, 500, hopeless=hopeless) for n in (20, 40, 200))
        print(name, hopeless, *(f"{held:.1%} ({rated:.0%})" for held, rated in cells), flush=True)


def print_round_coverage():
    print("a pair's chances of winning a round: coverage at 10, 20, 50 and 200 games")
    for chances in ROUND_CHANCES:
        shares = (f"{round_coverage(chances, games, 500):.1%}" for games in (10, 20, 50, 200))
        print(f"{chances}: {'  '.join(shares)}", flush=True)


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
    print_round_coverage()
    print_rating_coverage()
