"""Positions of the arcade's games, drawn as text."""

import pytest

from examples.arcade.keyboard import parse
from examples.arcade.table import Refused

arcade_rule = pytest.mark.rule
"""Cites docs/arcade.rst. It has its own name, as ``@rule`` cites Jackpot's rulebook."""


def cards(text):
    return tuple(map(parse, text.split()))


def hands(text):
    """Hands with a bar between them: ``"2H 3H | 4H"``."""
    return tuple(frozenset(cards(hand)) for hand in text.split("|"))


def act(game, state, text):
    """The state and all the events after these actions, each by the seat whose turn it is."""
    events = []
    for action in cards(text):
        state, news = game.apply(state, state.turn, action)
        events += news
    return state, events


def legal(game, state):
    return set(game.legal_actions(game.observe(state, state.turn)))


def refused(game, state, text, seat=None):
    """The reason that `apply` gives for refusing an action."""
    with pytest.raises(Refused) as caught:
        game.apply(state, state.turn if seat is None else seat, parse(text))
    return caught.value.reason
