"""Ready-made bots, and the aids that they are built from. Each sees only its view and its news."""

from jackpot.bots.bluffer import Bluffer
from jackpot.bots.champion import Champion
from jackpot.bots.collector import Collector
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.counting.neighbour_count import NeighbourCount
from jackpot.bots.expert import Expert
from jackpot.bots.levels import level
from jackpot.bots.random_bot import RandomBot
from jackpot.bots.reader import Reader
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.signing.signer import Signer
from jackpot.bots.signing.timing import Timing
from jackpot.bots.wall import Wall

__all__ = [
    "Bluffer",
    "CardTracker",
    "Champion",
    "Collector",
    "Expert",
    "NeighbourCount",
    "RandomBot",
    "Reader",
    "Signer",
    "TellReader",
    "Timing",
    "Wall",
    "level",
]
