"""The one way in which a game changes.

Every step does the same things in the same order. It checks the time. It settles a beat that is
over, because time acts before the action (K3). It hands the action to its rule, which either writes
on a draft of the next state or says why not. Last, it counts the move against the limit (E3).
"""

from collections.abc import Callable
from numbers import Real
from typing import Any, SupportsFloat

import attrs

from jackpot.engine import calling, dealing, ending, legality, passing, signing, suspecting
from jackpot.engine.draft import Draft, thaw
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.model.actions import Action, Call, Concede, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.phases import BEAT, PLAYING


@attrs.frozen
class _Kind:
    """How a kind of action is treated."""

    rule: Callable[[Draft, Any], Reason | None]
    """Carries the action out, or says why not."""
    by_player: bool
    is_move: bool
    """Whether it counts towards the move that draws the game (E3)."""


_KINDS: dict[type, _Kind] = {
    Pass: _Kind(passing.pass_card, by_player=True, is_move=True),
    Fire: _Kind(signing.fire, by_player=True, is_move=True),
    Call: _Kind(calling.call, by_player=True, is_move=True),
    Suspect: _Kind(suspecting.suspect, by_player=True, is_move=True),
    SetSign: _Kind(signing.set_sign, by_player=True, is_move=False),
    Deal: _Kind(dealing.deal, by_player=False, is_move=False),
    Concede: _Kind(ending.concede, by_player=False, is_move=False),
    Tick: _Kind(lambda game, action: None, by_player=False, is_move=False),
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
        kind = _KINDS[type(action)]
    except KeyError:
        raise legality.not_an_action(action) from None

    # Check the time (K1, K2).
    try:
        game = thaw(state, clock)
    except InvalidValue:
        if state.beat is None or not _settles(action, clock, state.beat.ends_at):
            raise
        game = thaw(state, 0)
        game.clock = state.beat.ends_at
    at = game.clock
    if at < state.clock and state._started:
        raise legality.refused(Reason.EARLIER_TIME, state, action, at)

    # Time acts before the action (K3). A beat is over at exactly its end (B1).
    if game.beat is not None and at >= game.beat.ends_at:
        calling.settle(game, game.beat)

    # Act. A refusal throws the draft away, so it changes nothing.
    reason: Reason | None
    if kind.by_player and not 0 <= action.seat < game.rules.players:  # type: ignore[union-attr]
        reason = Reason.NO_SUCH_SEAT
    elif game.phase is PLAYING or game.phase is BEAT or not kind.by_player:
        reason = kind.rule(game, action)
    else:  # D4. By the phase that the player saw: whether a call won the game is a secret (V2).
        reason = legality.CLOSED.get(state.phase, Reason.BETWEEN_ROUNDS)
    if reason is not None:
        raise legality.refused(reason, state, action, at)

    # Check the limit (E3).
    if kind.is_move:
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


def _settles(action: Action, clock: object, ends_at: float) -> bool:
    """A beat can end past the last time allowed, and a tick must still settle it (K1)."""
    return type(action) is Tick and isinstance(clock, Real) and clock == ends_at
