"""What a browser is told about its table. ``static/protocol.d.ts`` has the same shapes.

Nothing is filtered here: the game comes from `Table.frame`, which is safe as it is.
"""

from collections.abc import Container, Sequence

import jackpot as jp
from jackpot import codec, review

from .client import Client
from .credits import Credits, credited
from .roster import Person, Roster

CATCH_UP = 100
"""How many past events a browser gets when it connects."""


def seats_frame(
    roster: Roster,
    table: jp.Table | None,
    here: Sequence[Person | None],
    claimable: Container[Person | None] = (),
) -> list[dict[str, object]]:
    """Who sits where, which everyone sees alike."""
    return [
        {
            "name": name,
            "team": jp.team_of(seat),
            "next": jp.next_seat(seat, roster.options.players),
            "person": person is not None,
            "away": person is not None and person not in here,
            "claimable": person in claimable,
            "bot": seat in table.bot_seats if table else person is None,
        }
        for seat, (person, name) in enumerate(zip(roster.seats, roster.names, strict=True))
    ]


def table_frame(
    roster: Roster,
    table: jp.Table | None,
    seats: object,
    client: Client,
    now: float,
    credits: Credits | None = None,
) -> dict[str, object]:
    """What one browser needs to draw the seats and the game."""
    seat, game = roster.seat_of(client.person), None
    if table is not None:
        since = max(client.cursor, table.cursor - CATCH_UP)
        game = _game(table.frame(seat, now, since), roster.names, credits or Credits(table))
    return {
        "type": "table",
        "options": vars(roster.options),
        "seats": seats,
        "you": seat,
        "games": roster.games,
        "game": game,
    }


def summary_frame(record: jp.Record) -> dict[str, object]:
    """A finished game in brief, as a watcher saw it, under the names that it was played with."""
    summary = review.summary(record, seat=None)
    players = [
        {
            "name": record.tags.get(f"seat {player.seat}", ""),
            "team": jp.team_of(player.seat),
            "jackpots": player.jackpots,
            "misfires": player.misfires,
            "catches": player.catches,
            "times_caught": player.times_caught,
        }
        for player in summary.players
    ]
    rounds = len(summary.rounds)
    return {"winner": summary.winner, "score": summary.score, "rounds": rounds, "players": players}


def _game(frame: jp.Frame, names: Sequence[str], credits: Credits) -> dict[str, object]:
    """The library's frame, with its news in words, and answers where the page would need a rule."""
    game, since = codec.to_data(frame), frame.cursor - len(frame.news)
    news = []
    for place, (event, data) in enumerate(zip(frame.news, game["news"], strict=True), since):
        source = credits.source(place, event)
        text = jp.describe(event, credited(names, event, source))
        news.append({"event": data, "text": text, "source": source})
    view, legal, choices = frame.view, game.pop("legal"), None
    if isinstance(view, jp.Observation):
        four, tells_to_sign = jp.four_in(view.hand), jp.tells_to_sign(view)
        choices = {"legal": legal, "four": four, "tells_to_sign": tells_to_sign}
    return {**game, "news": news, "since": since, "choices": choices}
