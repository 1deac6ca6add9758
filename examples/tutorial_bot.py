"""The tutorial's bot, which beats Bluffer. Run this file to see a short match."""

from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Bluffer, Signer, TellReader


class Watchful:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.signer = Signer()
        self.reader = TellReader()

    def act(self, view: jp.Observation, news: Sequence[jp.Event]) -> jp.PlayerAction | None:
        self.signer.update(view, news)
        self.reader.update(view, news)
        if view.beat:
            return self.suspect(view)
        return (
            self.cover(view) or self.signer.call(view) or self.signer.sign(view) or self.give(view)
        )

    def suspect(self, view: jp.Observation) -> jp.Suspect | None:
        odds = self.reader.named()
        suspects = [a for a in jp.legal_actions(view) if isinstance(a, jp.Suspect)]
        return max(suspects, key=lambda a: odds[a.target], default=None)

    def cover(self, view: jp.Observation) -> jp.Fire | None:
        mine = [fired.at for fired in view.tell_log if fired.seat == view.seat]
        just_fired = bool(mine) and view.clock - mine[-1] < 3
        if self.signer.call(view) and not just_fired:
            return self.signer.decoy(view, self.rng)
        return None

    def give(self, view: jp.Observation) -> jp.Pass | None:
        passes = [a for a in jp.legal_actions(view) if isinstance(a, jp.Pass)]
        self.rng.shuffle(passes)
        suits = [card.suit for card in view.hand]
        return min(passes, key=lambda a: suits.count(a.card.suit), default=None)


if __name__ == "__main__":
    print(match(Watchful, Bluffer, games=20))
