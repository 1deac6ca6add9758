"""Who made each move, so that the log puts none of a stand-in's down to a person."""

import json
from collections.abc import Sequence

import jackpot as jp

MOVES = (jp.Passed, jp.Fired, jp.SignChanged, jp.Called, jp.Suspected)
"""Each action of a player makes exactly one of these events."""
STANDING_IN = {"stand_in": "{}'s stand-in", "idle": "The table, for {},"}


class Credits:
    """The record's sources, lined up with the table's news."""

    def __init__(self, table: jp.Table) -> None:
        self._table = table
        self._lines = 1  # The header has no source.
        self._cursor = len(table.record.start.events)
        self._sources: dict[int, str | None] = {}  # By the event's place in the news.
        self._last_call: str | None = None

    def source(self, place: int, event: jp.Event) -> str | None:
        """``"stand_in"`` or ``"idle"`` if one of those made the event at this place in the news.

        Give it the event as its reader sees it. Where that hides who acted, as a call or a change
        of sign may, so does this: a source would point at whichever seat has a stand-in.
        """
        self._catch_up()
        source = self._sources.get(place)
        return source if source in STANDING_IN and _actor(event) is not None else None

    def _catch_up(self) -> None:
        if self._cursor == self._table.cursor:
            return
        # The new lines alone, since `Record.sources` would go through the whole game each time.
        steps = [json.loads(line) for line in self._table.record.lines(since=self._lines)]
        sources = (step.get("source") for step in steps if "seat" in step["action"])
        for place, event in enumerate(self._table.news(None, self._cursor), self._cursor):
            if isinstance(event, MOVES):
                self._sources[place] = next(sources)
            if isinstance(event, jp.Called):
                self._last_call = self._sources[place]
            elif isinstance(event, jp.CallSettled):
                self._sources[place] = self._last_call
        self._lines, self._cursor = self._lines + len(steps), self._table.cursor


def credited(names: Sequence[str], event: jp.Event, source: str | None) -> list[str]:
    """The names with which to tell an event, given its `Credits.source`."""
    actor = _actor(event)
    return [
        STANDING_IN[source].format(name) if source and seat == actor else name
        for seat, name in enumerate(names)
    ]


def _actor(event: jp.Event) -> int | None:
    return getattr(event, "seat", None)
