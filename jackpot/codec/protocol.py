"""The lines that a bot in another process reads and writes."""

from collections.abc import Sequence

from jackpot.bot import Wait
from jackpot.codec.api import dumps, from_data
from jackpot.codec.text import as_text, parse
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

PROTOCOL = 1


def start_line(seed: int) -> bytes:
    return _line({"type": "start", "protocol": PROTOCOL, "seed": seed})


def wake_line(view: Observation, news: Sequence[Event]) -> bytes:
    return _line({"type": "wake", "view": view, "news": news, "legal": legal_actions(view)})


def answer_line(answer: PlayerAction | Wait | None) -> bytes:
    if answer is None:
        return b"null\n"
    return _line({"type": "wait", "seconds": answer.seconds} if type(answer) is Wait else answer)


def read_answer(line: bytes) -> PlayerAction | Wait | None:
    data = parse(as_text(line, len(line) + 1), 8)
    if data is None:
        return None
    if isinstance(data, dict) and data.get("type") == "wait":
        return Wait(data["seconds"])
    return from_data(data, PlayerAction)


def _line(value: object) -> bytes:
    return dumps(value).encode() + b"\n"
