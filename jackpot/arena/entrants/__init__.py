"""Who plays: from a name, a file or an object to a recipe that a fresh process can load."""

from typing import TypeAlias

import attrs

from jackpot.arena.entrants.commands import Command
from jackpot.arena.entrants.named import NamedBot
from jackpot.arena.entrants.objects import LocalBot, PickledBot
from jackpot.arena.entrants.sources import Sources

__all__ = ["Command", "Entrant", "LocalBot", "NamedBot", "PythonRecipe", "Recipe"]

PythonRecipe: TypeAlias = NamedBot | PickledBot | LocalBot
Recipe: TypeAlias = PythonRecipe | Command


@attrs.frozen(kw_only=True)
class Entrant:
    """One side of a game: a name, and the bots that are repeated to fill its team's seats."""

    name: str
    recipes: tuple[Recipe, ...]
    sources: Sources | None = None
    """In a contest, its files. Each of its seats plays among copies of them."""
    confined: bool = False
