"""A dial of ten opponents and partners for people."""

from random import Random
from typing import SupportsIndex, final

import attrs

from jackpot import Bot, BotFactory, InvalidValue
from jackpot.bots.amateur import Amateur, Skill
from jackpot.bots.expert import Expert

# No column ever gets worse on the way down. tests/measure/ladder.py measures each step.
SKILLS = {
    1: Skill(slowness=3.7, attention=0.05),
    2: Skill(slowness=2.4, attention=0.1),
    3: Skill(slowness=1.2, attention=0.2, covers=True),
    4: Skill(slowness=0.4, attention=0.48, covers=True),
    5: Skill(slowness=0.0, attention=0.68, covers=True, reads=True),
    6: Skill(slowness=0.0, attention=0.9, covers=True, reads=True, counting=0.11),
    7: Skill(slowness=0.0, attention=1.0, covers=True, reads=True, counting=0.27),
    8: Skill(slowness=0.0, attention=1.0, covers=True, reads=True, counting=0.5),
    9: Skill(slowness=0.0, attention=1.0, covers=True, reads=True, counting=0.75),
}
_TOP = 10


@final
@attrs.frozen(repr=False)
class Level:
    """The factory that `level` gives. Its pickle holds only the number."""

    number: int

    def __call__(self, rng: Random) -> Bot:
        return Expert(rng) if self.number == _TOP else Amateur(rng, SKILLS[self.number])

    @property
    def __name__(self) -> str:
        return f"level{self.number}"

    def __repr__(self) -> str:
        return f"level({self.number})"


LEVELS = {each.__name__: each for each in map(Level, range(1, _TOP + 1))}
"""Each level, by the name that people type."""


def level(n: SupportsIndex) -> BotFactory:
    """A bot for people to play with, from 1, which a beginner beats, to 10, which is `Expert`.

    A low level is slow to notice, forgetful, and easy to read and to fool. Every level calls a
    partner's sign in time, and never for a hand that has been shown. The factory can be pickled,
    and the ``jackpot`` command knows it by a name such as ``level3``.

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
