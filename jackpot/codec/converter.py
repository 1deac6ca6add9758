"""Between values and plain data, with nothing coerced.

Each type has a reader and a writer, which are built once, out of those of its parts. A reader that
meets bad data raises `Malformed`, and each reader around it adds its own step to the path.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, get_args, get_origin

import attrs

from jackpot.codec import checks, fields, stored, versions
from jackpot.codec.errors import Malformed, Mistyped, explain
from jackpot.codec.scalars import Convert
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model.rules import Rules
from jackpot.model.speedups import constructor
from jackpot.model.values import show

_OBJECT = (dict, Mapping)  # The first is quick to test, and nearly always the answer.


def read(data: object, kind: Any, line: int | None = None) -> Any:
    """Plain data as a value of a type, or a `DecodeError` that says where it is wrong."""
    try:
        return _reader(kind)(data)
    except Malformed as error:
        problem = explain(error, line)
    raise problem  # Out here, so that it does not carry the bad value, which may be a secret.


def write(value: object) -> Any:
    """A value of one of our classes as plain data."""
    cls: type = type(value)
    return _writer(cls)(value)


@cache
def _reader(kind: Any) -> Convert:
    if scalar := fields.scalar_of(kind):
        return scalar.reader()
    if inner := fields.or_null(kind):
        return _or_none(_reader(inner))
    if fields.is_list(kind):
        return _list_reader(kind)
    if fields.is_any_view(kind):
        own, public = map(_reader, get_args(kind))
        return lambda data: (own if isinstance(data, _OBJECT) and "seat" in data else public)(data)
    if fields.is_tagged_union(kind):
        readers = {fields.TAGS[member]: _reader(member) for member in get_args(kind)}
        return lambda data: readers[_tag(data, readers)](data)
    if kind is GameState:
        return lambda data: stored.restore(_reader(stored.StoredState)(data))
    return _rules_reader() if kind is Rules else _object_reader(kind)


@cache
def _writer(kind: Any) -> Convert:
    if scalar := fields.scalar_of(kind):
        return scalar.writer()
    if inner := fields.or_null(kind):
        return _or_none(_writer(inner))
    if fields.is_list(kind):
        write_item = _writer(fields.items_of(kind)[0])
        collect = sorted if get_origin(kind) is frozenset else list
        return lambda items: collect(map(write_item, items))
    if fields.is_union(kind):
        return write
    if kind is GameState:
        return lambda state: write(stored.store(state))
    if kind is Rules:  # Every view repeats its rules.
        known = lru_cache(maxsize=64)(_object_writer(Rules))
        return lambda rules: known(rules).copy()
    return _object_writer(kind)


def _or_none(convert: Convert) -> Convert:
    return lambda value: None if value is None else convert(value)


def _list_reader(kind: Any) -> Convert:
    (item, length), collection = fields.items_of(kind), get_origin(kind)
    read_item, most = _reader(item), fields.most_items(kind)

    def read_list(data: Any) -> Any:
        if not isinstance(data, (list, tuple)):
            raise Mistyped("a list", data)
        if len(data) > most:
            raise Malformed(f"expected at most {most:,} entries, not {len(data):,}")
        if length is not None and len(data) != length:
            raise Malformed(f"expected {length} entries, not {len(data)}")
        items: list[Any] = []
        try:
            items += map(read_item, data)  # It keeps those that came before a bad one.
        except Malformed as error:
            error.path.insert(0, len(items))
            raise
        return collection(items)

    return read_list


def _object_reader(cls: type) -> Convert:
    readers = [(name, _reader(kind)) for name, kind in fields.fields_of(cls).items()]
    envelope, required = fields.envelope_of(cls), fields.required_of(cls)
    keys, check = envelope.keys() | fields.fields_of(cls).keys(), checks.BY_CLASS.get(cls)
    tags = {envelope["type"]: cls} if envelope else {}
    build = cls if any(field.converter for field in attrs.fields(cls)) else constructor(cls)

    def read_object(data: Any) -> Any:
        if not isinstance(data, _OBJECT):
            raise Mistyped("an object", data)
        if tags and data.get("type") != envelope["type"]:
            _tag(data, tags)
        if "version" in envelope:  # Before the keys, which a newer format may have changed.
            data = versions.upgrade(data, fields.UPGRADES[cls])
        if data.keys() != keys:
            _check_keys(data, keys, required)
        values = {}
        try:
            for name, read_field in readers:
                if name in data:
                    values[name] = read_field(data[name])
        except Malformed as error:
            error.path.insert(0, name)
            raise
        try:
            value = build(**values)
        except InvalidValue as error:
            raise Malformed(str(error), mistake=error) from None
        return check(value) if check else value

    return read_object


def _rules_reader() -> Convert:
    """Every view repeats its rules, which cost as much to check as all the rest of it."""
    read_rules = _object_reader(Rules)
    known = lru_cache(maxsize=64, typed=True)(lambda **options: read_rules(options))

    def read_known(data: Any) -> Any:
        try:
            return known(**data)
        except TypeError:  # It is no object of plain values, and the reader will say why.
            return read_rules(data)

    return read_known


def _tag(data: Any, tags: Mapping[str, object]) -> str:
    if not isinstance(data, _OBJECT):
        raise Mistyped("an object", data)
    tag = data.get("type")
    if isinstance(tag, str) and (known := tag.strip().lower()) in tags:
        return known
    expected = f"expected {'one of ' if len(tags) > 1 else ''}{', '.join(map(repr, tags))}"
    if "type" not in data:
        raise Malformed(f"missing: {expected}", field="type")
    raise Malformed(expected, tag, field="type")


def _check_keys(data: Mapping[Any, Any], keys: set[str], required: list[str]) -> None:
    # Refused and not ignored, or a misspelt "target" would be a call with none.
    unknown = next((f"unknown key {show(key)}" for key in data if key not in keys), "")
    for name in required:
        if name not in data:
            raise Malformed(
                f"missing, and there is an {unknown}" if unknown else "missing", field=name
            )
    if unknown:
        raise Malformed(unknown)


def _object_writer(cls: type) -> Convert:
    envelope = fields.envelope_of(cls)
    writers = [(name, _writer(kind)) for name, kind in fields.fields_of(cls).items()]

    def write_object(value: object) -> dict[str, Any]:
        data = envelope.copy()
        for name, write_field in writers:
            data[name] = write_field(getattr(value, name))
        return data

    return write_object
