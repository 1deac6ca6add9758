"""Reasons to play a match's game again. They are functions here, so that a worker can run them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jackpot import review
from jackpot.arena.matchup import Matchup
from jackpot.arena.results import Game
from jackpot.errors import JackpotError
from jackpot.record import Record


def repeats(pair: Sequence[Game]) -> bool:
    """Whether a pair's games end as they did. If not, a bot has a memory or chance of its own."""
    try:
        # Backwards, so that a bot which remembers deals is found out in any process. One that has
        # not seen this deal plays the second game blind, and one that has knows the first.
        for game in reversed(pair):
            game.replay()
    except JackpotError:
        return False
    return True


def page_of(matchup: Matchup, number: int, saved: Path) -> str:
    """The replay page of a saved game, with the notes that its bots give in a rerun."""
    notes = review.Notes(matchup.bots_of(number))
    with suppress(JackpotError):  # The game went differently this time, which the page says.
        matchup.play(number, notes.on_wake, notes.bots)
    return review.html(Record.loads(saved.read_bytes()), review.ALL, notes=notes)
