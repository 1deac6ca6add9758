"""What a browser is told about its table. ``static/protocol.d.ts`` has the same shapes.

Nothing is filtered here: all of it comes from one seat's view and news, which are safe as they are.
"""

from collections.abc import Sequence

import jackpot as jp
from jackpot import codec

from .client import Client
from .roster import Person, Roster

CATCH_UP = 100
"""How many past events a browser gets when it connects."""


def seats_frame(
    roster: Roster, table: jp.Table | None, here: Sequence[Person | None]
) -> list[dict[str, object]]:
    """Who sits where, which everyone sees alike."""
    return [
        {
            "name": name,
            "team": jp.team_of(seat),
            "next": jp.next_seat(seat, roster.options.players),
            "person": person is not None,
            "away": person is not None and person not in here,
            "bot": seat in table.bot_seats if table else person is None,
        }
        for seat, (person, name) in enumerate(zip(roster.seats, roster.names, strict=True))
    ]


def table_frame(
    roster: Roster, table: jp.Table | None, seats: object, client: Client, now: float
) -> dict[str, object]:
    """All that one browser needs to draw the lobby or the game."""
    seat = roster.seat_of(client.person)
    return {
        "type": "table",
        "options": vars(roster.options),
        "seats": seats,
        "you": seat,
        "games": roster.games,
        "game": table and _game(table, seat, client.cursor, roster.names, now),
    }


def _game(
    table: jp.Table, seat: int | None, since: int, names: Sequence[str], now: float
) -> dict[str, object]:
    """The game as a seat sees it, with the news after a cursor. ``None`` is a watcher."""
    since = max(since, table.cursor - CATCH_UP)
    view = jp.spectate(table.state) if seat is None else table.view(seat)

    def in_game_time(host_time: float | None) -> float | None:
        return None if host_time is None else table.game_time(host_time)

    return {
        "view": codec.to_data(view),
        "choices": _choices(view) if isinstance(view, jp.Observation) else None,
        "news": [
            {"event": codec.to_data(event), "text": jp.describe(event, names)}
            for event in table.news(seat, since)
        ],
        "since": since,
        "cursor": table.cursor,
        "paused": table.paused,
        "now": table.game_time(now),
        "next_deal_at": in_game_time(table.next_deal_at),
        "idle_pass_at": in_game_time(table.idle_pass_at),
    }


def _choices(view: jp.Observation) -> dict[str, object]:
    """The library's answers to all that the page would otherwise need a rule for."""
    return {
        "legal": [codec.to_data(action) for action in jp.legal_actions(view)],
        "four": jp.four_in(view.hand),
        "tells_to_sign": jp.tells_to_sign(view),
    }
