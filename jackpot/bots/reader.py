"""A first Reader."""

from jackpot.bots.bluffer import Bluffer


class Reader(Bluffer):
    """Plays as `Bluffer` does, so far."""
