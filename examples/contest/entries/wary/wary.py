"""An entrant that plays as Collector does, but now and then suspects whoever fires a tell."""

from collections.abc import Sequence
from random import Random

import jackpot as jp
from jackpot.bots import Collector


class Wary:
    def __init__(self, rng: Random, hunch: float = 0.5) -> None:
        self.rng, self.hunch = rng, hunch
        self.collector = Collector(rng)

    def act(
        self, view: jp.Observation, news: Sequence[jp.Event]
    ) -> jp.PlayerAction | jp.Wait | None:
        usual = self.collector.act(view, news)
        fired = {event.seat for event in news if isinstance(event, jp.Fired)}
        for action in jp.legal_actions(view) if usual is None else ():
            is_suspect = isinstance(action, jp.Suspect) and action.target in fired
            if is_suspect and self.rng.random() < self.hunch:
                return action
        return usual
