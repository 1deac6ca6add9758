"""A dial of ten opponents and partners for people."""

from collections.abc import Sequence
from random import Random
from typing import SupportsIndex, final

import attrs

from jackpot import Bot, BotFactory, Event, InvalidValue, Observation, Pace, PlayerAction, Wait
from jackpot.bots.expert import EXPERT
from jackpot.bots.reaction import too_soon
from jackpot.bots.skilled import Skill, SkilledBot

# No skill is lost on the way up. tests/measure/ladder.py measures each step.
_SKILLS = {
    1: Skill(slowness=3.7, attention=0.05),
    2: Skill(slowness=2.4, attention=0.1),
    3: Skill(slowness=1.3, attention=0.2, covers=True),
    4: Skill(slowness=0.4, attention=0.5, covers=True),
    5: Skill(attention=0.68, covers=True, reads=True),
    6: Skill(attention=0.87, covers=True, reads=True, counting=0.11),
    7: Skill(covers=True, reads=True, counting=0.27),
    8: Skill(covers=True, reads=True, counting=0.53),
    9: Skill(covers=True, reads=True, counting=0.78),
    10: EXPERT,
}
_TOP = max(_SKILLS)


class LevelBot(SkilledBot):
    """A `SkilledBot` that never answers an event sooner than a reaction time after it."""

    _reaction = Pace().reaction[0]
    _too_soon = False

    def set_pace(self, pace: Pace) -> None:
        """See `Bot <jackpot.Bot>`."""
        self._reaction = pace.reaction[0]

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        """See `Bot.act <jackpot.Bot.act>`."""
        answer = super().act(view, news)
        self._too_soon = isinstance(answer, PlayerAction) and too_soon(
            answer, view, news, self._reaction
        )
        return Wait(0) if self._too_soon else answer

    def explain(self) -> str:
        """The reason for the last answer, or nothing if it was ``None``."""
        return "Needs a moment to take in the latest news." if self._too_soon else super().explain()


@final
@attrs.frozen(repr=False)
class Level:
    """The factory that `level` gives. Its pickle holds only the number."""

    number: int

    def __call__(self, rng: Random) -> Bot:
        return LevelBot(rng, _SKILLS[self.number])

    @property
    def __name__(self) -> str:
        return f"level{self.number}"

    def __repr__(self) -> str:
        return f"level({self.number})"


LEVELS = {each.__name__: each for each in map(Level, _SKILLS)}
"""Each level, by the name that people type."""


def level(n: SupportsIndex) -> BotFactory:
    """A bot to play with people, from 1, which a beginner beats, to 10, as skilled as `Expert`.

    A low level is slow to notice, forgetful, and easy to read and to fool. No level answers an
    event sooner than the table's shortest reaction time after it. Each calls a partner's sign in
    time, and never for a hand that has been shown. The factory can be pickled, and the ``jackpot``
    command knows it by a name such as ``level3``.

    :raises ~jackpot.InvalidValue: Unless ``n`` is a whole number from 1 to 10.

    >>> import jackpot as jp
    >>> jp.play(jp.Rules(players=4), [level(1), level(6)] * 2, seed=1).final.winner
    <Team.B: 'B'>
    """
    if isinstance(n, bool) or not isinstance(n, SupportsIndex):
        raise InvalidValue(
            f"a level must be a whole number from 1 to {_TOP}, not a {type(n).__name__}"
        )
    number = n.__index__()
    if not 1 <= number <= _TOP:
        given = number if number.bit_length() < 64 else "a huge number"
        raise InvalidValue(f"a level must be from 1 to {_TOP}, not {given}")
    return Level(number)
