"""Whose game is shown: one seat's, a spectator's, or the whole of it."""

from collections.abc import Sequence
from enum import Enum
from typing import Final, Literal, SupportsIndex, TypeAlias

from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model.events import Event
from jackpot.model.seats import as_seat
from jackpot.record import Record
from jackpot.views.redaction import news


class Everything(Enum):
    """The type of `ALL`. ``None`` cannot serve, since it means a spectator."""

    ALL = "all"

    def __repr__(self) -> str:
        return "ALL"


ALL: Final = Everything.ALL
"""In place of a seat: the whole game, with every secret."""

Viewer: TypeAlias = int | Literal[Everything.ALL] | None


def as_record(record: Record) -> Record:
    """A checked record."""
    if not isinstance(record, Record):
        given = type(record).__name__
        raise InvalidValue(f"record must be a Record, such as table.record, not a {given}")
    return record


def as_viewer(seat: SupportsIndex | Everything | None, players: int) -> Viewer:
    """A checked seat, ``None`` or `ALL`."""
    return seat if seat is None or seat is ALL else as_seat(seat, players)


def news_for(state: GameState, viewer: Viewer) -> Sequence[Event]:
    """The last step's events, as this viewer sees them."""
    return state.events if viewer is ALL else news(state, viewer)
