"""The one way in which a game changes."""

from collections.abc import Callable
from numbers import Real
from typing import Any, SupportsFloat

from jackpot.engine import calling, dealing, ending, legality, passing, signing, suspecting
from jackpot.engine.state import Draft, GameState, not_a_state, thaw
from jackpot.errors import InvalidValue, Reason
from jackpot.model.actions import Action, Call, Deal, Fire, Pass, SetSign, Suspect, Tick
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
    if type(state) is not GameState:
        raise not_a_state(state)
    try:
        at = as_clock(clock)
    except InvalidValue as error:
        at = _end_of_beat(state, action, clock, error)
    reason = legality.why_not(state, action, at)
    if reason is not None:
        raise legality.refused(reason, state, action, at)

    game = thaw(state)
    game.clock, game._started, game.events = at, True, ()
    if game.beat and calling.is_over(game.beat, at):  # K3: time acts before the action.
        calling.settle(game, game.beat)
    act, is_move = _EFFECTS[type(action)]
    act(game, action)
    if is_move:
        game.moves += 1
        if game.moves == game.rules.max_moves:  # E3
            ending.end_game(game, at, None)
    game.__class__ = GameState  # type: ignore[assignment]
    return game


def refusal(state: GameState, action: Action, clock: SupportsFloat) -> Reason | None:
    """Why `apply` would refuse this action, or ``None`` if it would not.

    A malformed argument has no `Reason`, so it is an `InvalidValue` here too.

    >>> import jackpot as jp
    >>> refusal(jp.new_game(), Fire(0, "yawn"), 0)
    <Reason.BETWEEN_ROUNDS: 'between_rounds'>
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    try:
        at = as_clock(clock)
    except InvalidValue as error:
        at = _end_of_beat(state, action, clock, error)
    return legality.why_not(state, action, at)


def _end_of_beat(state: GameState, action: Action, clock: object, error: InvalidValue) -> float:
    """K1: a beat can end past the last time allowed, and a tick must still settle it."""
    if (
        state.beat
        and type(action) is Tick
        and isinstance(clock, Real)
        and clock == state.beat.ends_at
    ):
        return state.beat.ends_at
    raise error
