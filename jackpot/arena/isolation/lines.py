"""The line protocol's messages as bytes. It loads the codec, so it is imported on first use."""

from collections.abc import Sequence

from jackpot.bot import Wait
from jackpot.codec import converter
from jackpot.codec.protocol import PROTOCOL, Answer, Start, WaitLine, Wake
from jackpot.codec.text import as_text, parse, render
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

_DEPTH = 8


def start_line(seed: int) -> bytes:
    return _line(Start(protocol=PROTOCOL, seed=seed))


def wake_line(view: Observation, news: Sequence[Event]) -> bytes:
    return _line(Wake(view=view, news=tuple(news), legal=legal_actions(view)))


def answer_line(answer: PlayerAction | Wait | None) -> bytes:
    if answer is None:
        return b"null\n"
    return _line(WaitLine(seconds=answer.seconds) if isinstance(answer, Wait) else answer)


def read_answer(line: bytes) -> PlayerAction | Wait | None:
    """The answer in a line from anyone, or a `DecodeError`."""
    data = parse(as_text(line, len(line) + 1), _DEPTH)
    answer = None if data is None else converter.read(data, Answer)
    return Wait(answer.seconds) if isinstance(answer, WaitLine) else answer


def _line(message: object) -> bytes:
    return render(converter.write(message)).encode() + b"\n"
