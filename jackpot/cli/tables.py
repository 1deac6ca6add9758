"""Tables for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from jackpot.arena.report.cross_table import Cell, CrossTable
from jackpot.cli.text import printable

CROSS_TABLE_KEY = "Each row's wins, losses and any draws against each column."


def text(words: str, style: str = "") -> Text:
    """Anyone's text, which stays text."""
    return Text(printable(words), style)


def table(left: Sequence[str], right: Sequence[str]) -> Table:
    """An empty table, with columns of words and then columns of figures."""
    # Folded, since a cropped number is a wrong number.
    columns = [Column(text(name), overflow="fold") for name in left]
    columns += [Column(text(name), overflow="fold", justify="right") for name in right]
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def drawn_cross_table(names: Sequence[str], cells: CrossTable) -> Table:
    drawn = table(["", ""], [f"vs {number}" for number in range(1, len(names) + 1)])
    for number, (name, row) in enumerate(zip(names, cells, strict=True), 1):
        drawn.add_row(str(number), text(name), *map(_cell, row))
    return drawn


def _cell(cell: Cell | None) -> Text:
    if cell is None:
        return Text("·", "dim")
    return Text(str(cell), "green" if cell.score > 0.5 else "red" if cell.score < 0.5 else "")
