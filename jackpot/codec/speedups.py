"""A trick for speed: straight-line readers and writers for data that is just as we write it.

They are generated from the same fields as the converter. At anything unusual they give up, and the
converter does the work again: it is lenient, and can say what is wrong.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NoReturn, get_args, get_origin

import attrs

from jackpot.codec import checks, fields, stored
from jackpot.codec.errors import Malformed
from jackpot.codec.scalars import Scalar
from jackpot.engine.state import GameState
from jackpot.model import speedups
from jackpot.model.rules import Rules

UNUSUAL = (Malformed, ValueError, KeyError, TypeError)
"""How they give up: at a bad value, a missing key or name, or a list where an object belongs."""


def _give_up() -> NoReturn:
    raise ValueError


class _Source:
    """The source of one function, and the objects that it uses."""

    def __init__(self) -> None:
        self._scope: dict[str, Any] = {"give_up": _give_up}

    def name(self, thing: object) -> str:
        name = f"_{len(self._scope)}"
        self._scope[name] = thing
        return name

    def function(self, expression: str) -> Callable[[Any], Any]:
        """The function of ``x`` that gives an expression."""
        function: Callable[[Any], Any] = eval(f"lambda x: {expression}", self._scope)
        return function

    def scalar(self, scalar: Scalar, x: str, *, reading: bool) -> str:
        if scalar.schema["type"] == "integer":
            low, high = scalar.schema.get("minimum"), scalar.schema.get("maximum")
            if low is not None:
                return f"({x} if type({x}) is int and {low} <= {x} <= {high} else give_up())"
        elif names := scalar.schema.get("enum"):
            pairs = [(name, scalar.parse(name)) for name in names]
            table = dict(pairs if reading else [(value, name) for name, value in pairs])
            return f"{self.name(table)}[{x}]"
        return f"{self.name(scalar.parse if reading else scalar.render or scalar.parse)}({x})"

    def reading(self, kind: Any, x: str) -> str:
        if scalar := fields.scalar_of(kind):
            return self.scalar(scalar, x, reading=True)
        if inner := fields.or_null(kind):
            return f"(None if {x} is None else {self.reading(inner, x)})"
        if fields.is_list(kind):
            (item, length), each = fields.items_of(kind), self.name(None)
            items = f"{get_origin(kind).__name__}([{self.reading(item, each)} for {each} in {x}])"
            size = f"<= {fields.most_items(kind)}" if length is None else f"== {length}"
            return f"({items} if type({x}) is list and len({x}) {size} else give_up())"
        if fields.is_any_view(kind):
            own, public = (self.name(reader(member)) for member in get_args(kind))
            return f"({own} if 'seat' in {x} else {public})({x})"
        if fields.is_tagged_union(kind):
            readers = {fields.TAGS[member]: reader(member) for member in get_args(kind)}
            return f"{self.name(readers)}[{x}['type']]({x})"
        return f"{self.name(reader(kind))}({x})"

    def writing(self, kind: Any, x: str) -> str:
        if scalar := fields.scalar_of(kind):
            return self.scalar(scalar, x, reading=False)
        if inner := fields.or_null(kind):
            return f"(None if {x} is None else {self.writing(inner, x)})"
        if fields.is_list(kind):
            each = self.name(None)
            items = f"[{self.writing(fields.items_of(kind)[0], each)} for {each} in {x}]"
            return f"sorted({items})" if get_origin(kind) is frozenset else items
        if fields.is_union(kind):
            writers = {member: writer(member) for member in get_args(kind)}
            return f"{self.name(writers)}[type({x})]({x})"
        return f"{self.name(writer(kind))}({x})"


@cache
def reader(kind: Any) -> Callable[[Any], Any]:
    """From plain data to a value of a type."""
    source = _Source()
    if kind is GameState:
        return source.function(
            f"{source.name(stored.restore)}({source.reading(stored.StoredState, 'x')})"
        )
    if not fields.is_class(kind):
        return source.function(source.reading(kind, "x"))
    kinds, envelope = fields.fields_of(kind), fields.envelope_of(kind)
    parts = []
    for field in attrs.fields(kind):
        parts.append(f"{field.alias}={source.reading(kinds[field.name], f'x[{field.name!r}]')}")
    build = kind if any(f.converter for f in attrs.fields(kind)) else speedups.constructor(kind)
    value = f"{source.name(build)}({', '.join(parts)})"
    if check := checks.BY_CLASS.get(kind):
        value = f"{source.name(check)}({value})"
    tests = ["type(x) is dict", f"len(x) == {len(envelope) + len(kinds)}"]
    tests += [
        f"x[{k!r}] == {v!r} and type(x[{k!r}]) is {type(v).__name__}" for k, v in envelope.items()
    ]
    read = source.function(f"{value} if {' and '.join(tests)} else give_up()")
    if kind is not Rules:
        return read
    # Every view repeats its rules. The types are in the key, since True and 1 are equal keys.
    known = lru_cache(maxsize=64)(lambda items, types: read(dict(items)))
    return lambda x: known(tuple(dict.items(x)), tuple(map(type, x.values())))


@cache
def writer(cls: Any) -> Callable[[Any], Any]:
    """From a value of a class to plain data."""
    source = _Source()
    if cls is GameState:
        return source.function(
            f"{source.name(writer(stored.StoredState))}({source.name(stored.store)}(x))"
        )
    parts = [f"{key!r}: {value!r}" for key, value in fields.envelope_of(cls).items()]
    for name, kind in fields.fields_of(cls).items():
        parts.append(f"{name!r}: {source.writing(kind, f'x.{name}')}")
    write = source.function(f"{{{', '.join(parts)}}}")
    if cls is not Rules:
        return write
    known = lru_cache(maxsize=64)(write)
    return lambda rules: known(rules).copy()
