"""The check that any state must pass."""

from jackpot.engine.invariants import broken_rule
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import JackpotError


class BrokenRule(JackpotError, AssertionError):
    """A state that no game can reach. The message starts with the rule's id and holds no secret."""


def check_invariants(state: GameState) -> None:
    """Check all that is true of every state: the 52 cards, the holder, the budgets and the rest.

    :raises BrokenRule: For the first rule that the state breaks.

    >>> import jackpot as jp
    >>> check_invariants(jp.new_game())
    """
    if not isinstance(state, GameState):
        raise not_a_state(state)
    if claim := broken_rule(state):
        raise BrokenRule(claim)
