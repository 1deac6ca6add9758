"""A trained policy as a bot."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from jackpot.bot import BotFactory, Wait
from jackpot.errors import InvalidValue
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.rules import Rules
from jackpot.model.values import int_between, show
from jackpot.rl.encoding import Features, Mask
from jackpot.rl.player import Player
from jackpot.views.view import Observation

Policy: TypeAlias = Callable[[Features, Mask], ArrayLike]
"""``policy(observation, mask)`` gives an action's number, or a probability for every action."""


def as_bot(policy: Policy, *, patience: SupportsIndex = 20) -> BotFactory:
    """A factory of bots that play a policy, for `~jackpot.Table`, `~jackpot.play` and the arena.

    The bot sees what `SeatEnv` would show, at the same moments, and a masked action counts as a
    wait there as here. The factory can be pickled if the policy can.

    :param policy: Gets an observation and its mask. If it answers with probabilities, the bot draws
        among the legal actions with its own generator, so a seeded game stays reproducible.
    :param patience: After this many steps in a row at which the policy could have passed and did
        not, the bot passes from its shortest suit. So no policy can stall a game.

    >>> import jackpot as jp
    >>> idle = as_bot(lambda observation, mask: 0)
    >>> rules = jp.Rules(players=4, passes_per_player=1)
    >>> jp.play(rules, [idle] * 4, seed=7, rounds=1).final.passes
    4
    """
    if not callable(policy):
        raise InvalidValue(
            "policy must be a function of an observation and a mask, "
            f"not a {type(policy).__name__} object"
        )
    return partial(PolicyBot, policy, int_between(patience, "patience", 1, 1000))


class PolicyBot:
    """One seat of one game, played by a policy."""

    def __init__(self, policy: Policy, patience: int, rng: Random) -> None:
        self._policy = policy
        self._patience = patience
        self._rng = rng
        self._player: Player | None = None
        self._place: tuple[int, Rules] | None = None
        self._held = 0

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait:
        """See `Bot.act`."""
        # An encoder serves one seat under one set of rules, but a factory may hand out a bot twice.
        if self._player is None or (view.seat, view.rules) != self._place:
            self._player, self._place = Player(view, self._rng), (view.seat, view.rules)
        player = self._player
        player.encoder.update(view, news)
        passes = player.legal_passes()
        number = passes[-1] if passes and self._held >= self._patience else self._ask(player)
        self._held = self._held + 1 if passes and number not in passes else 0
        action = player.action(number)
        return player.answer(action if number in player.encoder.legal else None)

    def _ask(self, player: Player) -> int:
        answer = self._policy(player.encoder.features(), player.encoder.mask())
        if not isinstance(answer, np.ndarray | list) or not np.shape(answer):
            return player.number(answer, "the policy's action")
        odds, mask = np.asarray(answer), player.encoder.mask()
        usable = odds.shape == mask.shape and odds.dtype.kind in "biuf"
        if not (usable and np.isfinite(odds).all() and (odds >= 0).all()):
            raise InvalidValue(
                f"the policy must give an action or {len(mask)} probabilities, not {show(answer)}"
            )
        weights = (odds * mask).tolist()
        return self._rng.choices(range(len(weights)), weights)[0] if any(weights) else 0
