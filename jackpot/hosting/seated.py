"""A bot in a seat."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from random import Random

import attrs

from jackpot.bot import Bot, BotFactory, tell_pace
from jackpot.errors import IllegalAction, InvalidValue, JackpotError
from jackpot.hosting.failure import BotError
from jackpot.hosting.history import History
from jackpot.hosting.interests import Interests, as_interests, declared_by
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.views.view import Observation, observe

FAILURES = (Exception, SystemExit)
"""What a bot is blamed for raising. Ctrl-C is not its doing."""

_ANSWERS = "A bot answers with an action, a Wait or None."


def as_factory(factory: BotFactory, seat: int) -> BotFactory:
    if not callable(factory):
        raise InvalidValue(
            f"the bot for seat {seat} must be a class or a function that takes a random.Random, "
            f"not a {type(factory).__name__} object"
        )
    return factory


@attrs.define(slots=False)
class Seated:
    """A bot, all that it takes to make it again, and its last wake."""

    seat: int
    factory: BotFactory
    seed: int
    """What its generator began from. No secret can be worked out from it."""
    rng: Random
    failures: int = 0
    """How many of its wakes in a row have ended in an error."""
    interests: Interests | None = None
    """What its class declares to be worth a wake."""
    bot: Bot | None = None
    """``None`` at a restored table, until it is first woken."""
    cursor: int = 0
    """How much of the news ``bot`` has heard."""
    view: Observation | None = None
    news: Sequence[Event] = ()
    answer: object = None

    def __getstate__(self) -> dict[str, object]:
        # A table can be pickled if its bots can, even if their factories are lambdas. A bot that is
        # made needs its factory only to be reused, which a copy then never is.
        return vars(self) if self.bot is None else vars(self) | {"factory": None}

    def make(self, history: History, pace: Pace) -> Bot:
        """Call the factory."""
        making = f"making the bot for seat {self.seat}"
        try:
            bot = self.factory(self.rng)
            tell_pace(bot, pace)
        except FAILURES as error:
            raise self._unmade(f"{making} raised {type(error).__name__}", history) from error
        if not callable(getattr(bot, "act", None)):
            made = f"a {type(bot).__name__} object, which has no act method"
            problem = "None: the factory must return its bot" if bot is None else made
            raise self._unmade(f"{making} gave {problem}", history)
        try:
            wake_on = declared_by(bot)
            self.interests = None if wake_on is None else as_interests(wake_on, self.seat)
        except InvalidValue as error:
            raise self._unmade(f"{making} failed: {error}", history) from error
        self.bot = bot
        return bot

    def make_again(self, history: History, pace: Pace) -> Bot:
        """Make a restored bot. Its constructor draws what it first drew, and later draws go on."""
        reached = self.rng.getstate()
        self.rng.seed(self.seed)
        try:
            return self.make(history, pace)
        finally:
            self.rng.setstate(reached)

    def take_bot_of(self, older: Seated) -> None:
        """Take over the same bot from earlier in this game. That table will make itself another."""
        same = (older.seed, older.factory) == (self.seed, self.factory)
        if same and older.bot is not None and not older.failures:
            rng, older.rng = older.rng, copy(older.rng)
            rng.setstate(self.rng.getstate())
            self.rng, self.bot, self.cursor = rng, older.bot, older.cursor
            self.interests = older.interests
            older.bot, older.cursor = None, 0

    def raised(self, error: BaseException, history: History) -> BotError:
        """The error for a wake that gave no answer."""
        self.answer = None
        exited = isinstance(error, SystemExit)
        return self.blame(
            "called sys.exit" if exited else f"raised {type(error).__name__}", history
        )

    def refused(self, error: JackpotError, history: History) -> BotError:
        """The error for an answer. That may be a card or a sign, so only its kind is named."""
        why = error.reason.message if isinstance(error, IllegalAction) else _ANSWERS
        return self.blame(f"answered with a {type(self.answer).__name__}. {why}", history)

    def blame(self, problem: str, history: History) -> BotError:
        """The error for its last wake."""
        view = self.view or observe(history.state, self.seat)
        name = "The bot" if self.bot is None else type(self.bot).__name__
        message = f"{name} in seat {self.seat}, at {view.clock} s, {problem}"
        return BotError(message, view, self.news, self.answer, history.record)

    def _unmade(self, message: str, history: History) -> BotError:
        return BotError(message, observe(history.state, self.seat), (), None, history.record)
