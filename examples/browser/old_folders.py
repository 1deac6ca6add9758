"""Reading a table of version 1 or 2: a folder with ``table.json``, and a record for each game."""

import logging
from pathlib import Path

import attrs

import jackpot as jp
from jackpot import codec

from .errors import Refused
from .lobby import Lobby, Options, Person
from .names import printable_name

log = logging.getLogger(__name__)
UNREADABLE = (OSError, ValueError, Refused, jp.JackpotError)


def read(folder: Path) -> tuple[Lobby, dict[int, jp.Record]]:
    """The lobby, and the games by number. Damage is a `ValueError`, unless it is in a past game."""
    path, games = folder / "table.json", {}
    try:
        lobby, latest = _lobby(codec.loads(path.read_bytes(), dict))
        for game in range(latest, 0, -1):
            path = folder / f"game-{game}.jsonl"
            try:
                games[game] = _record(path, lobby)
            except UNREADABLE as error:
                if game == latest:
                    raise
                log.error("Cannot read %s, so that game has no replay: %s", path, error)
    except UNREADABLE as error:
        raise ValueError(f"{path}: {error}") from error
    return lobby, games


def _record(path: Path, lobby: Lobby) -> jp.Record:
    record = jp.Record.loads(path.read_bytes(), drop_torn_line=True)
    if record.start.rules.players != lobby.options.players:
        raise ValueError("table.json gives another number of players")
    # Version 1 kept the names in table.json alone, as its seats never changed.
    own = record.tags if record.final.phase is jp.Phase.OVER else {}
    return attrs.evolve(record, tags={**record.tags, **lobby.tags, **own})


def _lobby(data: object) -> tuple[Lobby, int]:
    match data:
        case {"version": 1 | 2, "options": options, "people": list(people), "games": int(games)}:
            lobby = Lobby(Options.parse(options))
        case _:
            raise ValueError("it must have version (1 or 2), options, people and games")
    for entry in people:
        match entry:
            case {"name": str(name), "team": str(team), "token_sha256": str(digest)}:
                # Not `clean_name`: a table must still open with a name that was once let in.
                name, side = printable_name(name), jp.Team(team)
            case _:
                raise ValueError("each of its people must have name, team and token_sha256")
        if any(person.name.casefold() == name.casefold() for person in lobby.people):
            raise ValueError("two of its people have the same name")
        seat = lobby.free_seat(side)  # They sat in the order in which they are listed.
        if seat is None:
            raise ValueError("a team has more people than seats")
        lobby.people.append(Person(name, seat, digest.strip().lower()))
    return lobby, games
