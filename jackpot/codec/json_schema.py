"""The JSON Schema, made from the same fields as the converter."""

from copy import deepcopy
from typing import Any, get_args

from jackpot.codec import fields
from jackpot.codec.messages import ClientMessage
from jackpot.codec.protocol import Answer, Ready, Start, WaitLine, Wake
from jackpot.codec.stored import RecordChange, RecordHeader, RecordStep, StoredCall, StoredState
from jackpot.engine.state import GameState
from jackpot.errors import Reason
from jackpot.model.actions import Action, PlayerAction
from jackpot.model.cards import Suit
from jackpot.model.events import Event
from jackpot.model.rules import Rules
from jackpot.views.frame import Frame
from jackpot.views.reply import Reply
from jackpot.views.view import Observation, PublicView, RevealedView

_NAMES: dict[object, str] = {
    Action: "Action",
    PlayerAction: "PlayerAction",
    Event: "Event",
    StoredState: "GameState",
    StoredCall: "OpenCall",
    WaitLine: "Wait",
}
_DOCUMENTS = (
    Rules,
    Action,
    Event,
    Observation,
    PublicView,
    RevealedView,
    Frame,
    ClientMessage,
    Reply,
    GameState,
    RecordHeader,
    RecordStep,
    RecordChange,
    Start,
    Ready,
    Wake,
    WaitLine,
)
# No field has these types, and code generators name only what the root can reach.
_EXTRAS = (PlayerAction, Reason, Suit)


def schema() -> dict[str, Any]:
    """One JSON Schema (2020-12) for rules, actions, events, views, messages, states and records.

    Each type is under ``$defs`` by its Python name, for validators and code generators. A client
    sends a room a ``ClientMessage``, and gets a ``Reply``. A program answers ``Start`` with null or
    ``Ready``, and each ``Wake`` with an ``Answer``.

    >>> schema()["$defs"]["Pass"]["required"]
    ['type', 'seat', 'card']
    """
    definitions: dict[str, Any] = {}
    documents = [_describe(fields.marked(kind), definitions) for kind in _DOCUMENTS + _EXTRAS]
    answers = [_describe(kind, definitions) for kind in get_args(Answer)]
    definitions["Answer"] = {"oneOf": [*answers, {"type": "null"}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Jackpot",
        "anyOf": documents,
        "$defs": dict(sorted(definitions.items())),
    }


def _describe(kind: Any, definitions: dict[str, Any]) -> dict[str, Any]:
    """The schema of a type. One that has a name goes into the definitions, and is referred to."""
    if inner := fields.or_null(kind):
        return {"anyOf": [_describe(inner, definitions), {"type": "null"}]}
    if fields.is_any_view(kind):
        return {"oneOf": [_describe(member, definitions) for member in get_args(kind)]}
    if fields.is_list(kind):
        item, length = fields.items_of(kind)
        size = {} if length is None else {"minItems": length, "maxItems": length}
        return {"type": "array", "items": _describe(item, definitions), **size}
    if scalar := fields.scalar_of(kind):
        name, body = scalar.name, deepcopy(scalar.schema)
    elif fields.is_tagged_union(kind):
        name = _NAMES[kind]
        body = {"oneOf": [_describe(member, definitions) for member in get_args(kind)]}
    else:
        cls = StoredState if kind is GameState else kind
        name, body = _NAMES.get(cls, cls.__name__), _describe_object(cls, definitions)
    if name is None:
        return body
    definitions[name] = body
    return {"$ref": f"#/$defs/{name}"}


def _describe_object(cls: type, definitions: dict[str, Any]) -> dict[str, Any]:
    envelope = {key: {"const": value} for key, value in fields.envelope_of(cls).items()}
    if cls in fields.UPGRADES:
        envelope["version"] = {"enum": list(range(1, envelope["version"]["const"] + 1))}
    own = {name: _describe(kind, definitions) for name, kind in fields.fields_of(cls).items()}
    return {
        "description": (cls.__doc__ or "").partition("\n")[0].replace("`", ""),
        "type": "object",
        "properties": envelope | own,
        "required": [*envelope, *fields.required_of(cls)],
        "additionalProperties": False,
    }
