"""The report of a bot that went wrong."""

from collections.abc import Sequence
from typing import Any

from jackpot.bot import Wait
from jackpot.errors import JackpotError
from jackpot.model.actions import Action
from jackpot.model.events import Event
from jackpot.model.values import show
from jackpot.record import Record
from jackpot.views.view import Observation


class BotError(JackpotError):
    """A bot raised, gave an illegal answer, or never moved the game on.

    The message holds no secret, but the attributes do, so they stay on the host. What the bot
    raised, or the refusal of its answer, is the ``__cause__``.
    """

    seat: int
    """The bot's seat."""
    view: Observation
    """The view that it was given."""
    news: Sequence[Event]
    """The news that it was given."""
    answer: object
    """What it answered, or ``None`` if it raised."""
    record: Record
    """The game so far."""

    def __init__(
        self,
        message: "str | BotError",
        view: Observation | None = None,
        news: Sequence[Event] = (),
        answer: object = None,
        record: Record | None = None,
    ) -> None:
        super().__init__(message)
        if view is None or record is None:
            if isinstance(message, type(self)):  # A copy, which has the original's attributes.
                return
            raise TypeError(f"a {type(self).__name__} needs the bot's view and the game's record")
        self.seat = view.seat
        self.view = view
        self.news = news
        self.answer = answer
        self.record = record

    def __reduce__(self) -> tuple[Any, ...]:
        # A bot can answer with anything at all, and that must not stop its error from travelling.
        answer = self.answer if isinstance(self.answer, Action | Wait | None) else show(self.answer)
        arguments = (self.args[0], self.view, self.news, answer, self.record)
        return type(self), arguments, {**self.__dict__, "answer": answer}
