"""Compare two bots over paired games, with an interval that can be trusted."""

from jackpot.arena.evidence import Verdict
from jackpot.arena.matches import Interrupted, match
from jackpot.arena.matchup import BotCrash, Side
from jackpot.arena.results import Game, MatchResult, Tally

__all__ = ["BotCrash", "Game", "Interrupted", "MatchResult", "Side", "Tally", "Verdict", "match"]
