"""Whose game is shown: one seat's, a spectator's, or the whole of it."""

from collections.abc import Sequence
from enum import Enum
from typing import Final, Literal, SupportsIndex, TypeAlias

from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model.events import Event
from jackpot.model.phases import OVER
from jackpot.model.seats import as_seat
from jackpot.record import Record
from jackpot.views.redaction import news


class Everything(Enum):
    """The type of `ALL`. ``None`` cannot serve, since it means a spectator."""

    ALL = "all"

    def __repr__(self) -> str:
        return self.name


class Default(Enum):
    """The type of the default for ``seat``."""

    ALL_IF_OVER = "all if over"

    def __repr__(self) -> str:
        return self.name


ALL: Final = Everything.ALL
"""In place of a seat: the whole game, with every secret."""
ALL_IF_OVER: Final = Default.ALL_IF_OVER

SeatChoice: TypeAlias = SupportsIndex | Everything | Default | None
Viewer: TypeAlias = int | Literal[Everything.ALL] | None


def viewer_of(record: Record, seat: SeatChoice) -> Viewer:
    """Who is to see a record. The secrets of a game in progress have to be asked for."""
    if not isinstance(record, Record):
        given = type(record).__name__
        raise InvalidValue(f"record must be a Record, such as table.record, not a {given}")
    if seat is not ALL_IF_OVER:
        return as_viewer(seat, record.start.rules.players)
    if record.final.phase is not OVER:
        raise InvalidValue(
            "the game is unfinished, so say who will see this: seat=2 for a player, "
            "seat=None for a spectator, or seat=review.ALL to show every secret"
        )
    return ALL


def seats_seen_by(viewer: Viewer, state: GameState) -> list[int]:
    """The seats whose own views a viewer may be shown."""
    return [seat for seat in range(state.rules.players) if viewer is ALL or viewer == seat]


def as_viewer(seat: SupportsIndex | Everything | None, players: int) -> Viewer:
    """A checked seat, ``None`` or `ALL`."""
    return seat if seat is None or seat is ALL else as_seat(seat, players)


def news_for(state: GameState, viewer: Viewer) -> Sequence[Event]:
    """The last step's events, as this viewer sees them."""
    return state.events if viewer is ALL else news(state, viewer)
