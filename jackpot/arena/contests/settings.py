"""A contest's file, which people type."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import attrs

from jackpot.arena.contests.entries import (
    Entry,
    as_entry,
    as_switch,
    check_keys,
    has_control_characters,
)
from jackpot.arena.contests.folder import CONTENTS
from jackpot.arena.entrants.objects import is_installed
from jackpot.arena.entrants.paths import no_such_path
from jackpot.arena.entrants.sources import Sources, places_of
from jackpot.arena.seats.confinement import why_impossible
from jackpot.arena.terms import (
    CONTEST_PACE,
    CONTEST_RULES,
    Limits,
    Terms,
    as_games,
    as_limits,
    option_names,
)
from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import as_int, int_between, show

Options = TypeVar("Options", Rules, Pace)

GAMES = 40
REPLAYS = 4

_LIMITS = [field.name for field in attrs.fields(Limits)]
_KEYS = ("title", "games", "seed", "replays", "trusted", *_LIMITS, "rules", "pace", "bots")
_MOST_GAMES = 100_000
_MOST_ENTRANTS = 200
_LONGEST_TITLE = 200
_LARGEST_FILE = 1_000_000
_HOW_TO_WRITE_TOML = (
    "Put text, and any name with a space or an accent, in double quotes. Write paths with /, and "
    "true and false in small letters."
)


@attrs.frozen(kw_only=True)
class ContestSettings:
    """All that a contest's file says."""

    title: str
    games: int
    replays: int
    seed: int | None = attrs.field(repr=False)
    terms: Terms
    entries: tuple[Entry, ...]


def read_settings(source: str | PathLike[str] | Mapping[str, Any], out: Path) -> ContestSettings:
    """Check a TOML file, or the dict that one would give. ``out`` is the results' folder."""
    results = {out / name for name in CONTENTS}
    if isinstance(source, Mapping):
        return _as_settings(source, Path.cwd(), results)
    if not isinstance(source, str | PathLike):
        raise InvalidValue(f"a contest is a TOML file's path or a dict, not {show(source)}")
    file = Path(source).absolute()
    if file.is_dir():
        raise InvalidValue(f"{str(source)!r} is a folder. Name the contest's TOML file.")
    if not file.is_file():
        raise no_such_path(str(source), Path.cwd())
    with _within(str(source)):
        return _as_settings(_read_toml(file), file.parent.resolve(), {file.resolve(), *results})


def _read_toml(file: Path) -> dict[str, Any]:
    if file.stat().st_size > _LARGEST_FILE:
        raise InvalidValue(f"a contest's file may have {_LARGEST_FILE:,} bytes at most")
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidValue("the file is not UTF-8. Save it again as that.") from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1][:200] if place else ""
        # In ASCII, since the cause is often a curly quote or a space that only looks like one.
        shown = f" The line is {line!a}." if line else ""
        raise InvalidValue(f"not TOML: {error}.{shown} {_HOW_TO_WRITE_TOML}") from None


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidValue as error:
        raise InvalidValue(f"{place}: {error}") from None


def _as_settings(data: Mapping[str, Any], folder: Path, private: set[Path]) -> ContestSettings:
    _check_places(data)
    check_keys(data, _KEYS)
    games = as_games(data.get("games", GAMES), _MOST_GAMES)
    title, seed = data.get("title", "Jackpot contest"), data.get("seed")
    if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
        raise InvalidValue(f"title must be up to {_LONGEST_TITLE} characters, not {show(title)}")
    if has_control_characters(title):  # As in a title of several lines.
        title = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    trusted = as_switch(data.get("trusted", False), "trusted")
    terms = Terms(
        rules=_options(data, "rules", CONTEST_RULES),
        pace=_options(data, "pace", CONTEST_PACE),
        limits=as_limits(**{key: data[key] for key in _LIMITS if key in data}),
    )
    entries = _entries(_table(data, "bots"), folder, terms.rules.players // 2, trusted)
    confined = [each.name for each in entries if not each.trusted and not each.is_shipped]
    if confined and (why := why_impossible()):
        raise InvalidValue(
            f"this machine cannot confine {show(confined[0])} ({why}), so write trusted = true to "
            "run entrants with all your own rights."
        )
    return ContestSettings(
        title=title,
        games=games,
        replays=int_between(data.get("replays", REPLAYS), "replays", 0, _MOST_GAMES),
        seed=None if seed is None else as_int(seed, "seed", secret=True),
        terms=terms,
        entries=tuple(_with_their_files(entries, folder, private)),
    )


def _check_places(data: Mapping[str, Any]) -> None:
    """Catch a right key in the wrong table, as when a line is added at the end of the file."""
    top = "above the first [table]"
    homes = dict.fromkeys(_KEYS[:-3], top)
    homes |= dict.fromkeys(option_names(Rules), "under [rules]")
    homes |= dict.fromkeys(option_names(Pace), "under [pace]")
    tables = {f"under [{name}]": _table(data, name) for name in ("rules", "pace", "bots")}
    for place, table in {top: data, **tables}.items():
        for key, value in table.items():
            is_entrant = place == "under [bots]" and isinstance(value, str | Mapping)
            if homes.get(key, place) != place and not is_entrant:
                raise InvalidValue(f"{key} belongs {homes[key]}, not {place}")


def _table(data: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    table = data.get(name, {})
    if not isinstance(table, Mapping):
        raise InvalidValue(f"{name} must be a table, which begins with the line [{name}]")
    return table


def _options(data: Mapping[str, Any], name: str, defaults: Options) -> Options:
    table = _table(data, name)
    with _within(f"[{name}]"):
        check_keys(table, option_names(type(defaults)))
        # TOML has no null. Only an option that is off at an ordinary table can be turned off.
        off = [
            key
            for key, value in table.items()
            if getattr(type(defaults)(), key) is None and str(value).lower() in ("false", "none")
        ]
        return attrs.evolve(defaults, **{**table, **dict.fromkeys(off)})


def _entries(table: Mapping[str, Any], folder: Path, seats: int, trusted: bool) -> list[Entry]:
    entries: list[Entry] = []
    for name, value in list(table.items())[:_MOST_ENTRANTS]:
        with _within(f"[bots] {show(name)}"):
            entry = as_entry(name, value, folder, seats, trusted=trusted)
            if any(other.name == entry.name for other in entries):
                raise InvalidValue("two entrants have this name")
            entries.append(entry)
    if not 2 <= len(table) <= _MOST_ENTRANTS:
        raise InvalidValue(f"[bots] must list 2 to {_MOST_ENTRANTS} entrants, not {len(table)}")
    return entries


def _with_their_files(entries: list[Entry], base: Path, private: set[Path]) -> Iterator[Entry]:
    """The entries with their places settled, now that everyone's are known."""
    # An installed package is part of the runtime, even if it is an entrant too.
    named = {path for each in entries for path in each.sources.places if not is_installed(path)}
    places = {each.name: set(each.sources.places) for each in entries}
    for entry in entries:
        if not entry.lists_files:
            own = places[entry.name]
            places[entry.name] = set(places_of(own, base, others=private | (named - own)))
    hidden = frozenset(path.resolve() for path in (base, *private, *named))
    for entry in entries:
        sources = Sources(
            base=base,
            places=tuple(sorted(places[entry.name])),
            private=frozenset(private),
            hidden=hidden,
        )
        yield attrs.evolve(entry, sources=sources)
