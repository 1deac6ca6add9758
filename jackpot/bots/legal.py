"""Asking the engine before acting."""

from typing import TypeVar

from jackpot import Call, Fire, Observation, Pass, Suspect, legal_actions

Move = TypeVar("Move", bound=Pass | Fire | Call | Suspect)


def if_legal(view: Observation, action: Move) -> Move | None:
    """The action, or ``None`` if the rules do not allow it now."""
    return action if action in legal_actions(view) else None
