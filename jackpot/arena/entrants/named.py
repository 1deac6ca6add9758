"""A Python bot that is known by its name, as in ``old/bot.py:Bot``."""

import importlib
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from itertools import combinations, count
from pathlib import Path
from random import Random
from types import ModuleType

import attrs

from jackpot.arena.entrants import naming
from jackpot.bot import Bot, BotFactory
from jackpot.bots.names import Name, factory_named
from jackpot.errors import InvalidValue

_PACKAGE_NUMBERS = count()


@attrs.frozen
class NamedBot:
    """A factory that travels as its name. None of its code runs until it is loaded."""

    parts: Name
    base: Path
    """The folder that a relative path starts from, and where a module is looked for first."""

    @property
    def __name__(self) -> str:
        """The name, written evenly. Reading it again gives the same bot."""
        return str(self.parts)

    @property
    def short_name(self) -> str:
        """The name without its file or module."""
        return self.parts.attribute + self.parts.parameters

    @property
    def is_shipped(self) -> bool:
        return not self.parts.source

    @property
    def file(self) -> Path | None:
        """The file that the name gives, or ``None`` for a shipped bot or a module in a package."""
        file = naming.file_of(self.parts.source, self.base)
        return file if self.parts.source and os.path.isfile(file) else None

    def load(self) -> BotFactory:
        """The author's factory. Its file runs once in a process, with its folder on the path."""
        return _factory_of(self)

    def __call__(self, rng: Random) -> Bot:
        return self.load()(rng)


def read_side(text: str, base: Path | None = None) -> list[NamedBot]:
    """The bots of ``expert+mybot:MyBot``. Checks the names and paths, and runs no user's code."""
    folder = (base or Path.cwd()).resolve()
    side = [NamedBot(parts=name, base=folder) for name in naming.names_in(text, folder)]
    for bot in side:
        if bot.is_shipped:
            bot.load()  # This checks its parameters.
    return side


def check_can_share_a_process(bots: Iterable[NamedBot]) -> None:
    """Python keeps one module of each name, so a bot could get its rival's ``brain.py``."""
    files = {bot.file.resolve() if bot.file else bot.base / "-" for bot in bots if bot.parts.source}
    folders = sorted({file.parent for file in files})
    modules = {each: {m.name for m in pkgutil.iter_modules([str(each)])} for each in folders}
    for one, other in combinations(folders, 2):
        if both := (modules[one] & modules[other]) - {file.stem for file in files}:
            raise InvalidValue(
                f"{one} and {other} both have a module {min(both)!r}, so their bots cannot share "
                "a process. Leave out --in-process, or play against another bot."
            )


@cache
def _factory_of(bot: NamedBot) -> BotFactory:
    return factory_named(bot.parts, lambda source: _module(source, bot.base))


@cache
def _module(source: str, base: Path) -> ModuleType:
    """A file, or a module in the base folder, or an installed module."""
    if os.path.isfile(file := naming.file_of(source, base)):
        return _run_file(file.resolve())
    sys.path.insert(0, str(base))
    try:
        return importlib.import_module(source)
    except ModuleNotFoundError as error:
        if f"{source}.".startswith(f"{error.name}."):
            raise naming.not_found(source, base) from None
        raise


def _run_file(file: Path) -> ModuleType:
    """Import a file into a package that stands for its folder.

    So relative imports work, and the file may have any name, even random.py.
    """
    sys.path.insert(0, str(file.parent))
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
