"""The line protocol's messages as bytes. It loads the codec, so it is imported on first use."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

import attrs

from jackpot.arena.terms import Limits
from jackpot.bot import Wait
from jackpot.bots.names import suggestion
from jackpot.codec import converter
from jackpot.codec.fields import TAGS
from jackpot.codec.protocol import PROTOCOL, Answer, Delays, Ready, Start, WaitLine, Wake
from jackpot.codec.text import as_text, parse, render
from jackpot.errors import DecodeError, InvalidValue
from jackpot.hosting.interests import as_interests
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.values import show
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

_DEPTH = 8
_EVENTS = {TAGS[kind]: kind for kind in get_args(Event)}


def start_line(seed: int, pace: Pace, limits: Limits) -> bytes:
    delays = Delays(**{name: getattr(pace, name) for name in attrs.fields_dict(Delays)})
    return _line(
        Start(protocol=PROTOCOL, seed=seed, pace=delays, think=limits.think, bank=limits.bank)
    )


def ready_line(wake_on: Any) -> bytes:
    """The answer to the first line, for a bot that declares this. Raises `InvalidValue`."""
    if wake_on is None:
        return b"null\n"
    as_interests(wake_on, 0)
    return _line(Ready(wake_on={TAGS[kind]: whom for kind, whom in wake_on.items()}))


def read_ready(line: bytes) -> Mapping[type, str] | None:
    """What a bot declares in its answer to the first line, or a `DecodeError`."""
    data = _parse(line)
    if data is None:
        return None
    if not isinstance(data, dict) or "wake_on" not in data:
        raise DecodeError('the answer to start is null, or {"wake_on": {...}}')
    wake_on = {}
    for name, whom in converter.read(data, Ready).wake_on.items():
        if (kind := _EVENTS.get(name.strip().lower())) is None:
            raise DecodeError(f"wake_on: no event is {show(name)}.{suggestion(name, _EVENTS)}")
        wake_on[kind] = whom
    try:
        as_interests(wake_on, 0)
    except InvalidValue as error:
        raise DecodeError(str(error)) from None
    return wake_on


def wake_line(view: Observation, news: Sequence[Event], bank: float) -> bytes:
    return _line(Wake(view=view, news=tuple(news), legal=legal_actions(view), bank=bank))


def answer_line(answer: PlayerAction | Wait | None) -> bytes:
    if answer is None:
        return b"null\n"
    return _line(WaitLine(seconds=answer.seconds) if isinstance(answer, Wait) else answer)


@lru_cache(maxsize=256)  # Most answers have been seen before.
def read_answer(line: bytes) -> PlayerAction | Wait | None:
    """The answer in a line from anyone, or a `DecodeError`."""
    data = _parse(line)
    answer = None if data is None else converter.read(data, Answer)
    return Wait(answer.seconds) if isinstance(answer, WaitLine) else answer


def _parse(line: bytes) -> Any:
    return parse(as_text(line, len(line) + 1), _DEPTH)


def _line(message: object) -> bytes:
    return render(converter.write(message)).encode() + b"\n"
