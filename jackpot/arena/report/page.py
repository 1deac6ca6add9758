"""The leaderboard page. It has no script and fetches nothing.

It is made to be published, so it tells only a forfeit's kind. The rest is in an entrant's words.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import ceil, floor
from typing import TYPE_CHECKING, NamedTuple

from jackpot.arena.errors import Cause
from jackpot.arena.report.cross_table import cross_table_of
from jackpot.arena.report.results import ContestGame, ContestResult, Standing
from jackpot.arena.report.wording import interval_text, points_text, think_text
from jackpot.arena.terms import Terms

if TYPE_CHECKING:
    import jinja2

_ROW = 44  # The height of one entrant in the plot.
_TICK_STEPS = (10, 20, 50, 100, 200, 250, 500, 1000, 2000)
_MOST_TICKS = 6
_CAUSES = {
    Cause.CRASH: "crashed",
    Cause.EXIT: "exited early",
    Cause.ILLEGAL: "gave an illegal answer",
    Cause.TIMEOUT: "ran out of time",
    Cause.STALL: "never passed",
}


class _Bar(NamedTuple):
    """One entrant in the plot. Places across it are percentages."""

    row: Standing
    label: str
    anchor: str
    y: int
    low: str
    middle: str | None
    high: str


class _Plot(NamedTuple):
    """What the page draws of the ratings."""

    height: int
    ticks: list[tuple[int, str]]
    bars: list[_Bar]


def leaderboard(
    result: ContestResult,
    *,
    title: str,
    games_each: int,
    terms: Terms,
    links_of: Callable[[ContestGame], Iterable[tuple[str, str]]],
) -> str:
    """The page.

    :param links_of: Gives the word and the address of each of a game's files.
    """
    order = {row.name: index for index, row in enumerate(result.standings)}
    pairings, forfeits = defaultdict(list), defaultdict(list)
    for game in result.games:
        pairings[tuple(sorted(order[name] for name in game.teams))].append(game)
        if game.forfeit:
            forfeits[game.forfeit.name, game.forfeit.cause].append(game)
    return _template().render(
        title=title,
        games_each=games_each,
        terms=terms,
        result=result,
        rows=result.standings,
        plot=_plot_of(result.standings),
        cross_table=cross_table_of(result),
        forfeits=sorted(forfeits.items()),
        pairings=sorted(pairings.items()),
        causes=_CAUSES,
        links_of=links_of,
    )


def _plot_of(standings: Sequence[Standing]) -> _Plot | None:
    """Where the ratings and their intervals go, if anyone has a rating."""
    if all(row.rating is None for row in standings):
        return None
    rows = [row for row in standings if row.interval != (None, None)]
    ends = [end for row in rows for end in row.interval if end is not None]
    least, most = min(ends), max(ends)
    step = next((s for s in _TICK_STEPS if most - least <= s * (_MOST_TICKS - 1)), _TICK_STEPS[-1])
    first, last = floor(least / step) * step, ceil(most / step) * step
    beyond = (last - first) / 20

    def x(rating: float) -> str:
        return f"{6 + 88 * (rating - first) / (last - first):.2f}%"

    def bar(index: int, row: Standing) -> _Bar:
        low = first - beyond if row.interval[0] is None else row.interval[0]
        high = last + beyond if row.interval[1] is None else row.interval[1]
        return _Bar(
            row=row,
            # Two names may be cut alike, so those get the place that they have in the table.
            label=row.name if len(row.name) <= 24 else f"{row.place}. {row.name[:20]}…",
            # A name grows towards the middle, where there is room for it.
            anchor="start" if low + high < first + last else "end",
            y=_ROW * index + 30,
            low=x(low),
            middle=None if row.rating is None else x(row.rating),
            high=x(high),
        )

    return _Plot(
        height=_ROW * len(rows) + 28,
        ticks=[(tick, x(tick)) for tick in range(first, last + 1, step)],
        bars=[bar(index, row) for index, row in enumerate(rows)],
    )


@cache
def _template() -> "jinja2.Template":
    """page.html, which escapes all text that goes into it."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters.update(
        count="{:,}".format, points=points_text, interval=interval_text, think=think_text
    )
    return environment.get_template("page.html")
