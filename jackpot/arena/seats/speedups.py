"""A speed trick: a Python bot's wakes, as one long run of pickles.

The plain way is to pickle or encode each view whole, which costs more than a bot's thinking. But
from one wake to the next, most of a view is the very same objects. One pickler serves many wakes
here, and remembers what it has sent, so each of those objects crosses the pipe only once.
"""

import pickle
from collections.abc import Callable, Iterator
from io import BytesIO
from operator import attrgetter
from typing import Any, BinaryIO, get_args

import attrs

from jackpot.model.events import Event
from jackpot.model.speedups import building, generate
from jackpot.views.view import Observation

# A pickler keeps alive all that it has sent, so both ends start afresh after so many wakes.
_WAKES_REMEMBERED = 2000

_KINDS: tuple[type, ...] = (Observation, *get_args(Event))
_FIELDS = {kind: [field.name for field in attrs.fields(kind)] for kind in _KINDS}
_BUILDERS = [
    generate(", ".join(names), building({name: name for name in names}), kind)
    for kind, names in _FIELDS.items()
]


def _build(number: int, *values: object) -> Any:
    return _BUILDERS[number](*values)


def _reducer(kind: type) -> Callable[[object], Any]:
    """Reduce a value to its fields, without the slow ``__getstate__`` of attrs."""
    number, names = (_KINDS.index(kind),), _FIELDS[kind]
    fields = attrgetter(*names)
    if len(names) == 1:
        return lambda value: (_build, (*number, fields(value)))
    return lambda value: (_build, number + fields(value))


_REDUCERS = {kind: _reducer(kind) for kind in _KINDS}


class MessageWriter:
    """All that one seat is sent, as bytes for `read_messages`."""

    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._pickler = pickle.Pickler(self._buffer, pickle.HIGHEST_PROTOCOL)
        self._pickler.dispatch_table = _REDUCERS
        self._count = 0

    def write(self, message: object) -> bytes:
        self._pickler.dump(message)
        self._count += 1
        if not self._count % _WAKES_REMEMBERED:
            self._pickler.clear_memo()
        data = self._buffer.getvalue()
        self._buffer.seek(0)
        self._buffer.truncate()
        return data


def read_messages(file: BinaryIO) -> Iterator[Any]:
    """Each message, until the file ends."""
    while True:
        load = pickle.Unpickler(file).load
        for _ in range(_WAKES_REMEMBERED):
            try:
                message = load()
            except EOFError:
                return
            yield message
