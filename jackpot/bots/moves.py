"""Small moves that several bots share."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from jackpot.engine.passing import four_in
from jackpot.model.actions import Call, Fire, Pass, Suspect
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

Move = TypeVar("Move", bound=Pass | Fire | Call | Suspect)

_LAPS_BETWEEN_SHAKES = 8


def if_legal(view: Observation, action: Move) -> Move | None:
    """The action, if the rules allow it now."""
    return action if action in legal_actions(view) else None


def plain_pass(view: Observation, rng: Random) -> Pass | None:
    """Pass from the shortest suit, when it is this seat's turn.

    Two players who hoard one suit would wait for each other until the deal is dead. So once in a
    while a hand without a four lets any card go.
    """
    if view.holder != view.seat:
        return None
    passes = [action for action in legal_actions(view) if type(action) is Pass]
    if not passes:
        return None
    lap = view.passes // view.rules.players + 1
    if lap % _LAPS_BETWEEN_SHAKES == 0 and not four_in(view.hand):
        return rng.choice(passes)
    suits = [card.suit for card in view.hand]
    return min(passes, key=lambda action: suits.count(action.card.suit) + rng.random())


def likeliest(view: Observation, odds: Mapping[int, float], rng: Random) -> Suspect | None:
    """Suspect the seat with the best odds, if the rules allow it now."""
    best = max(odds.values())
    return if_legal(view, Suspect(view.seat, rng.choice([s for s in odds if odds[s] == best])))
