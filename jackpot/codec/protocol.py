"""The lines that a bot in another process reads and writes. Programs depend on their form."""

from typing import Annotated, TypeAlias

import attrs

from jackpot.bot import Wait
from jackpot.codec.scalars import Scalar, whole
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.time import MAX_CLOCK
from jackpot.views.view import Observation

PROTOCOL = 1

_SECONDS = Scalar(
    "seconds from 0 to 10^12",
    {"type": "number", "minimum": 0, "maximum": MAX_CLOCK},
    lambda seconds: Wait(seconds).seconds,
)


def _texts(data: object) -> dict[str, str]:
    if not isinstance(data, dict) or not all(isinstance(whom, str) for whom in data.values()):
        raise ValueError
    return data


_WAKE_ON = Scalar(
    'an object such as {"passed": "me"}',
    {"type": "object", "additionalProperties": {"enum": ["me", "us", "them", "anyone"]}},
    _texts,
)


@attrs.frozen(kw_only=True)
class Delays:
    """The table's pace, in seconds of the game's own time."""

    reaction: tuple[Annotated[float, _SECONDS], Annotated[float, _SECONDS]]
    between_rounds: Annotated[float, _SECONDS]
    idle_pass: Annotated[float, _SECONDS] | None


@attrs.frozen(kw_only=True)
class Start:
    """A program's first line: its own seed, the pace, and its time to think.

    It answers with null or a Ready.
    """

    protocol: Annotated[int, whole(PROTOCOL, PROTOCOL)]
    seed: int
    pace: Delays
    think: Annotated[float, _SECONDS]
    bank: Annotated[float, _SECONDS]


@attrs.frozen(kw_only=True)
class Ready:
    """A program's answer to its first line: which types of event, about whom, are worth a wake."""

    wake_on: Annotated[dict[str, str], _WAKE_ON]


@attrs.frozen(kw_only=True)
class Wake:
    """A program's turn: its view, its news, its legal actions and the seconds in its bank."""

    view: Observation
    news: tuple[Event, ...]
    legal: tuple[PlayerAction, ...]
    bank: Annotated[float, _SECONDS]


@attrs.frozen(kw_only=True)
class WaitLine:
    """A program's answer: wake me on the next news, or after this long."""

    seconds: Annotated[float, _SECONDS]


Answer: TypeAlias = PlayerAction | WaitLine
"""Any answer to a wake but null."""
