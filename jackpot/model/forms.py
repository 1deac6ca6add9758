"""The fields of an action or of a lobby's form that a player fills in."""

from collections.abc import Callable
from functools import partial
from typing import Any

from jackpot.errors import InvalidValue
from jackpot.model.cards import Card
from jackpot.model.rules import OPTIONS
from jackpot.model.tells import as_tell

_CHECKS: dict[str, Callable[[Any], object]] = {
    "card": Card.parse,
    "tell": as_tell,
    "sign": as_tell,
    **{name: partial(option.range.check, name=name) for name, option in OPTIONS.items()},
}


def mistake_in(field: str, value: object) -> InvalidValue | None:
    """What is wrong with one plain value, if a player fills in such a field. It quotes the value.

    >>> mistake_in("card", "ZZ").code, mistake_in("clock", "ZZ")
    ('not_a_card', None)
    """
    if field in _CHECKS and isinstance(value, str | int | float | None):
        try:
            _CHECKS[field](value)
        except InvalidValue as error:
            return error
    return None
