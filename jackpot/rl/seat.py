"""One seat learning among bots, through Gymnasium's API."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, SupportsIndex

from gymnasium import Env

from jackpot.bot import BotFactory, Wait
from jackpot.bots import Collector
from jackpot.engine.opening import new_game
from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import Bots, bots_by_seat, open_game
from jackpot.hosting.pace import Pace
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.phases import BETWEEN_ROUNDS
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.record import Record
from jackpot.rl import text
from jackpot.rl.encoding import Encoding, spaces
from jackpot.rl.episodes import Episodes, Length, as_episode_seed
from jackpot.rl.player import Features, Mask, Player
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

    :param bots: One factory for all the other seats, or a dict or list by seat, as a table has.
    :param seat: The learner's seat: by default the one that ``bots`` leaves empty, or else 0.
    :param episode: ``"round"`` or ``"game"``.
    :param pace: The table's delays. The learner has the same reaction times as the bots.
    :param max_steps: The step that truncates an episode: by default 2,000 for a round and 20,000
        for a game.
    :param render_mode: ``"ansi"`` or ``None``. `render` gives text either way.

    >>> env = SeatEnv(Rules(players=4))
    >>> observation, info = env.reset(seed=1)
    >>> action = env.encoding.actions.index("fire_0")
    >>> observation, reward, terminated, truncated, info = env.step(action)
    >>> env.view.tells_left[0], reward, terminated
    (5, 0.0, False)
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    encoding: Encoding
    """The names of the actions and of the observation's blocks."""

    def __init__(
        self,
        rules: Rules = Rules(),
        bots: BotFactory | Bots = Collector,
        *,
        seat: SupportsIndex | None = None,
        episode: Length = "round",
        pace: Pace = Pace(),
        max_steps: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._episodes = Episodes(rules, episode, max_steps)
        self._seat, self._bots = _seating(bots, seat, rules.players)
        self._pace = pace
        self.render_mode = text.as_render_mode(render_mode)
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
        if self._history.state.phase is BETWEEN_ROUNDS:
            self._do_next()
        self._run()
        return self._player.features(), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Features, float, bool, bool, dict[str, Any]]:
        """Act, then let the table run until this seat next wakes.

        A masked action counts as a wait, and the info has its `~jackpot.Reason` under ``"reason"``.

        :raises InvalidValue: For an unknown action. Nothing changes.
        :raises BotError: If another seat's bot fails. That ends the episode.
        """
        self._episodes.check_running()
        player, info = self._player, dict[str, Any]()
        move = player.action(player.number(action, "action"))
        if move and (reason := refusal(self._history.state, move, player.view.clock)):
            move, info["reason"] = None, reason
        # A very short round can be over before the seat's first wake. This step then reports it.
        if not self._episodes.is_over(self._history.state):
            self._learner.answer = player.answer(move)
            self._do_next()
        self._run()
        rewards, terminated, truncated = self._episodes.count_step(self._history.state)
        info["action_mask"] = self.action_masks()
        return player.features(), rewards[player.view.team], terminated, truncated, info

    def action_masks(self) -> Mask:
        """1 for each action that is legal now. MaskablePPO looks for this method."""
        return self._player.mask()

    @property
    def view(self) -> Observation:
        """The view behind the latest observation."""
        return self._player.view

    @property
    def record(self) -> Record:
        """The present game so far. It holds every secret."""
        return self._history.record

    def render(self) -> str:
        """The table and the last step's news, as the learner's seat sees them."""
        return text.draw(self.view, self._latest)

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

    def _run(self) -> None:
        """Run the table up to the learner's next wake or the episode's end, and look."""
        history = self._history
        while not self._episodes.is_over(history.state):
            due, seat = self._next_work()
            if seat == self._seat:
                clock = due / 1000
                break
            self._do_next()
        else:
            clock = history.state.clock
        self._latest = redact(history.events[self._cursor :], self._seat)
        self._cursor = len(history.events)
        self._player.look(observe_at(history.state, self._seat, clock), self._latest)

    def _next_work(self) -> tuple[int, int]:
        work = self._runner.next_work()
        assert work is not None  # In a round, the learner always has a wake pending.
        return work

    def _do_next(self) -> None:
        try:
            self._runner.do_next()
        except BotError as error:
            # The table's only complaint of the learner is that it stalls, which max_steps ends.
            if error.seat != self._seat:
                self._episodes.abandon()
                raise


def _seating(
    bots: BotFactory | Bots, seat: SupportsIndex | None, players: int
) -> tuple[int, dict[int, BotFactory]]:
    others = bots_by_seat([bots] * players if callable(bots) else bots, players)
    empty = [place for place in range(players) if place not in others]
    learner = next(iter(empty), 0) if seat is None else as_seat(seat, players)
    if unfilled := [place for place in empty if place != learner]:
        raise InvalidValue(
            f"bots must fill every seat but the learner's, {learner}: seat {unfilled[0]} has none"
        )
    return learner, others
