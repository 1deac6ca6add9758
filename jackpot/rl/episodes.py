"""What the two environments share: where an episode starts, where it ends, and what it pays."""

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np

from jackpot.engine import legality
from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue, JackpotError
from jackpot.model.phases import BETWEEN_ROUNDS, OVER
from jackpot.model.rules import Rules
from jackpot.model.values import as_int, int_between, show

Length: TypeAlias = Literal["round", "game"]

_STEP_CAPS = {"round": 2_000, "game": 20_000}


def as_episode_seed(seed: SupportsIndex | None) -> int | None:
    """A checked seed. Gymnasium's generators take no negative ones."""
    number = None if seed is None else as_int(seed, "seed")
    if number is not None and number < 0:
        raise InvalidValue(f"seed must be 0 or more, not {show(number)}")
    return number


class Episodes:
    """The progress of the present episode."""

    def __init__(self, rules: Rules, length: Length, max_steps: SupportsIndex | None) -> None:
        self._rules = rules
        self._length = length.strip().lower() if isinstance(length, str) else ""
        if self._length not in _STEP_CAPS:
            raise InvalidValue(f'episode must be "round" or "game", not {show(length)}')
        cap = _STEP_CAPS[self._length] if max_steps is None else max_steps
        self._max_steps = int_between(cap, "max_steps", 1, 10**9)
        self.last_phases = set(legality.CLOSED) if self._length == "round" else {OVER}
        """The phases that end an episode."""
        self._steps_left = 0
        self._paid = (0, 0)
        self._more_rounds = False

    def opening(
        self, seed: int | None, options: Mapping[str, Any] | None, rng: np.random.Generator
    ) -> tuple[GameState, int] | None:
        """The game that a reset opens and its seed, or ``None`` to go on with the last game.

        Going on lets round episodes meet every dealer and score that a whole game does.
        """
        if not isinstance(options, Mapping | None):
            raise InvalidValue(f"options must be a dict, not {show(options)}")
        # PettingZoo's API test sends options of its own, so other keys cannot be refused.
        state = options.get("state") if options else None
        if state is None:
            if seed is None and self._more_rounds:
                return None
        elif not isinstance(state, GameState):
            raise not_a_state(state)
        elif state.rules != self._rules:
            raise InvalidValue("the state in options has other rules than this environment")
        secret = int.from_bytes(rng.bytes(16)) if seed is None else seed
        return state or new_game(self._rules, seed=secret), secret

    def begin(self, state: GameState) -> None:
        self._steps_left, self._paid, self._more_rounds = self._max_steps, state.score, False

    def abandon(self) -> None:
        self._steps_left, self._more_rounds = 0, False

    def check_running(self) -> None:
        if not self._steps_left:
            raise JackpotError("no episode is running: call reset() first")

    def is_over(self, state: GameState) -> bool:
        return state.phase in self.last_phases

    def count_step(self, state: GameState) -> tuple[tuple[float, float], bool, bool]:
        """Each team's reward, whether the episode is terminated, and whether it is truncated."""
        (a, b), (paid_a, paid_b) = state.score, self._paid
        lead = (a - paid_a) - (b - paid_b)
        terminated = self.is_over(state)
        self._paid = state.score
        self._steps_left = 0 if terminated else self._steps_left - 1
        self._more_rounds = terminated and state.phase is BETWEEN_ROUNDS
        return (float(lead), float(-lead)), terminated, not terminated and not self._steps_left
