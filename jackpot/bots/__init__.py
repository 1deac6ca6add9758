"""Ready-made bots, and the aids that they are built from. Each sees only its view and its news."""

from jackpot.bots.bluffer import Bluffer
from jackpot.bots.collector import Collector
from jackpot.bots.expert import Expert
from jackpot.bots.random_bot import RandomBot
from jackpot.bots.reader import Reader
from jackpot.bots.signer import Signer

__all__ = ["Bluffer", "Collector", "Expert", "RandomBot", "Reader", "Signer"]
