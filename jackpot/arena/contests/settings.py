"""A contest's file, which people type."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import attrs

from jackpot.arena.contests.entrants import Entrant, as_entrant, check_keys
from jackpot.arena.isolation.programs import no_such_path
from jackpot.arena.isolation.time_bank import Limits, as_limits
from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import as_int, int_between, show

Options = TypeVar("Options", Rules, Pace)

RULES = Rules(sign_changes_per_round=8)
"""A contest's defaults. With no budget, a team could talk freely through its sign changes."""
PACE = Pace(idle_pass=10)
"""With no idle pass, a losing bot could stop the game by keeping the fifth card."""
GAMES = 40
REPLAYS = 4

_LIMITS = [field.name for field in attrs.fields(Limits)]
_KEYS = ("title", "games", "seed", "replays", *_LIMITS, "rules", "pace", "bots")
_MOST_GAMES = 100_000
_MOST_ENTRANTS = 200
_LONGEST_TITLE = 200
_LARGEST_FILE = 1_000_000
# What people type that is not TOML, and what to type instead.
_SLIPS = {
    r"\\": "Write paths with /, not \\.",
    r"^\s*(?![\w-]+\s*=)\w[^=]*=|^\s*[\w-]*[^\W\x00-\x7f]": "Put such a name in double quotes.",
    r"=\s*(True|False|None)\b": "Write true or false, in small letters.",
    r"=\s*(?!true|false)[A-Za-z]": "Put text in double quotes.",
}


@attrs.frozen(kw_only=True)
class Terms:
    """The conditions that every game of a contest is played under."""

    rules: Rules
    pace: Pace
    limits: Limits


@attrs.frozen(kw_only=True)
class Settings:
    """All that a contest's file says."""

    title: str
    file: Path | None
    folder: Path
    """Where paths start from, and commands run."""
    games: int
    replays: int
    seed: int | None = attrs.field(repr=False)
    terms: Terms
    entrants: tuple[Entrant, ...]


def read_settings(source: str | PathLike[str] | Mapping[str, Any]) -> Settings:
    """Check a TOML file, or the dict that one would give."""
    if isinstance(source, Mapping):
        return _as_settings(source, None, Path.cwd())
    if not isinstance(source, str | PathLike):
        raise InvalidValue(f"a contest is a TOML file's path or a dict, not {show(source)}")
    file = Path(source).absolute()
    if file.is_dir():
        raise InvalidValue(f"{str(source)!r} is a folder. Name the contest's TOML file.")
    if not file.is_file():
        raise no_such_path(str(source), Path.cwd())
    with _within(str(source)):
        return _as_settings(_read_toml(file), file.resolve(), file.parent.resolve())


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
        hint = next((f" {hint}" for slip, hint in _SLIPS.items() if re.search(slip, line)), "")
        raise InvalidValue(f"not TOML: {error}.{shown}{hint}") from None


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InvalidValue as error:
        raise InvalidValue(f"{place}: {error}") from None


def _as_settings(data: Mapping[str, Any], file: Path | None, folder: Path) -> Settings:
    _check_places(data)
    check_keys(data, _KEYS)
    games = int_between(data.get("games", GAMES), "games", 2, _MOST_GAMES)
    if games % 2:
        raise InvalidValue(
            f"games must be even, so that each side deals first as often, not {games}"
        )
    title, seed = data.get("title", "Jackpot contest"), data.get("seed")
    if not isinstance(title, str) or len(title) > _LONGEST_TITLE:
        raise InvalidValue(f"title must be up to {_LONGEST_TITLE} characters, not {show(title)}")
    terms = Terms(
        rules=_options(data, "rules", RULES),
        pace=_options(data, "pace", PACE),
        limits=as_limits(**{key: data[key] for key in _LIMITS if key in data}),
    )
    return Settings(
        title=title,
        file=file,
        folder=folder,
        games=games,
        replays=int_between(data.get("replays", REPLAYS), "replays", 0, _MOST_GAMES),
        seed=None if seed is None else as_int(seed, "seed", secret=True),
        terms=terms,
        entrants=_entrants(_table(data, "bots"), folder, terms.rules.players // 2),
    )


def _check_places(data: Mapping[str, Any]) -> None:
    """Catch a right key in the wrong table, as when a line is added at the end of the file."""
    top = "above the first [table]"
    homes = dict.fromkeys(_KEYS[:-3], top)
    homes |= dict.fromkeys(attrs.fields_dict(Rules), "under [rules]")
    homes |= dict.fromkeys(attrs.fields_dict(Pace), "under [pace]")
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
        check_keys(table, attrs.fields_dict(type(defaults)))
        # TOML has no null. Only an option that is off at an ordinary table can be turned off.
        off = [
            key
            for key, value in table.items()
            if getattr(type(defaults)(), key) is None and str(value).lower() in ("false", "none")
        ]
        return attrs.evolve(defaults, **{**table, **dict.fromkeys(off)})


def _entrants(table: Mapping[str, Any], folder: Path, seats: int) -> tuple[Entrant, ...]:
    entrants: list[Entrant] = []
    for name, value in list(table.items())[:_MOST_ENTRANTS]:
        with _within(f"[bots] {show(name)}"):
            entrant = as_entrant(name, value, folder, seats)
            if any(other.name == entrant.name for other in entrants):
                raise InvalidValue("two entrants have this name")
            entrants.append(entrant)
    if not 2 <= len(table) <= _MOST_ENTRANTS:
        raise InvalidValue(f"[bots] must list 2 to {_MOST_ENTRANTS} entrants, not {len(table)}")
    return tuple(entrants)
