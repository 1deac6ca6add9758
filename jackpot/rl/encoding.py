"""The layout of observations and actions.

The rules treat every seat, suit and tell alike. So each is numbered by what it means to the seat
that observes, which lets a policy learn each lesson once, instead of once for each of them.
"""

from typing import Any, ClassVar, TypeAlias, final

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from jackpot.model.cards import Suit
from jackpot.model.rules import Rules
from jackpot.model.seats import TEAMS, opponents, partners
from jackpot.rl.arguments import RulesLike, read_rules

Features: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


@final
class Encoding:
    """The names of the actions and of the observation's blocks, under some rules.

    Sizes depend on ``players``, ``table_tells`` and ``max_sign_length`` alone.

    >>> encoding = Encoding(Rules(players=4))
    >>> encoding.actions[:3], len(encoding.actions)
    (('wait', 'pass_0', 'pass_1'), 23)
    >>> encoding.features["holder"], encoding.size
    (slice(1, 5, None), 198)
    """

    version: ClassVar[int] = 1
    """What this version's numbers mean never changes, so a saved policy keeps working."""
    actions: tuple[str, ...]
    """Each action's name, by number."""
    features: dict[str, slice]
    """Where each block lies in an observation."""
    size: int
    """The length of an observation."""

    def __init__(self, rules: RulesLike = Rules()) -> None:
        rules = read_rules(rules)
        self.actions = tuple(
            f"{kind}_{number}" if kind != "wait" else kind for kind, number in menu(rules)
        )
        self.features, self.size = {}, 0
        for name, size in _block_sizes(rules).items():
            self.features[name] = slice(self.size, self.size + size)
            self.size += size


def menu(rules: Rules) -> list[tuple[str, int]]:
    """Each action's kind, and the number of its suit, tell or seat, or the length of its sign."""
    numbers = {
        "wait": range(1),
        "pass": range(len(Suit)),
        "fire": range(rules.table_tells),
        "call": partners(0, rules.players),
        "suspect": opponents(0, rules.players),
        "sign": range(1, rules.max_sign_length + 1),
    }
    return [(kind, number) for kind in numbers for number in numbers[kind]]


def _block_sizes(rules: Rules) -> dict[str, int]:
    """An observation's blocks, in order. The manual says what each holds."""
    seats, suits, teams = rules.players, len(Suit), len(TEAMS)
    own_team = seats // teams
    return {
        "playing": 1,
        "holder": seats,
        "beat": teams,
        "beat_time": 1,
        "beat_suspects": 1,
        "named": own_team - 1,
        "tells_left": seats,
        "suspects_left": seats,
        "score": teams,
        "passes": 1,
        "moves": 1,
        "hand": suits,
        "four": 1,
        "discard": suits,
        "seen": suits,
        "given": suits,
        "received": suits,
        "returned": suits,
        "last_given": suits,
        "last_received": suits,
        "pass_recency": 1,
        "shown": seats * suits,
        "shown_recency": seats,
        "caught": seats,
        "sign_length": rules.max_sign_length,
        "sign_progress": 1,
        "signed": own_team,
        "signed_time": own_team,
        "sign_recency": teams,
        "tell_recency": seats,
        "unchecked": seats,
        "giveaway": seats,
        "last_tell": seats * rules.table_tells,
        "fired": seats * rules.table_tells,
    }


def spaces(encoding: Encoding) -> tuple[Space[Any], Space[Any]]:
    """A new observation space and action space."""
    return Box(0, 1, (encoding.size,), np.float32), Discrete(len(encoding.actions))
