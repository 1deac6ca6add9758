"""What a table writes down: an entry for each line of its record."""

from typing import TypeAlias

import attrs

from jackpot.errors import InvalidValue
from jackpot.model.actions import Action, Source
from jackpot.model.pace import Pace
from jackpot.model.pickling import may_gain_fields
from jackpot.model.tags import NO_TAGS, Tags
from jackpot.model.values import show

MAX_KEY_LENGTH = 100


@may_gain_fields
@attrs.frozen
class Settings:
    """A game's tags, its pace and the bots' seats that people have taken, from here on."""

    tags: Tags = NO_TAGS
    pace: Pace | None = None
    taken_over: frozenset[int] = frozenset()


Step: TypeAlias = tuple[float, Action, Source | None, str | None]
"""An accepted action: its time, itself, who made it, and the key that it was sent with."""

Entry: TypeAlias = Step | Settings
"""A log begins with its settings."""


def as_key(key: object) -> str | None:
    """A client's own name for a message, if it gave one."""
    if key is not None and not (isinstance(key, str) and 1 <= len(key) <= MAX_KEY_LENGTH):
        raise InvalidValue(
            f"key must be a text of 1 to {MAX_KEY_LENGTH} characters, not {show(key)}"
        )
    return key
