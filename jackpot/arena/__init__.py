"""Matches between two bots, and contests between many, with intervals that can be trusted."""

from jackpot.arena.contests.results import ContestGame, ContestResult, Forfeit, Standing
from jackpot.arena.contests.running import contest
from jackpot.arena.evidence import Verdict
from jackpot.arena.isolation.failures import Cause, ProgramError
from jackpot.arena.isolation.programs import program
from jackpot.arena.matches import Interrupted, match
from jackpot.arena.matchup import BotCrash, Side
from jackpot.arena.results import Game, MatchResult, Tally

__all__ = [
    "BotCrash",
    "Cause",
    "ContestGame",
    "ContestResult",
    "Forfeit",
    "Game",
    "Interrupted",
    "MatchResult",
    "ProgramError",
    "Side",
    "Standing",
    "Tally",
    "Verdict",
    "contest",
    "match",
    "program",
]
