"""The codec's public functions, which choose what may be read and written."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from math import isfinite
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar, cast, get_args, get_origin

from jackpot.codec import converter, fields
from jackpot.codec.errors import Mistyped, explain
from jackpot.codec.scalars import BY_TYPE
from jackpot.codec.text import as_limit, as_text, check_numbers, check_size, parse, render
from jackpot.engine.legality import own_action
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model.actions import Action, PlayerAction
from jackpot.model.cards import Card
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import TABLE_SIZES, as_seat
from jackpot.model.values import MAX_SAFE_INTEGER
from jackpot.views.frame import Frame
from jackpot.views.reply import Refusal, Reply
from jackpot.views.view import Observation, PublicView, RevealedView

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

_VIEWS = (Observation, PublicView, RevealedView)
_CLASSES = frozenset(
    {Rules, Pace, Frame, Reply, Refusal, GameState, *_VIEWS, *get_args(Action | Event)}
)
_KINDS = "Rules, a Pace, an action, an event, a view, a Frame, a Reply or a GameState"


def to_data(value: object) -> Any:
    """A value as plain dicts and lists, ready for any JSON library.

    :param value: `~jackpot.Rules`, a pace, an action, an event, a view, a frame, a reply or a
        state. Or a list, tuple or dict of those and of plain values.
    :raises ~jackpot.InvalidValue: If JSON has no form for it.

    >>> import jackpot as jp
    >>> to_data({"news": (jp.Reshuffled(1.5),), "cursor": 9})
    {'news': [{'type': 'reshuffled', 'at': 1.5}], 'cursor': 9}
    """
    if type(value) in _CLASSES:
        return converter.write(value)
    if isinstance(value, list | tuple):
        return [to_data(item) for item in value]
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise InvalidValue("cannot write a dict unless all of its keys are strings")
        return {str(key): to_data(item) for key, item in value.items()}
    if isinstance(value, Card | StrEnum):
        return str(value)
    if isinstance(value, float) and not isfinite(value):
        raise InvalidValue(f"cannot write {value}, which JSON does not have")
    if isinstance(value, int) and abs(value) > MAX_SAFE_INTEGER:
        raise InvalidValue("cannot write a whole number past 2^53, which JavaScript would round")
    if isinstance(value, str | int | float | None):
        return value
    raise InvalidValue(
        f"cannot write a {type(value).__name__}: give {_KINDS}, or use a record's own dumps()"
    )


def dumps(value: object) -> str:
    """A value as compact JSON, on one line. It takes what `to_data` takes.

    >>> import jackpot as jp
    >>> dumps(jp.Pass(0, "QH"))
    '{"type":"pass","seat":0,"card":"QH"}'
    """
    return render(to_data(value))


def from_data(data: object, kind: TypeForm[T], /) -> T:
    """Plain dicts and lists as a value. The data may come from anyone.

    :param kind: ``Rules``, ``Pace``, ``Observation``, ``PublicView``, ``RevealedView``, ``Frame``,
        ``Reply``, ``GameState``, ``Action``, ``PlayerAction``, ``Event``, one action or event
        class, ``Card`` or an enum such as ``Reason``. Or a list of any of those: ``list[Event]``.
    :raises ~jackpot.DecodeError: If the data is not that. The message names the field.

    Rules by themselves may leave out options, as a form in a lobby would:

    >>> from_data({"players": 4}, Rules) == Rules(players=4)
    True
    """
    if cast(object, kind) is dict:
        if not isinstance(data, dict):
            raise explain(Mistyped("an object", data))
        check_numbers(data)
        return cast(T, data)
    readable = _readable(kind)
    if cast(object, kind) is Rules and isinstance(data, Mapping):
        data = {**converter.write(Rules()), **data}
    return cast(T, converter.read(data, readable))


def loads(
    text: str | bytes | bytearray,
    kind: TypeForm[T],
    /,
    *,
    max_size: int = 4_000_000,
    max_depth: int = 32,
) -> T:
    """JSON as a value. The text may come from anyone. It takes the kinds that `from_data` takes.

    With ``dict`` as the kind, it reads an object of your own as plain data, under the same limits.
    Its numbers must be finite, and an integer of twenty digits or more comes back as a float.

    :param max_size: The longest text to read, in characters or bytes.
    :param max_depth: The deepest nesting to read.
    :raises ~jackpot.DecodeError: If it is not that, or is past a limit. The message says where.

    >>> loads('{"type": "pass", "seat": 0, "card": "qh"}', Action)
    Pass(seat=0, card=QH)
    """
    return from_data(parse(as_text(text, max_size), as_limit(max_depth, "max_depth")), kind)


def read_action(text: object, seat: SupportsIndex, *, max_size: int = 4_000) -> PlayerAction:
    """A client's message as an action, if it is that client's to make.

    :param text: JSON, as a str or bytes. Anything else is taken as data that is already parsed,
        such as one field of your own message.
    :param seat: The seat that the sender is known to hold. Never take it from the message.
    :param max_size: The longest text to read, in characters or bytes. Parsed data must be small
        enough to have come from such a text.
    :raises ~jackpot.DecodeError: If the text is not an action.
    :raises ~jackpot.IllegalAction: If it is the host's or another seat's.

    >>> read_action('{"type": "fire", "seat": 2, "tell": "yawn"}', seat=1)
    Traceback (most recent call last):
    jackpot.errors.IllegalAction: You can only act for your own seat (seat 1, not 2).
    """
    sender = as_seat(seat, max(TABLE_SIZES))
    if isinstance(text, str | bytes | bytearray):
        return own_action(loads(text, Action, max_size=max_size), sender)
    check_size(text, max_size)
    return own_action(from_data(text, Action), sender)


def _readable(kind: Any) -> Any:
    item, parts = kind, get_args(kind)
    if (get_origin(kind), parts[1:]) in ((list, ()), (tuple, (...,))) and parts:
        item = parts[0]
    if isinstance(item, type) and item in BY_TYPE and issubclass(item, Card | StrEnum):
        return fields.marked(kind)
    if (isinstance(item, type) and item in _CLASSES) or fields.is_tagged_union(item):
        return kind
    given = kind.__name__ if isinstance(kind, type) else f"a {type(kind).__name__}"
    hint = "give Rules, Action, Event, a view's class or GameState, or use Record.loads"
    raise InvalidValue(f"cannot read {given}: {hint}")
