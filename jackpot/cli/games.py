"""``jackpot watch`` and ``jackpot replay``."""

import io
import secrets
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import attrs
import typer

from jackpot import review
from jackpot.arena.entrants.named import read_side
from jackpot.arena.files import replace_file
from jackpot.arena.fixtures import play_fixture
from jackpot.arena.matches.matchup import Matchup, as_side, name_of
from jackpot.arena.terms import Terms
from jackpot.cli.flags import with_table_flags
from jackpot.cli.story import Story
from jackpot.cli.text import printable
from jackpot.errors import DecodeError, InvalidValue, JackpotError
from jackpot.model.pace import Pace
from jackpot.model.phases import Phase
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.record import MAX_SIZE, Record
from jackpot.review.names import MAX_NAME, one_line
from jackpot.review.viewers import Viewer

# A name begins with its team's letter, so the teams can be told apart without colour.
_NAMES = ("Ada", "Bisi", "Amaka", "Bola", "Audu", "Binta", "Ayo", "Buchi")
_BOTS_HELP = "as in the arena: expert, mybot.py:MyBot, or expert+reader for a mixed team."

Seat = Annotated[
    str | None,
    typer.Option(metavar="N", help="Show only what this seat sees: from 0, 'spectator' or 'all'."),
]
Live = Annotated[bool, typer.Option("--live", help="Tell it at the table's pace. Ctrl-C stops.")]
EveryMove = Annotated[
    bool, typer.Option("--every-move", help="Tell all that happens, not only the highlights.")
]


@with_table_flags
def watch(
    team_a: Annotated[str, typer.Argument(help=f"Team A's bot, named {_BOTS_HELP}")] = "reader",
    team_b: Annotated[str, typer.Argument(help="Team B's bot.")] = "bluffer",
    *,
    rules: Rules,
    pace: Pace,
    live: Live = False,
    every_move: EveryMove = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same game.")
    ] = None,
    seat: Seat = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the record to this new file.")
    ] = None,
) -> None:
    """Play a game between bots, and tell it."""
    viewer = _viewer(seat, rules)
    if save is not None and save.is_file():
        raise InvalidValue(f"--save would replace {str(save)!r}. Name another file, or delete it")
    chosen = secrets.randbelow(10**9) if seed is None else seed
    a, b = as_side(read_side(team_a), "team A", rules), as_side(read_side(team_b), "team B", rules)
    with closing(Matchup(a, b, Terms(rules=rules, pace=pace), chosen)) as matchup:
        record, failure = _play(matchup)
    if save is not None and not failure:
        replace_file(save, record.dumps().encode())
    try:
        Story(record, viewer).tell(live=live, brief=not every_move)
        if not live and not failure and sys.stdout.isatty():
            typer.echo("\nTo watch it at the table's pace, add --live", err=True)
    finally:
        if seed is None:
            typer.echo(f"To see this game again, add --seed {chosen}", err=True)
    if failure:
        raise JackpotError(printable(failure))


def _play(matchup: Matchup) -> tuple[Record, str]:
    """The game with its names, as far as it went, and what to say of a bot that failed."""
    bots = matchup.bots_of(0)
    a, b = (one_line(side.name, MAX_NAME) for side in (matchup.a, matchup.b))
    names = {f"seat {seat}": _NAMES[seat] for seat in range(len(bots))}
    tags = {"event": f"{a} (team A) against {b} (team B)", **names}
    played = play_fixture(attrs.evolve(matchup.fixture(0), seed=matchup.seed, tags=tags))
    if (failure := played.failure) is None:
        return played.record, ""
    if isinstance(error := matchup.crash_of(0, failure), InvalidValue):  # It was never loaded.
        raise error
    who = f"{name_of([bots[failure.error.seat]])} failed. In seat {failure.error.seat}, it"
    return played.record, f"{who} {failure.problem}\n{failure.trace}".rstrip()


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as from watch --save.")],
    seat: Seat = None,
    drop_torn_line: Annotated[
        bool, typer.Option("--drop-torn-line", help="Skip a last line that a crash cut short.")
    ] = False,
    round: Annotated[
        int | None,
        typer.Option(metavar="N", help="Tell only this round, from 1. A page opens at it."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write a page for a browser there, replacing it."),
    ] = None,
    live: Live = False,
    every_move: EveryMove = False,
) -> None:
    """Tell a saved game again, or make a page of it."""
    if html is not None and live:
        raise InvalidValue("give --html or --live, not both")
    # The name catches another record too, as in: jackpot replay --html *.jsonl
    if html and html.is_file() and (html.samefile(file) or html.suffix.lower() == ".jsonl"):
        raise InvalidValue(f"--html would replace the record {str(html)!r}. Name another file")
    record = _read(file, drop_torn_line=drop_torn_line)
    viewer = _viewer(seat, record.start.rules)
    if html is None:
        Story(record, viewer).tell(round=round, live=live, brief=not every_move)
    elif seat is None and record.final.phase is not Phase.OVER:
        raise InvalidValue(
            "the game is unfinished, so say who will see the page: "
            "--seat N, --seat spectator, or --seat all to show every secret"
        )
    else:
        replace_file(html, review.html(record, viewer, round=round).encode())
        typer.echo(printable(f"Open this in a browser: {html}"), err=True)


def _viewer(seat: str | None, rules: Rules) -> Viewer:
    if seat is None or seat.strip().lower() == "all":
        return review.ALL
    if seat.strip().lower() == "spectator":
        return None
    try:
        number = int(seat)
    except ValueError:
        problem = f"{seat!r} is not a whole number, 'spectator' or 'all'."
        raise typer.BadParameter(problem, param_hint="'--seat'") from None
    return as_seat(number, rules.players)


def _read(file: Path, *, drop_torn_line: bool) -> Record:
    try:
        return Record.loads(_contents(file), drop_torn_line=drop_torn_line)
    except DecodeError as error:
        problem = str(error).replace("drop_torn_line=True", "--drop-torn-line")
    except MemoryError:
        problem = "there is not enough memory to read it"
    raise DecodeError(f"{str(file)!r}: {problem}")


def _contents(file: Path) -> bytes:
    """A file or a pipe, read in pieces, since ``read(n)`` reserves n bytes whatever is there."""
    size, contents = file.stat().st_size, io.BytesIO()
    with file.open("rb") as stream:
        while size <= MAX_SIZE and (piece := stream.read(1 << 16)):
            contents.write(piece)
            size = max(size, contents.tell())
    if size > MAX_SIZE:
        raise DecodeError(f"the file is too long: a record may have {MAX_SIZE:,} bytes")
    return contents.getvalue()
