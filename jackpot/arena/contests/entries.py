"""Who plays: one line of a contest's ``[bots]``. Nothing here runs an entrant's code."""

import json
import os
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import attrs

from jackpot.arena.entrants import Command, Entrant, NamedBot
from jackpot.arena.entrants.commands import as_command
from jackpot.arena.entrants.named import read_side
from jackpot.arena.entrants.paths import nearest_path, no_such_path
from jackpot.arena.entrants.sources import Sources, paths_named
from jackpot.bots.names import suggestion
from jackpot.errors import InvalidValue
from jackpot.model.values import show

_LONGEST_NAME = 64
# A command's word that ends like this is meant for a file, unless it has any of the signs.
_CODE = (
    *(".py", ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".wasm", ".sh", ".rb", ".pl", ".php"),
    *(".lua", ".r", ".jl", ".go", ".java", ".jar", ".kt", ".kts", ".exe"),
)
_SIGNS_OF_NO_PATH = frozenset("\n:=$'\";|&(")


@attrs.frozen(kw_only=True)
class Entry:
    """An entrant, as the contest's file gives it."""

    name: str
    recipes: tuple[NamedBot | Command, ...]
    definition: str
    """What it runs, written so that moving the contest's folder does not change it."""
    trusted: bool
    lists_files: bool
    sources: Sources
    """Until the other entrants are known, its places are just the paths that it lists or names."""

    @property
    def is_shipped(self) -> bool:
        return all(isinstance(each, NamedBot) and each.is_shipped for each in self.recipes)

    @property
    def entrant(self) -> Entrant:
        return Entrant(
            name=self.name, recipes=self.recipes, sources=self.sources, confined=not self.trusted
        )


def as_switch(value: object, name: str) -> bool:
    """A checked true or false."""
    if not isinstance(value, bool):
        raise InvalidValue(f"{name} must be true or false, with no quotes, not {show(value)}")
    return value


def has_control_characters(text: str) -> bool:
    """Whether any of it would drive a terminal, or break a line."""
    return any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text)


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    """Refuse the first key that is not known, and offer the one that was meant."""
    for key in table:
        if key not in known:
            hint = suggestion(str(key), known) or f" The keys are {', '.join(known)}."
            raise InvalidValue(f"there is no key {show(key)}.{hint}")


def as_entry(name: str, value: object, folder: Path, seats: int, *, trusted: bool) -> Entry:
    """A checked entrant, from a bot's name or a table."""
    if not isinstance(name, str) or not name.strip() or len(name) > _LONGEST_NAME:
        raise InvalidValue(f"a name must have 1 to {_LONGEST_NAME} characters")
    if has_control_characters(name):
        raise InvalidValue("a name may hold no control character or line break")
    name = unicodedata.normalize("NFC", name)  # Editors differ in how they save an accent.
    table: Mapping[str, Any] = value if isinstance(value, Mapping) else {"bot": value}
    check_keys(table, ("command", "bot", "files", "trusted"))
    if ("command" in table) == ("bot" in table):
        raise InvalidValue("give either command or bot")
    files = _as_files(table["files"], folder) if "files" in table else None
    side: tuple[NamedBot | Command, ...]
    if "command" in table:
        command = as_command(table["command"], folder)
        if files is None:
            _check_paths(command)
        side, words = (command,), command.words
    else:
        side = bots = _as_bots(table["bot"], folder, seats)
        words = tuple(bot.__name__ for bot in bots)
    definition = json.dumps([word.replace(f"{folder}{os.sep}", "") for word in words])
    places = {path for recipe in side for path in paths_named(recipe, folder)}
    places |= {Path(os.path.abspath(folder / path)) for path in files or ()}
    return Entry(
        name=name,
        recipes=side,
        definition=definition,
        trusted=as_switch(table.get("trusted", trusted), "trusted"),
        lists_files=files is not None,
        sources=Sources(base=folder, places=tuple(sorted(places))),
    )


def _as_files(files: object, folder: Path) -> tuple[str, ...]:
    if not isinstance(files, list | tuple) or not all(isinstance(each, str) for each in files):
        raise InvalidValue(f"files must be a list of paths, not {show(files)}")
    for path in files:
        if not os.path.exists(folder / path):
            raise no_such_path(path, folder)
    return tuple(files)


def _as_bots(text: object, folder: Path, seats: int) -> tuple[NamedBot, ...]:
    if not isinstance(text, str):
        raise InvalidValue(
            'expected a bot such as "expert" or "first/bot.py:Bot", or a program such as '
            f'{{ command = ["node", "bot.js"] }}, not {show(text)}'
        )
    words = ["node", text] if os.path.isfile(folder / text) else text.split()
    if words and os.path.isfile(folder / words[-1]) and Path(text).suffix not in ("", ".py"):
        example = f"{{ command = {json.dumps(words, ensure_ascii=False)} }}"
        raise InvalidValue(f"a program needs a command, such as {example}")
    bots = tuple(read_side(text, folder))
    if len(bots) > seats:
        raise InvalidValue(f"a team has {seats} seats, so it cannot hold {len(bots)} bots")
    return bots


def _check_paths(command: Command) -> None:
    for word in command.words[1:]:
        if _is_mistyped(word.removeprefix(f"{command.folder}{os.sep}"), command.folder):
            advice = "If it is no path on this machine, say which are, with files = [...]."
            raise InvalidValue(f"{no_such_path(word, command.folder)} {advice}")


def _is_mistyped(word: str, folder: Path) -> bool:
    """Whether it names code that is missing, or misses a folder of the contest's by a little."""
    if word[:1] in "- /\\" or not _SIGNS_OF_NO_PATH.isdisjoint(word):
        return False
    if word.lower().endswith(_CODE):
        # "node bot.js" after sh -c is no path, but "my bots/bot.js" is.
        return not any(os.path.exists(folder / path) for path in (word, word.split()[-1]))
    inside = Path(word).parent  # Its last part may be made later.
    return nearest_path(inside, folder) not in (None, inside)
