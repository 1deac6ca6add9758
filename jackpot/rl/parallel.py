"""Every seat learning at once, through PettingZoo's Parallel API."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsFloat, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from pettingzoo import ParallelEnv

from jackpot.engine import chance
from jackpot.engine.opening import new_game
from jackpot.engine.reducer import apply
from jackpot.errors import IllegalAction, InvalidValue
from jackpot.hosting.history import History
from jackpot.model.actions import Deal, Tick
from jackpot.model.phases import BETWEEN_ROUNDS
from jackpot.model.rules import Rules
from jackpot.model.seats import SIDES
from jackpot.model.time import as_duration, later
from jackpot.model.values import show
from jackpot.record import Record
from jackpot.rl import rendering
from jackpot.rl.arguments import RulesLike, read_rules
from jackpot.rl.encoding import Encoding, spaces
from jackpot.rl.episodes import Episodes, Length, as_episode_seed
from jackpot.rl.player import Player
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe, observe_at, spectate

Observations = dict[str, dict[str, Any]]
Infos = dict[str, dict[str, Any]]


class parallel_env(ParallelEnv[str, dict[str, Any], Any]):
    """A PettingZoo environment in which every seat acts once in each slice of time.

    The agents are ``player_0``, ``player_1`` and so on, by seat. Each observes a dict of an
    ``observation`` and an ``action_mask``.

    :param rules: `~jackpot.Rules`, or a dict of its options.
    :param episode: ``"round"`` or ``"game"``.
    :param step_seconds: The game time that a step takes, from 0.001 to 60. The default is a bot's
        mean reaction time at a `~jackpot.Table`. One with ``Pace(reaction=(0.75, 0.75))`` keeps
        that rhythm exactly, but there a bot sees what others did earlier in the same instant.
    :param max_steps: The step that truncates an episode: by default 2,000 for a round and 20,000
        for a game.
    :param render_mode: `render` gives text for ``"ansi"`` or ``None``, and a picture of 480 by 640
        by 3 bytes for ``"rgb_array"``. ``"human"`` prints the text at every reset and step.

    >>> env = parallel_env(Rules(players=4))
    >>> observations, infos = env.reset(seed=7)
    >>> observations, rewards, terminated, truncated, infos = env.step({"player_1": 1})
    >>> infos["player_1"]
    {'reason': <Reason.NOT_HOLDER: 'not_holder'>}
    """

    metadata = {  # noqa: RUF012
        "name": f"jackpot_v{Encoding.version}",
        "render_modes": rendering.MODES,
        "render_fps": 2,
    }

    encoding: Encoding
    """The names of the actions and of the observation's blocks."""

    def __init__(
        self,
        rules: RulesLike = Rules(),
        *,
        episode: Length = "round",
        step_seconds: SupportsFloat = 0.75,
        max_steps: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules = read_rules(rules)
        self._episodes = Episodes(rules, episode, max_steps)
        self._step_seconds = as_duration(step_seconds, "step_seconds", 0.001, 60)
        self.render_mode = rendering.as_render_mode(render_mode)
        self.encoding = Encoding(rules)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self._sides = dict(zip(self.possible_agents, SIDES, strict=False))
        self.agents = []
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            features, self.action_spaces[agent] = spaces(self.encoding)
            mask = Box(0, 1, (len(self.encoding.actions),), np.int8)
            self.observation_spaces[agent] = Dict({"observation": features, "action_mask": mask})
        # Seeded by the first reset, so that copies made for a vector of environments differ.
        self._rng: np.random.Generator | None = None
        self._open(History(new_game(rules, seed=0)), 0)

    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Start an episode, as `SeatEnv.reset` does."""
        number = as_episode_seed(seed)
        rng = self._rng if self._rng and number is None else np.random.default_rng(number)
        if opening := self._episodes.opening(number, options, rng):
            self._open(History(opening[0]), opening[1])
        self._rng, self.agents = rng, self.possible_agents.copy()
        self._episodes.begin(self._history.state)
        if self._history.state.phase is BETWEEN_ROUNDS:
            self._history.add(Deal(), self._clock, "host")
        self._let_time_pass()
        return self._observe(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Take the actions in a seeded order, then let a slice of time pass.

        An agent that is left out waits. So does one whose action is masked, or is refused because
        another seat was quicker, and its info then has the `~jackpot.Reason` under ``"reason"``.

        :raises InvalidValue: For an unknown agent or action. Nothing changes.
        """
        self._episodes.check_running()
        if not isinstance(actions, Mapping):
            raise InvalidValue(f"actions must be a dict by agent, not {show(actions)}")
        numbers = {}
        for agent, action in actions.items():
            player = self._players.get(agent) or self._players[self._known(agent)]
            if number := player.number(action, f"the action of {agent}"):
                numbers[agent] = number
        infos = self._take(numbers)
        self._let_time_pass()
        rewards, terminated, truncated = self._episodes.count_step(self._history.state)
        if terminated or truncated:
            self.agents = []
        return (
            self._observe(),
            {agent: rewards[side] for agent, side in self._sides.items()},
            dict.fromkeys(self._players, terminated),
            dict.fromkeys(self._players, truncated),
            infos,
        )

    def observation_space(self, agent: str) -> Space[dict[str, Any]]:
        """The agent's observation space. All are alike."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> Space[Any]:
        """The agent's action space. All are alike."""
        return self.action_spaces[self._known(agent)]

    def view(self, agent: str) -> Observation:
        """The view behind the agent's latest observation."""
        return self._players[self._known(agent)].encoder.view

    @property
    def record(self) -> Record:
        """The present game so far. It holds every secret."""
        return self._history.record

    @property
    def np_random(self) -> np.random.Generator:
        """The generator that a reset seeds, as in Gymnasium. SuperSuit's wrappers draw from it."""
        self._rng = self._rng or np.random.default_rng()
        return self._rng

    @np_random.setter
    def np_random(self, rng: np.random.Generator) -> None:
        self._rng = rng

    def render(self) -> Any:
        """The table and the last step's news, as a spectator sees them."""
        state = apply(self._history.state, Tick(), self._clock)
        return rendering.render(self.render_mode, spectate(state), redact(self._latest, None))

    def _open(self, history: History, seed: int) -> None:
        state = history.state
        self._history, self._seed, self._clock = history, seed, state.clock
        self._steps = self._cursor = 0
        self._latest = history.events[:0]
        self._players = {
            agent: Player(observe(state, seat), Random(chance.derive_seed(seed, "signs", seat)))
            for seat, agent in enumerate(self.possible_agents)
        }

    def _take(self, numbers: dict[str, int]) -> Infos:
        """Apply what can be applied, and say why the rest was not. No number is a wait."""
        history, before = self._history, self._history.state
        infos: Infos = {agent: {} for agent in self._players}
        self._steps += 1
        order = list(numbers)
        if len(order) > 1:
            order = chance.shuffled(list(self._players), self._seed, "order", self._steps)
        for agent in order:
            player, number = self._players[agent], numbers.get(agent)
            if number and (action := player.action(number)):
                try:
                    # A masked action is judged as its seat saw the table. Otherwise a blind pass
                    # would go through whenever the fifth card arrived earlier in the same step.
                    if number not in player.encoder.legal:
                        apply(before, action, self._clock)
                    history.add(action, self._clock, "bot")
                except IllegalAction as error:
                    infos[agent]["reason"] = error.reason
        return infos

    def _let_time_pass(self) -> None:
        history = self._history
        self._clock = later(self._clock, self._step_seconds)
        if history.state.beat is not None and history.state.beat.ends_at <= self._clock:
            history.add(Tick(), history.state.beat.ends_at, "host")
        if history.state.phase is BETWEEN_ROUNDS and not self._episodes.is_over(history.state):
            history.add(Deal(), self._clock, "host")
            self._let_time_pass()

    def _observe(self) -> Observations:
        history = self._history
        self._latest, self._cursor = history.events[self._cursor :], len(history.events)
        observations = {}
        for seat, (agent, player) in enumerate(self._players.items()):
            encoder = player.encoder
            encoder.update(observe_at(history.state, seat, self._clock), redact(self._latest, seat))
            observations[agent] = {"observation": encoder.features(), "action_mask": encoder.mask()}
        if self.render_mode == "human":
            self.render()
        return observations

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            last = self.possible_agents[-1]
            raise InvalidValue(f"{show(agent)} is not an agent: they are player_0 to {last}")
        return agent
