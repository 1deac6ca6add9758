"""What ``jackpot contest`` prints."""

from typing import Any

import attrs
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from jackpot.arena import ContestGame, ContestResult
from jackpot.arena.shell import command_line
from jackpot.cli.text import printable


def as_data(result: ContestResult) -> dict[str, Any]:
    """The report for ``--json``."""
    return {
        "standings": [attrs.asdict(row) for row in result.standings],
        "played": result.played,
        "unplayed": result.unplayed,
        "games": len(result.games),
        "forfeits": [
            attrs.asdict(game.forfeit)
            | {"against": game.winner, "number": game.number, "record": str(game.record)}
            for game in result.games
            if game.forfeit
        ],
        "notes": result.notes,
        "page": str(result.page),
    }


def print_report(result: ContestResult) -> None:
    """The standings, an example of each entrant's forfeits, and where the page is."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(_standings(result))
    lines = [""]
    for row in result.standings:
        if lost := [g for g in result.games if g.forfeit and g.forfeit.name == row.name]:
            lines += _forfeit(lost[0], len(lost))
    missing = f", with {result.unplayed:,} still to play" if result.unplayed else ""
    lines.append(f"{len(result.games):,} games count, {result.played:,} of them new{missing}.")
    lines.append(f"The leaderboard is {result.page}")
    # Lines are left whole, so that a command can be copied.
    console.print(printable("\n".join(lines)), soft_wrap=True)


def _standings(result: ContestResult) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(justify="right")
    table.add_column("Entrant", overflow="fold")
    for heading in "Rating", "95% interval", "Won", "Lost", "Drawn", "Forfeits":
        table.add_column(heading, justify="right", no_wrap=True)
    for place, row in enumerate(result.standings, 1):
        low, high = row.interval
        counts = (f"{count:,}" for count in (row.wins, row.losses, row.draws, row.forfeits))
        name = Text(printable(row.name))
        table.add_row(str(place), name, f"{row.rating:.0f}", f"{low:.0f} to {high:.0f}", *counts)
    return table


def _forfeit(game: ContestGame, count: int) -> list[str]:
    forfeit = game.forfeit
    assert forfeit is not None
    details = (
        f"In game {game.number} against {game.winner}, seat {forfeit.seat} {forfeit.message}",
        forfeit.line,
        command_line(["jackpot", "replay", game.record]),
    )
    heading = f"{forfeit.name} forfeited {count:,} game{'s' * (count > 1)}."
    return [heading, *("  " + " ".join(line.splitlines()) for line in details if line), ""]
