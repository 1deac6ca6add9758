"""What is wrong with some data, and where."""

from collections.abc import Mapping

from jackpot.errors import DecodeError, InvalidValue, undecodable
from jackpot.model.forms import mistake_in
from jackpot.model.values import show

# A damaged value in one of these fields may be most of a secret, so no message quotes it.
_SECRET_FIELDS = frozenset({"seed", "hands", "stock", "signs", "call", "events", "rng", "timing"})

_NO_VALUE = object()


class Malformed(Exception):
    """A problem in one value. On its way out, each list or object around it adds to its path."""

    def __init__(
        self,
        problem: str,
        value: object = _NO_VALUE,
        *,
        field: str = "",
        mistake: InvalidValue | None = None,
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.value = value
        self.path: list[int | str] = [field] if field else []
        self.mistake = mistake


class Mistyped(Malformed):
    """A value where a list or an object belongs. It could hold anything, so it is never quoted."""

    def __init__(self, expected: str, value: object) -> None:
        super().__init__(f"expected {expected}, not {_kind_of(value)}")


def explain(error: Malformed, line: int | None = None) -> DecodeError:
    """The problem as a user reads it: ``line 3, action.seat: expected a seat...``."""
    problem, path, mistake = error.problem, error.path, error.mistake
    key = next((step for step in reversed(path) if isinstance(step, str)), "")
    if error.value is not _NO_VALUE and _SECRET_FIELDS.isdisjoint(path):
        problem += f", not {_quote(error.value)}"
        mistake = mistake_in(key, error.value)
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
