"""Matches between two bots, and contests between many, with intervals that can be trusted.

There is one way to play a game, and a match and a contest are two schedules over it. `entrants`
turns a name, a file or an object into a recipe for a bot. `seats` runs a recipe in a process of its
own. `fixtures` plays one game with those, and `scheduling` plays many on any executor. `statistics`
and `report` say what came of them.
"""

from jackpot.arena.contests.running import contest
from jackpot.arena.errors import BotCrash, Cause, ProgramError
from jackpot.arena.matches.matchup import Side
from jackpot.arena.matches.results import Game, MatchResult, Tally
from jackpot.arena.matches.running import Interrupted, match
from jackpot.arena.report.results import ContestGame, ContestResult, Forfeit, Standing
from jackpot.arena.seats.programs import program
from jackpot.arena.statistics.scores import Verdict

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
