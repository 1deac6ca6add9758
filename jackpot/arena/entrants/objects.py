"""A Python bot that is given as an object: a class, a closure, a lambda.

A pickle usually holds only the name of a class, and whoever loads it imports what is on their disk.
That may be older or newer than what the user has in memory, or missing. So here the user's own code
travels whole, and only installed libraries go by name.
"""

import io
import marshal
import pickle
import site
import sys
import sysconfig
from functools import cache, lru_cache, partial
from pathlib import Path
from threading import Lock
from types import CodeType, ModuleType
from typing import Any
from uuid import UUID, uuid4
from weakref import WeakKeyDictionary

import attrs

import jackpot
from jackpot.bot import BotFactory
from jackpot.errors import InvalidValue

PACKAGE = Path(jackpot.__file__).parent

_registry_lock = Lock()  # Cloudpickle has one list, for all threads, of what to send whole.


@attrs.frozen
class LocalBot:
    """A factory that is called in the table's own process."""

    factory: BotFactory

    def load(self) -> BotFactory:
        return self.factory


@attrs.frozen
class PickledBot:
    """A factory as it was when its match began."""

    data: bytes = attrs.field(eq=False, repr=False)
    identity: UUID = attrs.field(factory=uuid4)

    def load(self) -> BotFactory:
        # Loading a class in the process that it came from would overwrite the user's own.
        return _originals.get(self) or _unpickled(self)


_originals: WeakKeyDictionary[PickledBot, BotFactory] = WeakKeyDictionary()


def pickled(factory: BotFactory, name: str) -> PickledBot:
    """The recipe for a factory, or an `InvalidValue` if no other process could have it."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            if type(value) is CodeType:  # Cloudpickle drops its file's name, which a trace needs.
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    file = io.BytesIO()
    with _registry_lock:
        registered = cloudpickle.list_registry_pickle_by_value()
        own = [module for module in _users_modules() if module.__name__ not in registered]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            Pickler(file).dump(factory)
        except Exception as error:
            raise InvalidValue(
                f"{name} cannot be sent to a process of its own ({error}). Make that object when "
                "the bot is made, or pass in_process=True."
            ) from error
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)
    _originals[recipe := PickledBot(file.getvalue())] = factory
    return recipe


def is_shipped(factory: object) -> bool:
    """Whether all its code is ours, which keeps nothing between seats or games."""
    if isinstance(factory, partial):
        given = (*factory.args, *factory.keywords.values())
        return is_shipped(factory.func) and not any(map(callable, given))
    return str(getattr(factory, "__module__", "")).startswith("jackpot.bots.")


@cache
def library_folders() -> tuple[Path, ...]:
    """Where Python's own modules, installed packages and jackpot are."""
    places = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    places += [*site.getsitepackages(), site.getusersitepackages()]
    # On Windows, the list has the whole of Python's folder, which a project may lie in.
    return (PACKAGE, *(Path(place) for place in places if place != sys.prefix))


def is_installed(path: Path) -> bool:
    """Whether a file is Python's, jackpot's or an installed package's, and so not a user's own."""
    return any(map(path.is_relative_to, library_folders()))


def _users_modules() -> list[ModuleType]:
    installed = tuple(str(folder / "_")[:-1] for folder in library_folders())
    return [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and vars(module).get("__name__") == name
        if (file := str(vars(module).get("__file__"))).endswith(".py")
        if not file.startswith(installed)
    ]


@lru_cache(maxsize=8)
def _unpickled(bot: PickledBot) -> BotFactory:
    factory: BotFactory = pickle.loads(bot.data)
    return factory
