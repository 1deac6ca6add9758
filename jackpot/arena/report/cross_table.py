"""Each side's games against each other side, for a terminal, JSON or a page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from jackpot.arena.report.results import ContestResult


class Cell(NamedTuple):
    """One side's games against another."""

    wins: int
    losses: int
    draws: int

    @property
    def score(self) -> float:
        """The share of them that it won, a draw counting half."""
        return (self.wins + self.draws / 2) / sum(self)

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}" + (f"–{self.draws}" if self.draws else "")


CrossTable: TypeAlias = Sequence[Sequence[Cell | None]]
"""``table[i][j]`` is side ``i``'s games against side ``j``, if they have played."""


def cross_table(size: int, games: Iterable[tuple[int, int, float]]) -> CrossTable:
    """The table of these games. Each is two sides, and what the first scored: 1, 0 or 0.5."""
    counts: Counter[tuple[int, int, float]] = Counter()
    for one, other, score in games:
        counts.update([(one, other, score), (other, one, 1 - score)])
    rows = (
        [Cell(*(counts[i, j, score] for score in (1, 0, 0.5))) for j in range(size)]
        for i in range(size)
    )
    return [[cell if any(cell) else None for cell in row] for row in rows]


def cross_table_of(result: ContestResult) -> CrossTable:
    """A contest's table, in the order of its standings."""
    order = {row.name: index for index, row in enumerate(result.standings)}
    games = (
        (order[a], order[b], 0.5 if game.winner is None else float(game.winner == a))
        for game in result.games
        for a, b in [game.teams]
    )
    return cross_table(len(order), games)
