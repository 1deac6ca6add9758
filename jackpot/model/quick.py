"""A speed trick: building frozen values without paying for the freeze on each field.

A frozen attrs class sets every field through ``object.__setattr__``, which costs several times a
plain assignment. So hot paths fill in a *draft*, an instance of a writable subclass with the same
slots, and then freeze it in one stroke by assigning its ``__class__``. What comes out is an
ordinary instance of the frozen class. Converters do not run, so this is only for values that the
engine has already checked.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


class Writable:
    """Listed before a frozen class, makes a draft class of it. Drafts start with no field set."""

    __slots__ = ()
    # Python sees that these are object's own, and uses its fastest paths again.
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


def draft_of(cls: type) -> Any:
    """The draft class of a frozen class."""
    return type(f"{cls.__name__}Draft", (Writable, cls), {"__slots__": ()})


def constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A faster ``cls(...)`` that takes every field."""
    frozen = cast(type, cls)
    values = {name: name for name in _names(frozen)}
    return cast(Callable[P, T], _compile(", ".join(values), values, frozen))


def evolver(frozen: type[T]) -> Callable[..., T]:
    """A faster ``attrs.evolve`` for one class."""
    values = {name: f"old.{name} if {name} is ... else {name}" for name in _names(frozen)}
    parameters = "old, " + ", ".join(f"{name}=..." for name in values)
    return cast(Callable[..., T], _compile(parameters, values, frozen))


def _names(frozen: type) -> list[str]:
    return [field.name for field in attrs.fields(frozen)]


def _compile(parameters: str, values: dict[str, str], frozen: type) -> object:
    # Straight-line code, as attrs itself generates: a loop over the fields would undo the gain.
    lines = [
        f"def build({parameters}):",
        "new = draft()",
        *(f"new.{name} = {value}" for name, value in values.items()),
        "new.__class__ = frozen",
        "return new",
    ]
    scope = {"draft": draft_of(frozen), "frozen": frozen}
    exec(compile("\n ".join(lines), f"<{frozen.__name__}>", "exec"), scope)
    return scope["build"]
