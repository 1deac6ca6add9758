"""From the names that people type to bots. Worker processes import this, so it stays light."""

import importlib
import importlib.util
import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from types import ModuleType

import attrs

from jackpot import bots
from jackpot.arena.traces import users_trace
from jackpot.bot import Bot, BotFactory
from jackpot.errors import InvalidValue

_MODULE_NUMBERS = count()
_neighbours: set[str] = set()
"""The modules that bots' files have imported from their own folders."""


@attrs.frozen
class NamedBot:
    """A factory that travels as its name, so that any bot reaches a worker, even a lambda."""

    name: str

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, rng: Random) -> Bot:
        return _find(self.name)(rng)


def read_side(text: str) -> list[NamedBot]:
    """The bots of ``expert+mybot:MyBot``, each checked by loading it."""
    side = []
    for name in map(str.strip, re.split("[+,]", text)):
        source, colon, attribute = map(str.strip, name.rpartition(":"))
        bot = NamedBot(f"{source}:{attribute}" if colon else _shipped_name(name))
        _find(bot.name)
        side.append(bot)
    return side


def _shipped_name(typed: str) -> str:
    shipped = {name.lower(): name for name in _bots_in(bots)}
    key = re.sub("[-_ ]", "", typed.lower())
    if name := shipped.get(key) or shipped.get(f"{key}bot"):
        return name
    file = Path(typed if typed.endswith(".py") else f"{typed.partition('.')[0]}.py")
    if file.is_file():
        raise InvalidValue(f"name the bot in that file too, as in {file}:MyBot")
    raise InvalidValue(
        f"there is no bot {typed!r}.{_suggestion(typed, shipped.values())} "
        f"The shipped bots are {', '.join(shipped.values())}. Name your own as mybot:MyBot."
    )


@cache
def _find(name: str) -> BotFactory:
    source, colon, attribute = name.rpartition(":")
    module = _load(source) if colon else bots
    found: object = module
    for part in attribute.split("."):
        if not hasattr(found, part):
            known = _bots_in(module)
            hint = _suggestion(part, known) or (f" It has {', '.join(known)}." if known else "")
            raise InvalidValue(f"{source} has no {attribute!r}.{hint}")
        found = getattr(found, part)
    if not callable(found):
        raise InvalidValue(
            f"{name} must be a bot's class, or a function that takes a random.Random, "
            f"not a {type(found).__name__} object"
        )
    return found


def _bots_in(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if isinstance(value, type) and hasattr(value, "act") and value is not Bot
    ]


def _suggestion(typed: str, names: Iterable[str]) -> str:
    by_key = {name.lower(): name for name in names}
    close = get_close_matches(typed.lower(), by_key, n=1)
    return f" Did you mean {by_key[close[0]]}?" if close else ""


@cache
def _load(source: str) -> ModuleType:
    """A file, or a module in the current folder, or an installed module."""
    file = Path(source if source.lower().endswith(".py") else f"{source}.py")
    is_file = file.is_file()
    folder = file.resolve().parent if is_file else Path.cwd()
    is_module = str(file) != source and all(part.isidentifier() for part in source.split("."))
    if not is_file and not is_module:
        raise _not_found(source, file)
    sys.path.insert(0, str(folder))
    try:
        return _run_file(file.resolve()) if is_file else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        missing = isinstance(error, ModuleNotFoundError) and not is_file and error.name
        if missing and f"{source}.".startswith(f"{missing}."):
            raise _not_found(source, file) from None
        raise InvalidValue(f"importing {source} failed:\n{users_trace(error)}") from error
    finally:
        # Last from now on: a bot may import late, but its random.py must not shadow Python's.
        sys.path.remove(str(folder))
        sys.path.append(str(folder))


def _not_found(source: str, file: Path) -> InvalidValue:
    hint = _suggestion(file.stem, (path.stem for path in file.parent.glob("*.py")))
    return InvalidValue(f"there is no file or module {source!r} in {Path.cwd()}.{hint}")


def _run_file(file: Path) -> ModuleType:
    """Import under a name of its own, since old/bot.py is often compared with new/bot.py."""
    for name in _neighbours:  # Likewise, each of them must get its own helpers.py.
        if _folder_of(name) != file.parent and file.with_name(f"{name}.py").is_file():
            sys.modules.pop(name, None)
    before = set(sys.modules)
    spec = importlib.util.spec_from_file_location(f"_jackpot_bot_{next(_MODULE_NUMBERS)}", file)
    if spec is None or spec.loader is None:
        raise ImportError("a bot's file must end in .py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    _neighbours.update(n for n in set(sys.modules) - before if _folder_of(n) == file.parent)
    return module


def _folder_of(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file).parent if file else None
