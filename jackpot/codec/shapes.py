"""Which objects there are, with their tags and fields. The converter and the schema both ask."""

from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import attrs

from jackpot.codec import scalars
from jackpot.codec.checks import SEAT_FIELDS
from jackpot.codec.scalars import Scalar
from jackpot.codec.stored import FORMAT_VERSION, RecordHeader, StoredState
from jackpot.model import actions, events
from jackpot.model.rules import Rules

# Written out, so that renaming a class cannot change the format.
TAGS: dict[type, str] = {
    actions.Pass: "pass",
    actions.Fire: "fire",
    actions.SetSign: "set_sign",
    actions.Call: "call",
    actions.Suspect: "suspect",
    actions.Deal: "deal",
    actions.Tick: "tick",
    events.Dealt: "dealt",
    events.Passed: "passed",
    events.Fired: "fired",
    events.SignChanged: "sign_changed",
    events.Called: "called",
    events.Suspected: "suspected",
    events.Reshuffled: "reshuffled",
    events.CallCancelled: "call_cancelled",
    events.CallSettled: "call_settled",
    events.RoundEnded: "round_ended",
    events.GameEnded: "game_ended",
    StoredState: "state",
    RecordHeader: "record",
}


def envelope_of(cls: type) -> dict[str, Any]:
    """The keys that come before a class's own fields."""
    if cls in (StoredState, RecordHeader):
        return {"type": TAGS[cls], "version": FORMAT_VERSION}
    return {"type": TAGS[cls]} if cls in TAGS else {}


@cache
def fields_of(cls: type) -> dict[str, Any]:
    """A class's fields, each with a type in which every scalar is marked with its `Scalar`."""
    hints = get_type_hints(cls, include_extras=True)
    fields = {field.name: marked(hints[field.name], field.name) for field in attrs.fields(cls)}
    if cls is Rules:
        fields |= {name: Annotated[hints[name], it] for name, it in scalars.OPTIONS.items()}
    return fields


def required_of(cls: type) -> list[str]:
    """The fields that may not be left out: all but a call's target (C1)."""
    return [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]


def marked(kind: Any, name: str = "") -> Any:
    """A type with its scalars marked. The name of its field tells a seat from a count."""
    if kind is int and name in SEAT_FIELDS:
        return scalars.Seat
    if kind in scalars.BY_TYPE:
        return Annotated[kind, scalars.BY_TYPE[kind]]
    parts = tuple(marked(part, name) for part in get_args(kind))
    if is_union(kind):
        return reduce(or_, parts)
    return get_origin(kind)[parts] if is_list(kind) else kind


def scalar_of(kind: Any) -> Scalar | None:
    mark = get_args(kind)[1] if get_origin(kind) is Annotated else None
    return mark if isinstance(mark, Scalar) else None


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_tagged_union(kind: Any) -> bool:
    return is_union(kind) and all(member in TAGS for member in get_args(kind))


def or_null(kind: Any) -> Any:
    """The ``X`` of ``X | None``, and ``None`` for any other type."""
    members = get_args(kind) if is_union(kind) else ()
    if NoneType not in members:
        return None
    return reduce(or_, [member for member in members if member is not NoneType])


def is_list(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list)


def items_of(kind: Any) -> tuple[Any, int | None]:
    """The type of a list's items, which are all alike, and their number if it is fixed."""
    parts = get_args(kind)
    return parts[0], None if get_origin(kind) is list or parts[-1] is ... else len(parts)
