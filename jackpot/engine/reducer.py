"""The one way in which a game changes."""

from collections.abc import Callable
from math import floor
from numbers import Real
from typing import Any, SupportsFloat

from jackpot.engine import calling, dealing, ending, legality, passing, signing, suspecting
from jackpot.engine.state import Draft, GameState, not_a_state, thaw
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.model.actions import Action, Call, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.phases import BEAT, PLAYING
from jackpot.model.time import MAX_CLOCK, MIN_CLOCK, as_clock

# For each action: its rule, which carries it out or says why not; whether it is a player's; and
# whether it counts as a move (E3).
_ACTIONS: dict[type, tuple[Callable[[Draft, Any], Reason | None], bool, bool]] = {
    Pass: (passing.pass_card, True, True),
    Fire: (signing.fire, True, True),
    Call: (calling.call, True, True),
    Suspect: (suspecting.suspect, True, True),
    SetSign: (signing.set_sign, True, False),
    Deal: (dealing.deal, False, False),
    Tick: (lambda game, action: None, False, False),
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
        rule, by_player, is_move = _ACTIONS[type(action)]
    except KeyError:
        raise legality.not_an_action(action) from None

    # Check the time (K1, K2). The first branch is `as_clock`, without a call on every step.
    if type(clock) is float and MIN_CLOCK <= clock <= MAX_CLOCK:
        at = floor(clock * 1000.0 + 0.5) / 1000
    else:
        at = _time_of(state, action, clock)
    if at < state.clock and state._started:
        raise legality.refused(Reason.EARLIER_TIME, state, action, at)
    game = thaw(state, at)

    # Time acts before the action (K3). A beat is over at exactly its end (B1).
    if game.beat and at >= game.beat.ends_at:
        calling.settle(game, game.beat)

    # Act. A refusal throws the draft away, so it changes nothing.
    reason: Reason | None
    if by_player and not 0 <= action.seat < game.rules.players:  # type: ignore[union-attr]
        reason = Reason.NO_SUCH_SEAT
    elif game.phase is PLAYING or game.phase is BEAT or not by_player:
        reason = rule(game, action)
    else:  # D4. By the phase that the player saw: whether a call won the game is a secret (V2).
        reason = legality.CLOSED.get(state.phase, Reason.BETWEEN_ROUNDS)
    if reason is not None:
        raise legality.refused(reason, state, action, at)

    # Check the limit (E3).
    if is_move:
        game.moves += 1
        if game.moves == game.rules.max_moves:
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
    try:
        apply(state, action, clock)
    except IllegalAction as error:
        return error.reason
    return None


def _time_of(state: GameState, action: Action, clock: SupportsFloat) -> float:
    """K1: a beat can end past the last time allowed, and a tick must still settle it."""
    try:
        return as_clock(clock)
    except InvalidValue:
        beat = state.beat
        if beat and type(action) is Tick and isinstance(clock, Real) and clock == beat.ends_at:
            return beat.ends_at
        raise
