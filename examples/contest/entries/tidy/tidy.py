"""An entrant that keeps its longest suit, and sheds the rest at random. It never suspects."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.bots import Signer


class Tidy:
    def __init__(self, rng: Random) -> None:
        self.rng, self.signer = rng, Signer()

    def act(self, view: jp.Observation, news: Sequence[jp.Event]) -> jp.PlayerAction | None:
        self.signer.update(view, news)
        return self.signer.call(view) or self.signer.sign(view) or self.shed(view)

    def shed(self, view: jp.Observation) -> jp.Pass | None:
        passes = [action for action in jp.legal_actions(view) if isinstance(action, jp.Pass)]
        if not passes:
            return None
        [(longest, _)] = Counter(card.suit for card in view.hand).most_common(1)
        return self.rng.choice([each for each in passes if each.card.suit != longest] or passes)
