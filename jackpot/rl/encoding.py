"""The layout of observations and actions."""

from typing import Any, ClassVar, TypeAlias, final

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from jackpot.engine.opening import new_game
from jackpot.model.actions import Call, Fire, Pass, Suspect
from jackpot.model.rules import Rules
from jackpot.rl.arguments import RulesLike, read_rules
from jackpot.rl.features import blocks
from jackpot.rl.frame import Frame
from jackpot.rl.memory import Memory
from jackpot.views.choices import legal_actions
from jackpot.views.view import observe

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
        frame = Frame(observe(new_game(read_rules(rules), seed=0), 0))
        self.actions = tuple(
            f"{kind}_{number}" if kind != "wait" else kind for kind, number in menu(frame)
        )
        self.features, self.size = {}, 0
        for name, block in blocks(frame, Memory(0)).items():
            self.features[name] = slice(self.size, self.size + len(block))
            self.size += len(block)


def menu(frame: Frame) -> list[tuple[str, int]]:
    """Each action's kind, and its place in the frame or, for a sign, its length."""
    numbers = {
        "wait": range(1),
        "pass": range(len(frame.suits)),
        "fire": range(len(frame.tells)),
        "call": map(frame.seats.index, frame.partners),
        "suspect": map(frame.seats.index, frame.opponents),
        "sign": range(1, frame.view.rules.max_sign_length + 1),
    }
    return [(kind, number) for kind in numbers for number in numbers[kind]]


def legal_entries(frame: Frame) -> set[tuple[str, int]]:
    """Those of the menu that are legal. This defines the mask, as `features` does the rest."""
    entries = {("wait", 0)}
    for action in legal_actions(frame.view):
        if type(action) is Fire:
            entries.add(("fire", frame.tells.index(action.tell)))
        elif type(action) is Pass:
            entries.add(("pass", frame.suits.index(action.card.suit)))
        elif type(action) is Suspect:
            entries.add(("suspect", frame.seats.index(action.target)))
        elif type(action) is Call and action.target is not None:
            entries.add(("call", frame.seats.index(action.target)))
    if frame.view.may_set_sign:
        entries.update(entry for entry in menu(frame) if entry[0] == "sign")
    return entries


def spaces(encoding: Encoding) -> tuple[Space[Any], Space[Any]]:
    """A new observation space and action space."""
    return Box(0, 1, (encoding.size,), np.float32), Discrete(len(encoding.actions))
