"""The saved form of a contest: ``contest.json``, and the lines of ``games.jsonl``.

One version number, in ``contest.json``, covers the whole folder. One of format 1 becomes one of
format 2 when it is opened, but its lines of games stay as they were written.
"""

import json
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar

import attrs

from jackpot.arena.entrants.sources import Contents
from jackpot.arena.errors import Cause
from jackpot.arena.report.results import Forfeit
from jackpot.errors import DecodeError

T = TypeVar("T")

VERSION = 2
_DEPTH = 8


@attrs.frozen(kw_only=True)
class EntrantVersion:
    """One version of an entrant."""

    id: str
    name: str
    definition: str
    files: Mapping[str, Contents]
    is_exact: bool = False
    """Whether those are all the files that it could read. In format 1 they were not."""


@attrs.frozen(kw_only=True)
class Index:
    """All that a folder's games were played with."""

    terms: dict[str, dict[str, str]] = attrs.field(factory=dict)
    """Each set of rules, pace, limits and seed, by its id. The last is the latest used."""
    entrants: list[EntrantVersion] = attrs.field(factory=list)


@attrs.frozen(kw_only=True)
class StoredGame:
    """A finished game. It counts only while its terms and both its versions are current."""

    terms: str
    versions: tuple[str, str]
    teams: tuple[str, str]
    number: int
    attempt: int = 0
    """How often it had been forfeited and retried. The last attempt is the one that counts."""
    winner: str | None
    letters: tuple[int, int]
    forfeit: Forfeit | None
    seconds: tuple[float, float] = (0, 0)
    """How long each team took over its wakes."""
    wakes: tuple[int, int] = (0, 0)


def id_of(value: object) -> str:
    """A short name for plain data, which is the same in every release."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def index_bytes(index: Index) -> bytes:
    data = {"type": "contest", "version": VERSION, **attrs.asdict(index)}
    return json.dumps(data, indent=1).encode() + b"\n"


def game_line(game: StoredGame) -> bytes:
    return json.dumps(attrs.asdict(game), separators=(",", ":")).encode() + b"\n"


def read_index(text: bytes, max_size: int) -> Index:
    data = _parse(text, max_size)
    if data.pop("type", None) != "contest":
        raise DecodeError("it is not a contest's")
    version = data.pop("version", None)
    if type(version) is int and version > VERSION:
        raise DecodeError(
            f"format {version} is newer than this release, which reads format {VERSION}: "
            "upgrade jackpot-rules"
        )
    if version not in range(1, VERSION + 1):
        raise DecodeError(f"version: expected 1 to {VERSION}")
    if version == 1:
        data.pop("written", None)
        _rename(data, "editions", "entrants")
    return _structure(data, Index)


def read_game(line: bytes, max_size: int) -> StoredGame:
    data = _parse(line, max_size)
    _rename(data, "editions", "versions")
    game = _structure(data, StoredGame)
    if game.winner not in (None, *game.teams) or min(game.number, game.attempt, *game.letters) < 0:
        raise DecodeError("its winner or one of its numbers is impossible")
    if game.forfeit and {game.forfeit.name, game.winner} != set(game.teams):
        raise DecodeError("its forfeit does not fit its winner")
    return game


def _rename(data: dict[str, Any], in_format_1: str, now: str) -> None:
    if in_format_1 in data:
        data[now] = data.pop(in_format_1)


def _parse(text: bytes, max_size: int) -> dict[str, Any]:
    from jackpot.codec import loads

    return loads(text, dict, max_size=max_size, max_depth=_DEPTH)


def _structure(data: object, kind: type[T]) -> T:
    import cattrs

    try:
        value: T = _converter().structure(data, kind)
    except cattrs.BaseValidationError as error:
        raise DecodeError(cattrs.transform_error(error)[0][:200]) from None
    return value


@cache
def _converter() -> Any:
    import cattrs

    def exactly(value: object, kind: type) -> object:
        if type(value) is not kind:
            raise TypeError
        return value

    converter = cattrs.Converter(forbid_extra_keys=True)
    for kind in int, str:
        converter.register_structure_hook(kind, exactly)
    converter.register_structure_hook(Cause, lambda value, _: Cause(value))
    return converter
