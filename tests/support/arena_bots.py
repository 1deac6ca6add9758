"""Bots for the arena's tests. They are in a module so that worker processes can import them."""

import json
import random
import sys

import jackpot as jp
from jackpot.bots import Collector

SHORT = jp.Rules(players=4, word="J", max_moves=20)
"""Games of about a millisecond, some of them drawn."""


class Sleepy(Collector):
    """Never calls in about one seat of three, so it is a little worse than Collector."""

    def __init__(self, rng):
        super().__init__(rng)
        self.asleep = rng.random() < 0.3

    def act(self, view, news):
        answer = super().act(view, news)
        if self.asleep and isinstance(answer, jp.Call):
            return jp.Pass(view.seat, view.hand[0]) if view.holder == view.seat else None
        return answer


class Fragile(Collector):
    """Raises in a few games, inside the standard library."""

    def __init__(self, rng):
        super().__init__(rng)
        self.doomed = rng.random() < 0.02

    def act(self, view, news):
        if self.doomed:
            json.loads("not JSON")
        return super().act(view, news)


class Idle:
    def __init__(self, rng):
        pass

    def act(self, view, news):
        return None


class Quitter(Idle):
    def act(self, view, news):
        sys.exit()


class Forgetful(Collector):
    """Shares one generator between all its games."""

    shared = random.Random(0)

    def __init__(self, rng):
        super().__init__(self.shared)


class Unloadable:
    """Pickles, but no worker can load it, as with a class defined in a notebook."""

    def __call__(self, rng):
        return Collector(rng)

    def __reduce__(self):
        return getattr, (int, "NotebookBot")
