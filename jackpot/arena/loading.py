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

from jackpot.arena import naming
from jackpot.arena.imports import ImportScope
from jackpot.arena.traces import users_trace
from jackpot.bot import Bot, BotFactory
from jackpot.bots.names import Name, factory_named
from jackpot.errors import InvalidValue
from jackpot.hosting.interests import declared_by

_PACKAGE_NUMBERS = count()


@attrs.frozen
class NamedBot:
    """A factory that travels as its name, so that any bot reaches a worker, even a lambda."""

    parts: Name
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
    factory = factory_named(bot.parts, lambda source: _load(source, bot.base).module)
    return _Found(factory, _load(bot.parts.source, bot.base).scope if bot.parts.source else None)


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
