"""``--replay``: one game, played in this process so that ``print`` and ``breakpoint`` work."""

import faulthandler
import sys
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path

from jackpot import review
from jackpot.arena import BotCrash
from jackpot.arena.files import replace_file
from jackpot.arena.matchup import name_of
from jackpot.arena.traces import users_trace, write_stack_on_crash
from jackpot.cli.arena.failures import crash_message
from jackpot.cli.arena.run import Run
from jackpot.cli.story import Story
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue
from jackpot.review import ALL


def replay_game(run: Run, number: int, page: Path | None) -> str:
    """Tell a game, or write its page, up to any failure. Gives what to say of a stuck bot."""
    if page is not None and page.is_file() and page.suffix.lower() not in (".html", ".htm"):
        raise InvalidValue(f"--html would replace {page}. Name a file that ends in .html")
    if not faulthandler.is_enabled():
        write_stack_on_crash(2)  # A segmentation fault then prints the bot's line.
    matchup = run.matchup(0, 1)
    bots = matchup.bots_of(number)
    notes = review.Notes(bots)
    try:
        with redirect_stdout(sys.stderr):
            for bot in chain(*run.sides):
                bot.load()
        seats = ", ".join(f"{seat} {name_of([bot])}" for seat, bot in enumerate(bots))
        heading = f"Game {number}, seed {matchup.seed_of(number)}. Seats: {seats}."
        print(printable(heading), flush=True)
        if page is None:
            record, _ = matchup.play(number)
        else:
            record, _ = matchup.play(number, notes.on_wake, notes.bots)
    except BotCrash as crash:
        record, run.error = crash.record, crash_message(crash, "")
    except KeyboardInterrupt as error:
        run.interrupted = True
        trace = users_trace(error).removesuffix("KeyboardInterrupt")
        return f"Interrupted in game {number}.\n{trace}".rstrip()
    if page is None:
        Story(record, ALL).tell()
    else:
        replace_file(page, review.html(record, review.ALL, notes=notes).encode())
        print(printable(f"Open this in a browser: {page}"))
    return ""
