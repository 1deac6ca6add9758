"""A whole bot in twenty lines. Run this file to see it play a game."""

from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.bots import RandomBot, Signer


class MyBot:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.signer = Signer()

    def act(self, view: jp.Observation, news: Sequence[jp.Event]) -> jp.PlayerAction | None:
        self.signer.update(view, news)
        if action := self.signer.call(view) or self.signer.sign(view):
            return action
        passes = [a for a in jp.legal_actions(view) if isinstance(a, jp.Pass)]
        self.rng.shuffle(passes)
        suits = [card.suit for card in view.hand]
        return min(passes, key=lambda a: suits.count(a.card.suit), default=None)


if __name__ == "__main__":
    final = jp.play(jp.Rules(players=4), [MyBot, RandomBot] * 2, seed=7).final
    print(f"MyBot {final.score[0]}, RandomBot {final.score[1]}")
