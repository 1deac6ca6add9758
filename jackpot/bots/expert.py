"""A first Expert."""

from jackpot.bots.bluffer import Bluffer


class Expert(Bluffer):
    """Plays as `Bluffer` does, so far."""
