"""What search is worth: examples/search_bot.py against the Bluffer that it wraps.

    python -m tests.measure.search

It takes about five CPU minutes, and fails unless the example is the better at both table sizes.
"""

import sys
from collections import Counter
from random import Random

import jackpot as jp
from examples.search_bot import SearchBot
from jackpot.arena import match
from jackpot.bots import Bluffer, CardTracker, TellReader

SEED = 9000  # The example was tuned on seed 1.
GAMES = 50


class OnlyPasses(SearchBot):
    def stops(self, state, choice):
        return False


def good_calls(players, games=10, worlds=10):
    """How often a call in Bluffers' games is good: really, and in its opponents' worlds."""
    rng, good, calls = Random(SEED), Counter(), 0
    for seed in range(SEED, SEED + games):
        record = jp.play(jp.Rules(players=players), [Bluffer] * players, seed=seed)
        trackers = [CardTracker(), CardTracker()]
        readers = [TellReader(cards) for cards in trackers]
        for _, _, state in record.steps():
            for seat, reader in enumerate(readers):
                reader.update(jp.observe(state, seat), jp.news(state, seat))
            if isinstance(state.events[0], jp.Called) and state.beat:
                seat = 0 if state.beat.team is jp.Team.B else 1
                view, cards, named = jp.observe(state, seat), trackers[seat], readers[seat].named()
                calls += worlds
                for _ in range(worlds):
                    good["real"] += is_good(state)
                    good["drawn evenly"] += is_good(jp.imagine(view, rng, known=cards.known))
                    good["drawn by the odds"] += is_good(cards.imagine(rng, named=named))
    return ", ".join(f"{name} {count} of {calls}" for name, count in good.items())


def is_good(state):
    return jp.apply(state, jp.Tick(), state.beat.ends_at).events[0].won


def main():
    better = []
    for players in 4, 8:
        print(f"{players} players. Good calls: {good_calls(players)}")
        for bot in SearchBot, OnlyPasses:
            result = match(bot, Bluffer, games=GAMES, rules=jp.Rules(players=players), seed=SEED)
            score = f"{result.wins}-{result.losses}-{result.draws}"
            rounds = f"{result.a.rounds_won}-{result.b.rounds_won}"
            print(f"  {bot.__name__}: games {score}, rounds {rounds}, {result.verdict}", flush=True)
            better.append(bot is OnlyPasses or result.verdict == "better")
    return 0 if all(better) else 1


if __name__ == "__main__":
    sys.exit(main())
