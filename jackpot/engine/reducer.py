"""The one way in which a game changes."""

from collections.abc import Callable
from typing import Any, SupportsFloat

from jackpot.engine import calling, dealing, ending, legality, passing, signing, suspecting
from jackpot.engine.state import Draft, GameState, freeze, not_a_state, thaw
from jackpot.errors import InvalidValue, Reason
from jackpot.model.actions import Action, Call, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.phases import Beat
from jackpot.model.time import as_clock

# For each action: what it does, and whether it counts as a move (E3).
_EFFECTS: dict[type, tuple[Callable[[Draft, Any], None], bool]] = {
    Pass: (passing.pass_card, True),
    Fire: (signing.fire, True),
    Call: (calling.call, True),
    Suspect: (suspecting.suspect, True),
    SetSign: (signing.set_sign, False),
    Deal: (dealing.deal, False),
    Tick: (lambda game, action: None, False),
}


def apply(state: GameState, action: Action, clock: SupportsFloat) -> GameState:
    """The state after an action at a time. The state that was given does not change.

    :param clock: A timestamp in seconds, from any origin, and no earlier than the last.
    :raises IllegalAction: If the rules refuse the action.
    :raises InvalidValue: If an argument is malformed.

    >>> import jackpot as jp
    >>> state = apply(jp.new_game(jp.Rules(players=4), seed=7), Deal(), 0)
    >>> apply(state, Pass(0, state.hands[0][0]), 1.2).holder
    1
    """
    at, finished_beat = _read_clock(state, action, clock)
    reason = legality.why_not(state, action, at, finished_beat is not None)
    if reason is not None:
        raise legality.refused(reason, state, action, at)

    game = thaw(state)
    game.clock, game._started, game.events = at, True, ()
    if finished_beat is not None:  # K3: time acts before the action.
        calling.settle(game, finished_beat)
    act, is_move = _EFFECTS[type(action)]
    act(game, action)
    if is_move:
        game.moves += 1
        if game.moves == game.rules.max_moves:  # E3
            ending.end_game(game, at, None)
    return freeze(game)


def refusal(state: GameState, action: Action, clock: SupportsFloat) -> Reason | None:
    """Why `apply` would refuse this action, or ``None`` if it would not.

    A malformed argument has no `Reason`, so it is an `InvalidValue` here too.

    >>> import jackpot as jp
    >>> refusal(jp.new_game(), Fire(0, "yawn"), 0)
    <Reason.BETWEEN_ROUNDS: 'between_rounds'>
    """
    at, finished_beat = _read_clock(state, action, clock)
    return legality.why_not(state, action, at, finished_beat is not None)


def _read_clock(
    state: GameState, action: Action, clock: SupportsFloat
) -> tuple[float, Beat | None]:
    """The time of a step (K1), and the beat that is over by then, if any (B1)."""
    if type(state) is not GameState:
        raise not_a_state(state)
    beat = state.beat
    try:
        at = as_clock(clock)
    except InvalidValue:
        # K1: a beat can end past the last time allowed, and must still be settled.
        if beat is None or type(action) is not Tick or clock != beat.ends_at:
            raise
        at = beat.ends_at
    return at, beat if beat is not None and at >= beat.ends_at else None
