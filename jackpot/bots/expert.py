"""The first bot that counts cards."""

from random import Random

from jackpot.bots.skilled import Skill, SkilledBot

EXPERT = Skill(covers=True, reads=True, counting=1)


class Expert(SkilledBot):
    """Plays as `Reader` does, but counts cards too.

    The count tells it what to keep, what the next seat must not get, and whom to suspect before
    any call is made. It saves its bluffs for when they would be believed.
    """

    def __init__(self, rng: Random) -> None:
        super().__init__(rng, EXPERT)
