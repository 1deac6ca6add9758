"""Between values and plain data: a cattrs converter that coerces nothing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, get_args, get_origin

from cattrs import Converter
from cattrs.errors import IterableValidationError, IterableValidationNote
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from jackpot.codec import checks, fields, speedups, stored, versions
from jackpot.codec.errors import PROBLEMS, Malformed, Mistyped, explain
from jackpot.engine.state import GameState
from jackpot.model.values import show

Reader: TypeAlias = Callable[[Any, Any], Any]
Writer: TypeAlias = Callable[[Any], Any]

_OBJECT = (dict, Mapping)  # The first is quick to test, and nearly always the answer.

_converter = Converter()
_reader = _converter.get_structure_hook
_writer = _converter.get_unstructure_hook


def read(data: object, kind: Any, line: int | None = None) -> Any:
    """Plain data as a value of a type, or a `DecodeError` that says where it is wrong."""
    quickly = speedups.reader(kind)
    with suppress(*speedups.UNUSUAL):
        return quickly(data)
    return read_plainly(data, kind, line)


def write(value: object) -> Any:
    cls: type = type(value)
    quickly = speedups.writer(cls)
    with suppress(*speedups.UNUSUAL):
        return quickly(value)
    return write_plainly(value)


def read_plainly(data: object, kind: Any, line: int | None = None) -> Any:
    try:
        return _reader(kind)(data, kind)
    except PROBLEMS as error:
        problem = explain(error, line)
    # Raised out here, since as its context, cattrs's error would keep it from crossing to Dask.
    raise problem


def write_plainly(value: object) -> Any:
    return _writer(type(value))(value)


def _is_scalar(kind: Any) -> bool:
    return fields.scalar_of(kind) is not None


_converter.register_structure_hook_factory(_is_scalar, lambda kind: get_args(kind)[1].read)
_converter.register_unstructure_hook_factory(_is_scalar, lambda kind: get_args(kind)[1].write)


@_converter.register_structure_hook_factory(fields.is_list)
def _list_reader(kind: Any) -> Reader:
    # The stock hook takes any iterable, a string included, and reads on past the first error.
    (item, length), collection = fields.items_of(kind), get_origin(kind)
    read_item, most = _reader(item), fields.most_items(kind)

    def read_list(data: Any, _: Any) -> Any:
        if not isinstance(data, list | tuple):
            raise Mistyped("a list", data)
        if len(data) > most:
            raise Malformed(f"expected at most {most:,} entries, not {len(data):,}")
        if length is not None and len(data) != length:
            raise Malformed(f"expected {length} entries, not {len(data)}")
        items: list[Any] = []
        try:
            for entry in data:
                items.append(read_item(entry, item))
        except Exception as error:
            error.add_note(IterableValidationNote("in a list", len(items), item))
            raise IterableValidationError("in a list", [error], kind) from None
        return collection(items)

    return read_list


@_converter.register_unstructure_hook_factory(fields.is_list)
def _list_writer(kind: Any) -> Writer:
    write_item = _writer(fields.items_of(kind)[0])
    if get_origin(kind) is frozenset:
        return lambda items: sorted(map(write_item, items))
    return lambda items: list(map(write_item, items))


@_converter.register_structure_hook_factory(fields.is_tagged_union)
def _union_reader(kind: Any) -> Reader:
    readers = {fields.TAGS[member]: _reader(member) for member in get_args(kind)}
    return lambda data, _: readers[_tag(data, readers)](data, None)


@_converter.register_structure_hook_factory(fields.is_any_view)
def _view_reader(kind: Any) -> Reader:
    own, public = map(_reader, get_args(kind))
    return lambda data, _: (own if isinstance(data, Mapping) and "seat" in data else public)(
        data, None
    )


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


@_converter.register_structure_hook_factory(fields.is_class)
def _object_reader(cls: Any) -> Reader:
    if cls is GameState:
        read_stored = _reader(stored.StoredState)
        return lambda data, _: stored.restore(read_stored(data, None))

    kinds, envelope = fields.fields_of(cls), fields.envelope_of(cls)
    hooks: Any = {name: override(struct_hook=_field_reader(kind)) for name, kind in kinds.items()}
    build = make_dict_structure_fn(cls, _converter, **hooks)
    keys, required = envelope.keys() | kinds.keys(), fields.required_of(cls)
    check = checks.BY_CLASS.get(cls)
    tags = {envelope["type"]: cls} if envelope else {}

    def read_object(data: Any, _: Any) -> Any:
        if not isinstance(data, _OBJECT):
            raise Mistyped("an object", data)
        if tags:
            _tag(data, tags)
        if "version" in envelope:  # Before the keys, which a newer format may have changed.
            data = versions.upgrade(data, fields.UPGRADES[cls])
        if data.keys() != keys:
            _check_keys(data, keys, required)
        value = build(data, cls)
        return check(value) if check else value

    return read_object


def _field_reader(kind: Any) -> Reader:
    inner = fields.or_null(kind)
    if inner is None:
        return _reader(kind)
    read_inner = _reader(inner)
    return lambda data, _: None if data is None else read_inner(data, inner)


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


@_converter.register_unstructure_hook_factory(fields.is_class)
def _object_writer(cls: Any) -> Writer:
    if cls is GameState:
        write_stored = _writer(stored.StoredState)
        return lambda state: write_stored(stored.store(state))

    kinds, envelope = fields.fields_of(cls), fields.envelope_of(cls)
    hooks: Any = {name: override(unstruct_hook=_writer(kind)) for name, kind in kinds.items()}
    write_fields = make_dict_unstructure_fn(cls, _converter, **hooks)
    return lambda value: envelope | write_fields(value)
