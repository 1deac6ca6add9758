"""From the names that people type to bots. Worker processes import this, so it stays light."""

import importlib
import importlib.util
import inspect
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from itertools import count
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple, cast

import attrs

from jackpot import bots
from jackpot.arena import naming
from jackpot.arena.imports import ImportScope
from jackpot.arena.traces import users_trace
from jackpot.bot import Bot, BotFactory
from jackpot.bots.levels import LEVELS
from jackpot.errors import InvalidValue
from jackpot.hosting.interests import declared_by

_PACKAGE_NUMBERS = count()


@attrs.frozen
class NamedBot:
    """A factory that travels as its name, so that any bot reaches a worker, even a lambda."""

    parts: naming.Name
    base: Path
    """The folder that a relative path starts from, and where a module is looked for first."""

    @property
    def name(self) -> str:
        """The name, written evenly. Reading it again gives the same bot."""
        return str(self.parts)

    @property
    def short_name(self) -> str:
        """The name without its file or module."""
        return self.parts.attribute + self.parts.parameters

    @property
    def __name__(self) -> str:
        return self.name

    @property
    def file(self) -> Path | None:
        """The file that the name gives, or ``None`` for a shipped bot or a module in a package."""
        file = naming.file_of(self.parts.source, self.base)
        return file.resolve() if self.parts.source and naming.is_file(file) else None

    def load(self) -> None:
        """Run the bot's file, once in a process. Raises `InvalidValue` if it holds no such bot."""
        _find(self)

    def load_alone(self) -> BotFactory:
        """The author's own factory, for a process that will hold no other author's bot."""
        factory, scope = _find(self)
        if scope is not None:
            scope.enter()
        return factory

    def __call__(self, rng: Random) -> Bot:
        factory, scope = _find(self)
        if scope is None:
            return factory(rng)
        bot = scope.run(factory, rng)
        if not callable(getattr(bot, "act", None)):
            return bot  # The table says what is wrong with it.
        return cast(Bot, _scoped_class(type(bot).__name__)(bot, scope))


def read_side(text: str, base: Path | None = None) -> list[NamedBot]:
    """The bots of ``expert+mybot:MyBot``. Checks the names and paths, and runs no bot's code."""
    folder = (base or Path.cwd()).resolve()
    return [NamedBot(parts=name, base=folder) for name in naming.names_in(text, folder)]


def load_side(text: str, base: Path | None = None) -> list[NamedBot]:
    """Like `read_side`, but each bot is checked by loading it too."""
    side = read_side(text, base)
    for bot in side:
        bot.load()
    return side


class _ScopedBot:
    """A bot whose methods run with its own imports in place."""

    def __init__(self, bot: Bot, scope: ImportScope) -> None:
        self._bot, self._scope = bot, scope
        self.act = self._in_scope(bot.act)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._bot, name)
        return self._in_scope(value) if inspect.ismethod(value) else value

    @property
    def wake_on(self) -> object:
        return declared_by(self._bot)

    def _in_scope(self, method: Callable[..., Any]) -> Callable[..., Any]:
        return partial(self._scope.run, method)


@cache
def _scoped_class(name: str) -> type[_ScopedBot]:
    """The wrapper under its bot's name, since a `BotError` names the class."""
    return type(name, (_ScopedBot,), {"wake_on": _ScopedBot.wake_on})  # It is never inherited.


class _Found(NamedTuple):
    factory: BotFactory
    scope: ImportScope | None


class _Loaded(NamedTuple):
    module: ModuleType
    scope: ImportScope | None


@cache
def _find(bot: NamedBot) -> _Found:
    source, attribute, parameters = bot.parts
    if source:
        module, scope = _load(source, bot.base)
        found = _look_up(attribute, module, source)
    else:
        found, scope = LEVELS.get(attribute) or getattr(bots, attribute), None
    if not callable(found):
        raise InvalidValue(
            f"{bot.name} must be a bot's class, or a function that takes a random.Random, "
            f"not a {type(found).__name__} object"
        )
    if not parameters:
        return _Found(found, scope)
    _check_parameters(bot, found)
    return _Found(partial(_make, found, parameters), scope)


def _look_up(attribute: str, module: ModuleType, source: str) -> object:
    found: object = module
    for part in attribute.split("."):
        if not hasattr(found, part):
            known = naming.bots_in(module)
            hint = naming.suggestion(part, known) or (f" It has {', '.join(known)}." * bool(known))
            raise InvalidValue(f"{source} has no {attribute!r}.{hint}")
        found = getattr(found, part)
    return found


def _make(factory: Callable[..., Bot], parameters: str, rng: Random) -> Bot:
    # Read afresh, so that a bot which changes a list among them changes only its own.
    return factory(rng, **naming.keywords(parameters))


def _check_parameters(bot: NamedBot, factory: Callable[..., object]) -> None:
    try:
        _, *taken = inspect.signature(factory).parameters.values()
    except ValueError:  # It takes no generator, or has no signature. Calling it will tell.
        return
    if any(each.kind is each.VAR_KEYWORD for each in taken):
        return
    known = [each.name for each in taken]
    for name in naming.keywords(bot.parts.parameters):
        if name not in known:
            hint = naming.suggestion(name, known) or f" It has {', '.join(known) or 'none'}."
            raise InvalidValue(f"{bot.parts.attribute} has no parameter {name!r}.{hint}")


@cache
def _load(source: str, base: Path) -> _Loaded:
    """A file, or a module in the base folder, or an installed module."""
    file = naming.file_of(source, base)
    is_file = naming.is_file(file)
    scope = ImportScope(file.resolve().parent if is_file else base)
    try:
        if is_file:
            return _Loaded(scope.run(_run_file, file.resolve()), scope)
        return _Loaded(scope.run(importlib.import_module, source), scope)
    except (Exception, SystemExit) as error:
        missing = isinstance(error, ModuleNotFoundError) and not is_file and error.name
        if missing and f"{source}.".startswith(f"{missing}."):
            raise naming.not_found(source, base) from None
        raise InvalidValue(f"importing {source} failed:\n{users_trace(error)}") from error


def _run_file(file: Path) -> ModuleType:
    """Import a file into a package that stands for its folder.

    So relative imports work, and the file may have any name, even random.py.
    """
    package = ModuleSpec(f"_jackpot_bot_{next(_PACKAGE_NUMBERS)}", None, is_package=True)
    package.submodule_search_locations = [str(file.parent)]
    sys.modules[package.name] = importlib.util.module_from_spec(package)
    name = package.name + "." + re.sub(r"\W", "_", file.stem)
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module
