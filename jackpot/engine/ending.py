"""The end of a round and of the game (E1 to E5)."""

from jackpot.engine.draft import Draft, amend
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Concede
from jackpot.model.events import EarlyEnd, GameEnded, Outcome, RoundEnded
from jackpot.model.phases import BETWEEN_ROUNDS, OVER
from jackpot.model.seats import TEAMS, Team

_round_ended = speedups.constructor(RoundEnded)


def end_round(game: Draft, at: float, outcome: Outcome, winner: Team | None) -> None:
    """The round's winner gets a letter, and completing the word wins the game (E1)."""
    ended = _round_ended(at, outcome, winner)
    a, b = game._ledger.score
    score = (a + (winner is TEAMS[0]), b + (winner is TEAMS[1]))
    game.phase, game.beat, game._call = BETWEEN_ROUNDS, None, None
    game._ledger = amend(game._ledger, score=score, last_round=ended)
    game.events += (ended,)
    if len(game.rules.letters) in score:
        end_game(game, at, winner)


def end_game(
    game: Draft, at: float, winner: Team | None, early_end: EarlyEnd | None = None
) -> None:
    """The game ends at once, and a call on the table lapses (E3)."""
    game.phase, game.beat, game._call = OVER, None, None
    game._ledger = amend(game._ledger, winner=winner, early_end=early_end)
    game.events += (GameEnded(at, winner, early_end),)


def concede(game: Draft, action: Concede) -> Reason | None:
    """A team gives up and the other wins (E4), or the game is abandoned with no winner (E5)."""
    if game.phase is OVER:  # K3: it goes through if a call won the game in this very step.
        return None if game.events else Reason.GAME_OVER
    if action.team is None:
        end_game(game, game.clock, None, EarlyEnd.ABANDONED)
    else:
        end_game(game, game.clock, action.team.other, EarlyEnd.CONCEDED)
    return None
