"""Each arcade bot against random players: ``python -m tests.measure.arcade_bots``.

The bot takes each seat in turn, and a shared win counts as its share. The bots were tuned on
seeds below 100,000.
"""

from random import Random
from statistics import mean, stdev

from examples.arcade.__main__ import GAMES

FIRST_SEED = 1_000_000
GAMES_EACH = 840  # Every number of players divides it.


def shares(name, *, players, games):
    """The bot's share of the win in each game."""
    game, bot = GAMES[name]
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        state, events = game.new_game(players, seed)
        seat, random = seed % players, Random(seed)
        while state.turn is not None:
            view = game.observe(state, state.turn)
            action = bot(view) if view.seat == seat else random.choice(game.legal_actions(view))
            state, events = game.apply(state, view.seat, action)
        winners = events[-1].winners
        yield (seat in winners) / len(winners)


def main():
    print(f"{GAMES_EACH} games each, with 95% intervals")
    for name, entry in GAMES.items():
        for players in entry.game.PLAYERS:
            won = list(shares(name, players=players, games=GAMES_EACH))
            margin = 1.96 * stdev(won) / len(won) ** 0.5
            print(f"{name:<13}{players}{mean(won):>8.1%} +/- {margin:.1%}, par {1 / players:.1%}")


if __name__ == "__main__":
    main()
