"""What a browser is told. ``static/protocol.d.ts`` has the same shapes.

Nothing is filtered here: the game comes from a `jackpot.Reply`, which is safe as it is.
"""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any, TypeGuard

import jackpot as jp
from jackpot import codec, review

from .lobby import Lobby, Person

COUNTS = ("winning_fours", "jackpots", "misfires", "missed_calls", "catches", "times_caught")


def in_play(room: jp.Room | None) -> TypeGuard[jp.Room]:
    return room is not None and room.table.state.phase is not jp.Phase.OVER


def names_in(room: jp.Room) -> list[str]:
    """The names under which the room's game is being played, or was."""
    record = room.table.record
    return [record.tags[f"seat {seat}"] for seat in range(record.start.rules.players)]


def is_in_game(person: Person, room: jp.Room) -> bool:
    return person.seat in room.people and names_in(room)[person.seat] == person.name


def may_let_in(person: Person, room: jp.Room) -> list[int]:
    """A seat shows its team's sign, so it is for that team's people to give, if it has any."""
    seats = sorted(room.people)
    return [seat for seat in seats if jp.team_of(seat) is jp.team_of(person.seat)] or seats


def lobby(
    lobby: Lobby, room: jp.Room | None, here: Mapping[str, str | None], absent: Collection[Person]
) -> dict[str, object]:
    """What everyone sees alike.

    :param here: By the hash of its token, the name that each connected browser gave.
    """
    game = room if in_play(room) else None
    waiting = [person for person in lobby.people if game and not is_in_game(person, game)]
    people = {person.seat: person for person in lobby.people if person not in waiting}
    away = [
        person for person in lobby.people if person.token_sha256 not in here or person in absent
    ]
    seats = [
        {
            "name": name,
            "team": jp.team_of(seat),
            "next": jp.next_seat(seat, lobby.options.players),
            "person": seat in people,
            "away": people.get(seat) in away,
        }
        for seat, name in enumerate(names_in(game) if game else lobby.names)
    ]
    return {
        "options": asdict(lobby.options),
        "rules": codec.to_data(room.table.state.rules if room else lobby.options.rules),
        "seats": seats,
        "waiting": [
            {"name": person.name, "seat": person.seat, "for": may_let_in(person, game)}
            for person in waiting
            if game
        ],
        "absent": [person.name for person in absent if not game or person in waiting],
        "choosing": [name for token, name in here.items() if not (game or lobby.holder_of(token))],
    }


def reply(reply: jp.Reply, room: jp.Room) -> dict[str, Any]:
    """A reply, with its news in words, and answers where the page would need a rule."""
    names, frame, view = names_in(room), reply.frame, reply.frame.view
    told = []
    for event, source in zip(frame.news, frame.sources, strict=True):
        seat, credited = getattr(event, "seat", 0), names.copy()
        # That includes what a bot did in a seat before a person was let in to it.
        stand_in = source in ("stand_in", "bot") and seat in room.people
        if stand_in or source == "idle":
            credited[seat] = ("{}'s stand-in" if stand_in else "The table, for {},").format(
                names[seat]
            )
        told.append({"text": jp.describe(event, credited), "stand_in": stand_in})
    hints = None
    if isinstance(view, jp.Observation):
        hints = {"four": jp.four_in(view.hand), "tells_to_sign": jp.tells_to_sign(view)}
    return {**codec.to_data(reply), "told": told, "names": names, "hints": hints}


def summary(room: jp.Room) -> dict[str, object]:
    """A finished game in brief. What stand-ins did is left out of the counts."""
    game, names = review.summary(room.table.record), names_in(room)
    players = [
        {"name": names[player.seat], "team": jp.team_of(player.seat)}
        | {count: getattr(player, count) for count in COUNTS}
        for player in game.players
    ]
    moments = [
        {
            "kind": each.kind,
            "round": each.round,
            "seat": each.seat,
            "by": each.by,
            "link": each.link,
        }
        for each in game.highlights
    ]
    return {"rounds": len(game.rounds), "players": players, "moments": moments}
