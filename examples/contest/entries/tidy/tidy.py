"""An entrant that collects a suit, signs and calls. It never suspects."""

from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.bots import Signer


class Tidy:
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
