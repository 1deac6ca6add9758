"""Ready-made bots. Each sees only its view and its news."""

from jackpot.bots.collector import Collector
from jackpot.bots.random_bot import RandomBot

__all__ = ["Collector", "RandomBot"]
