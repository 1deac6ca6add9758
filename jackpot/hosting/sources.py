"""Who made each event: a log's sources, lined up with the news.

Each action of a player makes exactly one event of its own kind, so the last of the one belongs to
the last of the other. Both are read from the end, since a restored table's log is still text.
"""

from collections.abc import Iterator, Sequence

from jackpot.hosting.history import Growing
from jackpot.model.actions import Call, PlayerAction, Source
from jackpot.model.events import Called, CallSettled, Event, Fired, Passed, SignChanged, Suspected
from jackpot.model.log import Entry, Settings

_MOVES = (Passed, Fired, SignChanged, Called, Suspected)


def sources_of(news: Sequence[Event], log: Growing[Entry]) -> tuple[Source | None, ...]:
    """A source for each of the latest events, given as their reader sees them.

    An event that hides who acted gets none, as it would point at whichever seats have bots.
    """
    sources: list[Source | None] = [None] * len(news)
    moves = _moves_backwards(log)
    settled: int | None = None  # The place of a settlement, until its call is found.
    for place in reversed(range(len(news))):
        event = news[place]
        if isinstance(event, CallSettled):
            settled = place
        elif isinstance(event, _MOVES):
            _, source = next(moves, (None, None))
            if event.seat is not None:
                sources[place] = source
            if settled is not None and isinstance(event, Called):
                sources[settled], settled = source, None
    if settled is not None:
        sources[settled] = next((source for move, source in moves if isinstance(move, Call)), None)
    return tuple(sources)


def _moves_backwards(log: Growing[Entry]) -> Iterator[tuple[PlayerAction, Source | None]]:
    stop, count = len(log), 1
    while stop > 0:
        for entry in reversed(log[max(0, stop - count) : stop]):
            if not isinstance(entry, Settings) and isinstance(entry[1], PlayerAction):
                yield entry[1], entry[2]
        stop, count = stop - count, 2 * count
