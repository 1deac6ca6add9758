"""What is true of every state that a game can reach.

These checks restate the rules on purpose, so that they can catch the engine out. They also guard
states that were read from storage, so they never raise, whatever a well-typed state holds.
"""

from itertools import chain

from jackpot.engine.invariants.last_step import last_step
from jackpot.engine.invariants.position import position
from jackpot.engine.state import GameState


def broken_rule(state: GameState) -> str | None:
    """The first rule that a state breaks, with the field at fault and no secret, or ``None``."""
    for holds, claim in chain(position(state), last_step(state)):
        if not holds:
            return claim
    return None
