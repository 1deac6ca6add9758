"""``--replay``: one game of a match, told or made into a page."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from jackpot import review
from jackpot.arena.files import replace_file
from jackpot.arena.matches.matchup import name_of
from jackpot.cli.arena.session import Session, explained
from jackpot.cli.story import Story
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue


def replay_game(session: Session, number: int, round: int | None, page: Path | None) -> None:
    """Tell a game, or write its page, up to any failure."""
    if page is not None and page.is_file() and page.suffix.lower() not in (".html", ".htm"):
        raise InvalidValue(f"--html would replace {page}. Name a file that ends in .html")
    matchup = session.matchup(0, 1)
    with redirect_stdout(sys.stderr):
        played = matchup.play(number, notes=page is not None)
    if played.failure is not None:
        error = matchup.crash_of(number, played.failure)
        if isinstance(error, InvalidValue):
            raise error
        session.error = explained(error)
    seats = (f"{seat} {name_of([bot])}" for seat, bot in enumerate(matchup.bots_of(number)))
    print(printable(f"Game {number}, seed {matchup.seed_of(number)}. Seats: {', '.join(seats)}."))
    if page is None:
        Story(played.record, review.ALL).tell(round=round)
    else:
        html = review.html(played.record, review.ALL, round=round, notes=played.notes)
        replace_file(page, html.encode())
        print(printable(f"Open this in a browser: {page}"))
