"""The first bot that learns."""

from random import Random

from jackpot.bots.skilled import Skill, SkilledBot


class Reader(SkilledBot):
    """Plays as `Bluffer` does, but learns the other side's signs and timing to aim its suspect.

    It knows that it can be read too. So it holds a four for a moment before it signs, has its team
    fire all at once, and replaces a sign that a call has given away.
    """

    def __init__(self, rng: Random) -> None:
        super().__init__(rng, Skill(covers=True, reads=True))
