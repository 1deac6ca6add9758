"""What is wrong with some data, and where."""

from collections.abc import Mapping

from cattrs.errors import ClassValidationError, IterableValidationError

from jackpot.errors import DecodeError, InvalidValue, undecodable
from jackpot.model.forms import mistake_in
from jackpot.model.values import show

# A damaged value in one of these fields may be most of a secret, so no message quotes it.
_SECRET_FIELDS = frozenset({"seed", "hands", "stock", "signs", "call", "events", "rng", "timing"})

_NO_VALUE = object()


class Malformed(Exception):
    """A problem in one value. On its way out, cattrs adds the path to that value."""

    def __init__(self, problem: str, value: object = _NO_VALUE, *, field: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.value = value
        self.field = field


class Mistyped(Malformed):
    """A value where a list or an object belongs. It could hold anything, so it is never quoted."""

    def __init__(self, expected: str, value: object) -> None:
        super().__init__(f"expected {expected}, not {_kind_of(value)}")


PROBLEMS = (Malformed, InvalidValue, ClassValidationError, IterableValidationError)
"""All that reading bad data can raise, before `explain` makes a `DecodeError` of it."""


def explain(error: Exception, line: int | None = None) -> DecodeError:
    """The first problem as a user reads it: ``line 3, action.seat: expected a seat...``."""
    path: list[int | str] = []
    while isinstance(error, ClassValidationError | IterableValidationError):
        if isinstance(error, ClassValidationError):
            fields, others = error.group_exceptions()
            path += [note.name for _, note in fields[:1]]
            error = fields[0][0] if fields else others[0]
        else:
            error, item = error.group_exceptions()[0][0]
            path.append(item.index)

    key, mistake = next((step for step in reversed(path) if isinstance(step, str)), ""), None
    if isinstance(error, Malformed):
        path += [error.field] if error.field else []
        problem = error.problem
        if error.value is not _NO_VALUE and _SECRET_FIELDS.isdisjoint(path):
            problem += f", not {_quote(error.value)}"
            mistake = mistake_in(key, error.value)
    elif isinstance(error, InvalidValue):
        problem, mistake = str(error), error
    else:
        raise error  # Our own mistake, which must not pass for bad data.

    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    where = ", ".join(filter(None, [f"line {line}" if line else "", field.lstrip(".")]))
    return undecodable(f"{where}: {problem}" if where else problem, mistake, key)


def _kind_of(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() | float():
            return "a number"
        case str():
            return "a string"
        case list() | tuple():
            return "a list"
        case Mapping():
            return "an object"
    return f"a {type(value).__name__}"


def _quote(value: object) -> str:
    return show(value) if type(value) in (int, float, str) else _kind_of(value)
