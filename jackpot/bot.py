"""What a bot is."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, SupportsFloat, TypeAlias, final, runtime_checkable

import attrs

from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.time import MAX_CLOCK, as_duration
from jackpot.views.view import Observation


def _seconds(seconds: SupportsFloat) -> float:
    return as_duration(seconds, "a wait", 0, MAX_CLOCK)


@final
@attrs.frozen
class Wait:
    """A bot's answer: wake me on the next news, or after this long plus a reaction time.

    So a bot that polls still wakes at most once per reaction time. News never postpones a wake, so
    one that was already due can land sooner than that after some news.
    """

    seconds: float = attrs.field(converter=_seconds)


@runtime_checkable
class Bot(Protocol):
    """Anything with this ``act`` method can play. There is nothing to inherit.

    A bot may also have ``explain() -> str``, which is asked after an answer only when a replay page
    is being made: see `jackpot.review.Notes`.

    It may have ``set_pace(pace)``, which is called once, before its first wake, with the table's
    `Pace`.

    Its own class may declare which news is worth a wake after it has passed or answered ``None``,
    as in ``wake_on = {Passed: "me", Fired: "us"}``. A deal always is. The bot is then asked less
    often, reacts as quickly, and still gets all its news. An event is about whoever gets the card,
    fires the tell, shows a hand or is caught: ``"me"``, ``"us"``, ``"them"`` or ``"anyone"``. A
    call or a sign change is about a team. A declaration is never inherited.
    """

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """Answer with an action, a `Wait`, or ``None`` for "wake me on the next news".

        During a round, a bot is woken a reaction time after anything happens, its own action
        included.

        :param view: The table at this moment: ``view.clock`` is now.
        :param news: All that this seat has seen since the bot last woke.
        """


BotFactory: TypeAlias = Callable[[Random], Bot]
"""Makes a bot from its own random generator, once per seat and game. A class can be one."""


def tell_pace(bot: object, pace: Pace) -> None:
    """Give a new bot its table's pace, if it asks for it."""
    if (set_pace := getattr(bot, "set_pace", None)) is not None:
        set_pace(pace)
