"""What a network does to people's actions: it delays them, and it repeats them."""

from jackpot.engine.calling import named_by
from jackpot.engine.reducer import refusal
from jackpot.errors import IllegalAction, Reason
from jackpot.hosting.history import History
from jackpot.model.actions import Call, Pass, PlayerAction
from jackpot.model.events import Passed, Suspected


def is_repeat(history: History, action: PlayerAction, key: str | None) -> bool:
    """Whether this very action was accepted under this key. Another one's key is refused."""
    keys = history.keys.get(action.seat, {})
    if key is None or key not in keys:
        return False
    if keys[key] not in (None, action):
        raise IllegalAction(Reason.KEY_REUSED)
    return True


def why_stale(history: History, action: PlayerAction, seen: int | None, now: int) -> Reason | None:
    """Whether an action that the rules allow was meant for cards that have since gone (C3, D4)."""
    if seen is None or refusal(history.state, action, now / 1000) is not None:
        return None
    if seen < history.round_began:
        return Reason.STALE_ACTION
    if isinstance(action, Call | Pass):
        for event in history.events[seen:]:
            caught = event.target if isinstance(event, Suspected) and event.caught else None
            if isinstance(action, Call):
                if caught == named_by(action, history.state.rules):
                    return Reason.STALE_CALL
            elif action.seat == (event.seat if isinstance(event, Passed) else caught):
                return Reason.STALE_ACTION
    return None
