"""Events as each seat sees them. `audiences` has the table of who sees what."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex

from jackpot.engine.state import GameState, not_a_state
from jackpot.model.events import Event
from jackpot.model.seats import as_seat
from jackpot.views.audiences import SEEN_BY
from jackpot.views.speedups import redactor

redact: Callable[[Iterable[Event], int | None], tuple[Event, ...]] = redactor(SEEN_BY)
"""Full events, with all that a seat may not know left out."""


def news(state: GameState, seat: SupportsIndex | None) -> tuple[Event, ...]:
    """The last step's events as a seat sees them. ``None`` is a spectator.

    >>> import jackpot as jp
    >>> state = jp.apply(jp.new_game(jp.Rules(players=4), seed=7), jp.Deal(), 0)
    >>> news(jp.apply(state, jp.Pass(0, state.hands[0][0]), 1.2), 2)
    (Passed(at=1.2, seat=0, to=1, card=None),)
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    return redact(state.events, None if seat is None else as_seat(seat, state.rules.players))
