"""Keeping old pickles loading.

A pickle names each class by its module, so a class with this mark can never move or be renamed.
"""

from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def may_gain_fields(cls: type[T]) -> type[T]:
    """Let a frozen class load pickles from before it had some field, which gets its default."""
    frozen: Any = cls
    defaults = {f.name: f.default for f in attrs.fields(frozen) if f.default is not attrs.NOTHING}
    set_state = frozen.__setstate__
    if defaults:
        frozen.__setstate__ = lambda self, state: set_state(self, defaults | state)
    return cls
