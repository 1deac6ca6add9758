"""``jackpot watch`` and ``jackpot replay``."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from jackpot.bots import Bluffer, Reader
from jackpot.cli.story import tell_story
from jackpot.errors import DecodeError
from jackpot.hosting.virtual import play
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat, seating
from jackpot.record import Record

_LARGEST_FILE = 100_000_000

Seat = Annotated[int | None, typer.Option(help="Show only what this seat sees. Seats start at 0.")]


def watch(
    players: Annotated[int, typer.Option(help="4, 6 or 8.")] = Rules().players,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    seat: Seat = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the record there, replacing it.")
    ] = None,
) -> None:
    """Play a game between bots, Readers (team A) against Bluffers, and tell it."""
    rules = Rules(players=players)
    if seat is not None:
        as_seat(seat, players)
    chosen = secrets.randbelow(10**9) if seed is None else seed
    record = play(
        rules, seating([Reader] * (players // 2), [Bluffer] * (players // 2)), seed=chosen
    )
    if save is not None:
        save.write_bytes(record.dumps().encode())
    tell_story(record, seat)
    if seed is None:
        typer.echo(f"To see this game again, add --seed {chosen}", err=True)


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as from watch --save.")],
    seat: Seat = None,
    drop_torn_line: Annotated[
        bool, typer.Option("--drop-torn-line", help="Skip a last line that a crash cut short.")
    ] = False,
) -> None:
    """Tell a saved game again."""
    with file.open("rb") as stream:
        text = stream.read(_LARGEST_FILE + 1)  # Enough to refuse it, however large it is.
    try:
        record = Record.loads(text, drop_torn_line=drop_torn_line, max_size=_LARGEST_FILE)
    except DecodeError as error:
        problem = str(error).replace("drop_torn_line=True", "--drop-torn-line")
        raise DecodeError(f"{str(file)!r}: {problem}") from None
    tell_story(record, seat)
