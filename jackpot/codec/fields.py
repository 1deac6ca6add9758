"""Which objects there are, with their tags and fields. The converter and the schema both ask."""

import sys
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import attrs

from jackpot.codec import protocol, scalars, versions
from jackpot.codec.scalars import Scalar
from jackpot.codec.stored import RecordChange, RecordHeader, StoredState
from jackpot.codec.stored_table import StoredEnd, StoredRoom, StoredTable
from jackpot.model import actions, events
from jackpot.model.rules import OPTIONS, Rules
from jackpot.model.tells import Sign
from jackpot.views.view import Observation, PublicView

# Written out, so that renaming a class cannot change the format.
TAGS: dict[type, str] = {
    actions.Pass: "pass",
    actions.Fire: "fire",
    actions.SetSign: "set_sign",
    actions.Call: "call",
    actions.Suspect: "suspect",
    actions.Deal: "deal",
    actions.Tick: "tick",
    actions.Concede: "concede",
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
    RecordChange: "change",
    StoredTable: "table",
    StoredRoom: "room",
    StoredEnd: "end",
    protocol.Start: "start",
    protocol.Wake: "wake",
    protocol.WaitLine: "wait",
}

UPGRADES: dict[type, versions.Steps] = {
    StoredState: versions.STATE,
    RecordHeader: versions.RECORD,
    StoredTable: versions.TABLE,
    StoredRoom: versions.ROOM,
}
"""The classes that are saved with a version."""


def envelope_of(cls: type) -> dict[str, Any]:
    """The keys that come before a class's own fields."""
    if cls in UPGRADES:
        return {"type": TAGS[cls], "version": versions.latest(UPGRADES[cls])}
    return {"type": TAGS[cls]} if cls in TAGS else {}


@cache
def fields_of(cls: type) -> dict[str, Any]:
    """A class's fields, each with a type in which every scalar is marked with its `Scalar`."""
    if cls is Rules:
        return {name: scalars.of_option(option.range) for name, option in OPTIONS.items()}
    hints = get_type_hints(cls, include_extras=True)
    return {field.name: marked(hints[field.name]) for field in attrs.fields(cls)}


def required_of(cls: type) -> list[str]:
    """The fields that may not be left out: those with no default, and the first options."""
    if cls is Rules:
        return [name for name in OPTIONS if name in versions.FIRST_OPTIONS]
    return [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]


def marked(kind: Any) -> Any:
    """A type with its scalars marked. One that JSON has no form for is a TypeError."""
    if kind in scalars.BY_TYPE:
        return Annotated[object, scalars.BY_TYPE[kind]]
    if scalar_of(kind) or is_class(kind) or kind in (NoneType, ...):
        return kind
    if get_origin(kind) is Annotated:
        return marked(get_args(kind)[0])
    if is_union(kind):
        return reduce(or_, map(marked, get_args(kind)))
    if is_list(kind):
        return get_origin(kind)[tuple(map(marked, get_args(kind)))]
    raise TypeError(f"the codec has no form for {kind}: give it one in codec/scalars.py")


def scalar_of(kind: Any) -> Scalar | None:
    mark = get_args(kind)[1] if get_origin(kind) is Annotated else None
    return mark if isinstance(mark, Scalar) else None


def is_class(kind: Any) -> bool:
    """Whether it is one of our classes. ``attrs.has`` would say so of an instance too."""
    return isinstance(kind, type) and attrs.has(kind)


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_tagged_union(kind: Any) -> bool:
    return is_union(kind) and all(member in TAGS for member in get_args(kind))


def is_any_view(kind: Any) -> bool:
    """Whether it is a seat's view or a spectator's, which have no tag: only a seat's has a seat."""
    return is_union(kind) and get_args(kind) == (Observation, PublicView)


def or_null(kind: Any) -> Any:
    """The ``X`` of ``X | None``, and ``None`` for any other type."""
    members = get_args(kind) if is_union(kind) else ()
    if NoneType not in members:
        return None
    return reduce(or_, [member for member in members if member is not NoneType])


def is_list(kind: Any) -> bool:
    return get_origin(kind) in (tuple, list, frozenset)


def items_of(kind: Any) -> tuple[Any, int | None]:
    """The type of a list's items, which are all alike, and their number if it is fixed."""
    parts = get_args(kind)
    return parts[0], None if get_origin(kind) is not tuple or parts[-1] is ... else len(parts)


_SIGN = marked(Sign)


def most_items(kind: Any) -> int:
    """How long a list may be. The rules judge a sign's length, but parsed data could have any."""
    return 1_000 if kind == _SIGN else sys.maxsize
