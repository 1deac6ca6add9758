"""What ``jackpot contest`` prints."""

from typing import Any

import attrs
from rich.console import Console
from rich.table import Table

from jackpot.arena import ContestGame, ContestResult
from jackpot.arena.report.cross_table import cross_table_of
from jackpot.arena.report.wording import interval_text, points_text, think_text
from jackpot.cli.shell import command_line
from jackpot.cli.tables import CROSS_TABLE_KEY, drawn_cross_table, table, text
from jackpot.cli.text import printable

_WIDEST_CROSS_TABLE = 6  # Entrants. The page has room for more.


def as_data(result: ContestResult) -> dict[str, Any]:
    """The report for ``--json``."""
    return {
        "standings": [attrs.asdict(row) for row in result.standings],
        "cross_table": cross_table_of(result),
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
    if 2 < len(names := [row.name for row in result.standings]) <= _WIDEST_CROSS_TABLE:
        console.print(drawn_cross_table(names, cross_table_of(result)), CROSS_TABLE_KEY, "")
    lines = []
    for row in result.standings:
        if lost := [g for g in result.games if g.forfeit and g.forfeit.name == row.name]:
            lines += _forfeit(lost[0], len(lost))
    missing = f", with {result.unplayed:,} still to play" if result.unplayed else ""
    lines.append(f"{len(result.games):,} games count, {result.played:,} of them new{missing}.")
    lines.append(f"The leaderboard is {result.page}")
    # Lines are left whole, so that a command can be copied.
    console.print(printable("\n".join(lines)), soft_wrap=True)


def _standings(result: ContestResult) -> Table:
    figures = ["Points", "Won", "Lost", "Drawn", "Rating", "95% interval", "Per wake"]
    standings = table(["", "Entrant"], figures)
    for row in result.standings:
        standings.add_row(
            str(row.place),
            text(row.name),
            points_text(row.points),
            *(f"{count:,}" for count in (row.wins, row.losses, row.draws)),
            "" if row.rating is None else f"{row.rating:.0f}",
            interval_text(row.interval),
            think_text(row.think),
        )
    return standings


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
