"""The bottom rung: legal, and nothing more."""

from collections.abc import Sequence
from random import Random

from jackpot import Bot, Event, Observation, PlayerAction, legal_actions


class RandomBot(Bot):
    """Takes a random legal action: always as the holder, and now and then otherwise."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        """See `Bot.act`."""
        actions = legal_actions(view)
        if actions and (view.holder == view.seat or self._rng.random() < 0.1):
            return self._rng.choice(actions)
        return None
