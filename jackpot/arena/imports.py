"""Giving each bot its own modules, in a process that several bots share.

Python keeps one module for each name. So if old/bot.py and new/bot.py both say ``import brain``,
the second would get the first one's code, and nothing would say so. Here each bot's file has an
`ImportScope`: its own ``sys.path``, and the modules that were found through that. A scope is put in
place whenever its bot's code runs, so it holds for every way of importing, at any time, and for
pickles. Installed libraries are imported once, and shared.
"""

import pkgutil
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import ClassVar, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_NEVER_HIDDEN = sys.stdlib_module_names | {"jackpot", "__main__"}


class ImportScope:
    """What one bot's imports see: its folder first, then all that is installed."""

    _lock = RLock()
    # Its modules stay in place between calls, so only a change of bot costs anything.
    _current: ClassVar["ImportScope | None"] = None

    def __init__(self, folder: Path) -> None:
        self._shared_path = [entry for entry in sys.path if Path(entry).resolve() != folder]
        self._path = [str(folder), *self._shared_path]
        self._own_names = {each.name for each in pkgutil.iter_modules([str(folder)])}
        """The top-level names that mean something else to this bot than to the rest."""
        self._own_names -= _NEVER_HIDDEN
        self._own: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        """Modules from elsewhere whose names this bot uses for its own."""
        self._known = dict(sys.modules)
        """The modules of which it is known whether they are this bot's."""

    def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a bot's code."""
        with self._lock:
            outer_path = sys.path
            self.enter()
            count = len(sys.modules)
            try:
                return function(*args, **kwargs)
            finally:
                self._path = sys.path
                if len(sys.modules) != count:
                    self._claim_new_modules()
                sys.path = outer_path

    def enter(self) -> None:
        """Put this scope in place, and leave it there."""
        sys.path = self._path
        if ImportScope._current is self:
            return
        if ImportScope._current is not None:
            ImportScope._current._put_away()
        ImportScope._current = self
        self._hidden = _take_modules(self._own_names & sys.modules.keys())
        sys.modules.update(self._own)

    def _put_away(self) -> None:
        for name in self._own:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def _claim_new_modules(self) -> None:
        # A bot may have added to its path, as in sys.path.insert(0, "lib").
        own = [Path(entry).resolve() for entry in self._path if entry not in self._shared_path]
        shared = [Path(entry).resolve() for entry in self._shared_path]
        new = {n: m for n, m in sys.modules.copy().items() if self._known.get(n) is not m}
        self._known.update(new)
        self._own_names |= {
            name
            for name, module in new.items()
            if "." not in name
            for place in _found_in(module)
            if place in own or (place not in shared and any(map(place.is_relative_to, own)))
        }
        self._own.update({n: m for n, m in new.items() if _top(n) in self._own_names})


def _top(name: str) -> str:
    return name.partition(".")[0]


def _found_in(module: ModuleType) -> list[Path]:
    """The folder that holds a top-level module or package. A namespace package may have several."""
    spec = getattr(module, "__spec__", None)
    if spec is None:
        return []
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return [Path(place).parent.resolve() for place in places]


def _take_modules(tops: Collection[str]) -> dict[str, ModuleType]:
    """Take these modules out of ``sys.modules``, with all that is inside them."""
    if not tops:
        return {}
    return {name: sys.modules.pop(name) for name in list(sys.modules) if _top(name) in tops}
