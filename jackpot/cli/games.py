"""``jackpot watch`` and ``jackpot replay``."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from jackpot.bots import Bluffer, Reader
from jackpot.cli.story import tell_story
from jackpot.hosting.virtual import play
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat, seating
from jackpot.record import Record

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
    record = play(rules, seating([Reader] * (players // 2), [Bluffer] * (players // 2)), seed=chosen)
    if save is not None:
        save.write_bytes(record.dumps().encode())
    tell_story(record, seat)
    if seed is None:
        typer.echo(f"To see this game again, add --seed {chosen}", err=True)


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as from watch --save.")],
    seat: Seat = None,
) -> None:
    """Tell a saved game again."""
    tell_story(Record.loads(file.read_bytes()), seat)
