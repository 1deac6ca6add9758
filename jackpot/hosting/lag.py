"""What a network does to people's actions: it delays them, and it repeats them."""

import attrs

from jackpot.engine.calling import named_by
from jackpot.engine.reducer import refusal
from jackpot.errors import InvalidValue, Reason
from jackpot.hosting.history import History
from jackpot.model.actions import Call, PlayerAction
from jackpot.model.values import show

MAX_KEYS = 64
MAX_KEY_LENGTH = 100


def why_stale(history: History, action: PlayerAction, seen: int | None, now: int) -> Reason | None:
    """Whether an action that the rules allow was meant for cards that have since gone (C3, D4)."""
    if seen is None:
        return None
    state, reason = history.state, None
    if seen < history.round_began:
        reason = Reason.STALE_CALL if isinstance(action, Call) else Reason.STALE_ACTION
    elif isinstance(action, Call) and history.caught_since(seen, named_by(action, state.rules)):
        reason = Reason.STALE_CALL
    return reason if reason and refusal(state, action, now / 1000) is None else None


def as_key(key: object) -> str | None:
    if key is not None and not (isinstance(key, str) and 1 <= len(key) <= MAX_KEY_LENGTH):
        raise InvalidValue(
            f"key must be a text of 1 to {MAX_KEY_LENGTH} characters, not {show(key)}"
        )
    return key


@attrs.define
class Keys:
    """The keys of each seat's latest accepted actions, oldest first."""

    by_seat: dict[int, tuple[str, ...]] = attrs.Factory(dict)

    def has(self, seat: int, key: str | None) -> bool:
        return key in self.by_seat.get(seat, ())

    def add(self, seat: int, key: str | None) -> None:
        if key is not None:
            self.by_seat[seat] = (*self.by_seat.get(seat, ()), key)[-MAX_KEYS:]
