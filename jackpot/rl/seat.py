"""One seat learning among bots, through Gymnasium's API."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, SupportsIndex

from gymnasium import Env
from gymnasium.envs.registration import EnvSpec

from jackpot.bot import BotFactory, Wait
from jackpot.bots import Collector
from jackpot.engine.opening import new_game
from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import open_game
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.phases import BETWEEN_ROUNDS
from jackpot.model.rules import Rules
from jackpot.model.seats import SIDES, as_seat
from jackpot.model.time import MAX_CLOCK
from jackpot.record import Record
from jackpot.rl import rendering
from jackpot.rl.arguments import (
    BotsLike,
    PaceLike,
    RulesLike,
    read_bots,
    read_pace,
    read_rules,
    writable,
)
from jackpot.rl.encoding import Encoding, Features, Mask, spaces
from jackpot.rl.episodes import Episodes, Length, as_episode_seed
from jackpot.rl.player import Player
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe, observe_at


class _Learner:
    """The learner's bot at the table. It is handed its answer just before it is woken."""

    answer: PlayerAction | Wait

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait:
        return self.answer


class SeatEnv(Env[Features, Any]):
    """A Gymnasium environment for one seat of a `~jackpot.Table`, with bots in the others.

    A step is one wake of a bot in that seat, so `as_bot` later meets the very same timing.
    It comes at most a reaction time after the last. Where steps come under 0.25 s apart, a wait
    lasts that long, or until the next news.

    :param rules: `~jackpot.Rules`, or a dict of its options.
    :param bots: One bot for all the other seats, or a dict or list by seat, as a table has. Each is
        a factory or a name: ``"expert"``, or ``"mybot:MyBot(bait=2)"`` from a module of yours.
    :param seat: The learner's seat: by default the one that ``bots`` leaves empty, or else 0.
    :param episode: ``"round"`` or ``"game"``.
    :param pace: `~jackpot.Pace`, or a dict of its options. The learner reacts as the bots do.
        By default, and with a dict that does not set ``idle_pass``, the table passes for a holder
        after 3 s, or longer if bots are slow. Otherwise keeping the fifth card would never lose.
    :param max_steps: The step that truncates an episode: by default 2,000 for a round and 20,000
        for a game.
    :param render_mode: `render` gives text for ``"ansi"`` or ``None``, and a picture of 480 by 640
        by 3 bytes for ``"rgb_array"``. ``"human"`` prints the text at every reset and step.

    >>> env = SeatEnv(Rules(players=4))
    >>> observation, info = env.reset(seed=1)
    >>> action = env.encoding.actions.index("fire_0")
    >>> observation, reward, terminated, truncated, info = env.step(action)
    >>> env.view.tells_left[0], reward, terminated
    (5, 0.0, False)
    """

    metadata = {"render_modes": rendering.MODES, "render_fps": 2}  # noqa: RUF012

    encoding: Encoding
    """The names of the actions and of the observation's blocks."""
    _spec: EnvSpec | None = None

    def __init__(
        self,
        rules: RulesLike = Rules(),
        bots: BotsLike = Collector,
        *,
        seat: SupportsIndex | None = None,
        episode: Length = "round",
        pace: PaceLike = Pace(idle_pass=3),
        max_steps: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules = read_rules(rules)
        self._episodes = Episodes(rules, episode, max_steps)
        self._seat, self._bots = _seating(bots, seat, rules.players)
        self._pace = read_pace(pace)
        self.render_mode = rendering.as_render_mode(render_mode)
        self.encoding = Encoding(rules)
        self.observation_space, self.action_space = spaces(self.encoding)
        self._open(new_game(rules, seed=0), 0)  # So that a bad bot or pace is an error right now.

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Features, dict[str, Any]]:
        """Start an episode.

        After a round that was played out, a plain ``reset()`` deals that game's next round.
        Any other reset opens a new game.

        :param seed: The new game's seed, 0 or more. It decides all later games too.
        :param options: ``{"state": state}`` starts from a position, such as an arranged one.
        """
        number = as_episode_seed(seed)
        super().reset(seed=number)
        if opening := self._episodes.opening(number, options, self.np_random):
            self._open(*opening)
        self._episodes.begin(self._history.state)
        self._run(go_on=self._history.state.phase is BETWEEN_ROUNDS)
        return self._player.encoder.features(), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Act, then let the table run until this seat next wakes.

        A masked action counts as a wait, and the info has its `~jackpot.Reason` under ``"reason"``.

        :raises InvalidValue: For an unknown action. Nothing changes.
        :raises BotError: If another seat's bot fails. That ends the episode.
        """
        self._episodes.check_running()
        player, encoder = self._player, self._player.encoder
        info: dict[str, Any] = {}
        number = player.number(action, "action")
        move = player.action(number)
        # A legal action needs no second look, unless its time is past the clock's limit.
        in_doubt = number not in encoder.legal or encoder.view.clock > MAX_CLOCK
        if move and in_doubt and (reason := refusal(self._history.state, move, encoder.view.clock)):
            move, info["reason"] = None, reason
        # A very short round can be over before the seat's first wake. This step then reports it.
        if awake := not self._episodes.is_over(self._history.state):
            self._learner.answer = player.answer(move)
        self._run(go_on=awake)
        rewards, terminated, truncated = self._episodes.count_step(self._history.state)
        info["action_mask"] = encoder.mask()
        return encoder.features(), rewards[SIDES[self._seat]], terminated, truncated, info

    def action_masks(self) -> Mask:
        """1 for each action that is legal now. MaskablePPO looks for this method."""
        return self._player.encoder.mask()

    @property
    def view(self) -> Observation:
        """The view behind the latest observation."""
        return self._player.encoder.view

    @property
    def record(self) -> Record:
        """The present game so far. It holds every secret."""
        return self._history.record

    @property
    def spec(self) -> EnvSpec | None:
        """How ``gymnasium.make`` made it. Its ``to_json`` writes rules, bots and pace as data."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = writable(spec)

    def render(self) -> Any:
        """The table and the last step's news, as the learner's seat sees them."""
        return rendering.render(self.render_mode, self.view, self._latest)

    def _open(self, state: GameState, seed: int) -> None:
        def learner(rng: Random) -> _Learner:
            self._player = Player(observe(state, self._seat), rng)
            return self._learner

        self._episodes.abandon()
        self._learner = _Learner()
        bots = {**self._bots, self._seat: learner}
        self._runner = open_game(state=state, seed=seed, bots=bots, pace=self._pace)
        self._history = self._runner.history
        self._cursor = 0
        self._latest: tuple[Event, ...] = ()

    def _run(self, *, go_on: bool) -> None:
        """Run the table up to the learner's next wake or the episode's end, and observe.

        :param go_on: Whether to begin by doing what the table had stopped at.
        """
        history, seat, ends = self._history, self._seat, self._episodes.last_phases
        runner, queue = self._runner, self._runner.agenda.queue
        # In a round, the learner always has a wake in the queue.
        while go_on or (history.state.phase not in ends and queue[0][2] != seat):
            go_on = False
            try:
                runner.do_next()
            except BotError as error:
                # The table's only complaint of the learner is that it stalls, which max_steps ends.
                if error.seat != seat:
                    self._episodes.abandon()
                    raise
        state = history.state
        clock = state.clock if state.phase in ends else queue[0][0] / 1000
        self._latest = redact(history.events[self._cursor :], seat)
        self._cursor = len(history.events)
        self._player.encoder.update(observe_at(state, seat, clock), self._latest)
        if self.render_mode == "human":
            self.render()


def _seating(
    bots: BotsLike, seat: SupportsIndex | None, players: int
) -> tuple[int, dict[int, BotFactory]]:
    others = read_bots(bots, players)
    empty = [place for place in range(players) if place not in others]
    learner = next(iter(empty), 0) if seat is None else as_seat(seat, players)
    if unfilled := [place for place in empty if place != learner]:
        raise InvalidValue(
            f"bots must fill every seat but the learner's, {learner}: seat {unfilled[0]} has none"
        )
    return learner, others
