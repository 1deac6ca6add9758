"""An answer with its reason."""

from typing import NamedTuple

from jackpot import PlayerAction, Wait


class Choice(NamedTuple):
    """What a part of Champion would answer, and the sentence for a replay page."""

    answer: PlayerAction | Wait
    note: str
