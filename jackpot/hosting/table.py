"""A live table, on the host's clock."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import SupportsFloat, SupportsIndex, TypeAlias, final

from jackpot.bot import BotFactory
from jackpot.engine import calling, chance, legality
from jackpot.engine.opening import new_game
from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.hosting.clock import GameClock
from jackpot.hosting.history import History
from jackpot.hosting.pace import Pace
from jackpot.hosting.runner import Runner
from jackpot.model.actions import Call, PlayerAction
from jackpot.model.events import Event
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.model.tells import TellsLike
from jackpot.model.time import MAX_CLOCK, as_duration, to_ms
from jackpot.model.values import int_between, show
from jackpot.record import Record
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe

Bots: TypeAlias = Mapping[int, BotFactory] | Sequence[BotFactory | None]


@final
class Table:
    """A game in progress, with its bots and timers. It does no I/O and reads no clock.

    Every ``now`` is the host's clock, in seconds; one that steps back counts as the last one.
    States and events carry game time, which is 0 at ``start`` and stands still in a pause. Due work
    is stamped with its due time, so the game does not depend on how often you call `advance`.
    Use a table from one thread at a time.

    :param bots: A factory for each seat that a bot plays: a dict by seat, or a list of all seats
        with ``None`` for people.
    :param start: The host's clock when the first deal is due. With a real clock, always give it.
    :param state: A position to start from, in place of ``rules`` and ``tells``. Game time goes on
        from its clock, and ``seed`` then decides only the bots and their reaction times.

    >>> import jackpot as jp
    >>> from jackpot.bots import Collector
    >>> table = Table(jp.Rules(players=4), seed=7, bots=[None] + [Collector] * 3, start=100)
    >>> table.advance(100)
    >>> table.submit(0, jp.Pass(0, table.view(0).hand[0]), 100.25)
    >>> table.news(2, since=1)
    (Passed(at=0.25, seat=0, to=1, card=None),)
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        seed: SupportsIndex | None = None,
        bots: Bots | None = None,
        start: SupportsFloat = 0,
        tells: TellsLike | None = None,
        pace: Pace = Pace(),
        state: GameState | None = None,
    ) -> None:
        if state is None:
            state = new_game(Rules() if rules is None else rules, seed=seed, tells=tells)
        elif not isinstance(state, GameState):
            raise not_a_state(state)
        elif tells is not None or rules not in (None, state.rules):
            raise InvalidValue("a state has its own rules and tells, so leave out rules and tells")
        secret = state._ledger.seed if seed is None else chance.as_seed(seed)
        self._open(History(state), secret, bots, start, pace)

    @classmethod
    def resume(
        cls, record: Record, now: SupportsFloat, bots: Bots | None = None, *, pace: Pace = Pace()
    ) -> Table:
        """Carry on from a record, with the same news and cursors, on any clock.

        Game time goes on from the last action. New bots get their seats' past news. A record holds
        neither the pace nor a pause, so give those again.
        """
        if not isinstance(record, Record):
            raise InvalidValue(f"record must be a Record, not a {type(record).__name__}")
        history = History(record.start)
        for clock, action in record.actions:
            history.add(action, clock)
        table = cls.__new__(cls)
        table._open(history, record.start._ledger.seed, bots, now, pace)
        table._clock.move_to(now)
        return table

    def _open(
        self, history: History, seed: int, bots: Bots | None, now: SupportsFloat, pace: Pace
    ) -> None:
        game_ms = to_ms(history.state.clock)
        self._history = history
        self._clock = GameClock(now, game_ms)
        self._runner = runner = Runner(history, pace, seed)
        for seat, factory in bots_by_seat(bots, history.state.rules.players).items():
            runner.seat(seat, runner.make_bot(seat, factory, game_ms), game_ms)

    def advance(self, now: SupportsFloat) -> None:
        """Run all that is due by ``now``: deals, bots, idle passes and the end of a beat.

        :raises BotError: If a bot fails. The table stays usable, and the next call carries on.
            That bot wakes again on the next news, unless you replace it.
        """
        self._runner.run(self._clock.move_to(now))

    def submit(
        self,
        seat: SupportsIndex,
        action: PlayerAction,
        now: SupportsFloat,
        *,
        seen: SupportsIndex | None = None,
    ) -> None:
        """Advance to ``now``, then apply a person's action.

        :param seat: The seat that the sender is known to hold.
        :param seen: The `cursor` of the news that the sender had seen. A call is then refused if
            its target has been caught or the round has ended since, so that lag cannot turn a good
            call into a misfire.
        :raises IllegalAction: If the rules refuse it, the table is paused, a bot has the seat, or
            the action is the host's or another seat's.
        :raises BotError: If a bot fails on the way. The action is not applied.
        """
        seat = self._seat(seat)
        cursor = None if seen is None else self._cursor(seen, "seen")
        self.advance(now)
        action = legality.own_action(action, seat)
        if seat in self._runner.bots:
            raise IllegalAction(Reason.BOT_SEAT)
        if self.paused:
            raise IllegalAction(Reason.PAUSED)
        game_ms = self._game_ms(now)
        if (
            cursor is not None
            and isinstance(action, Call)
            and refusal(self.state, action, game_ms / 1000) is None
            and self._history.call_went_stale(cursor, calling.named_by(action, self.state.rules))
        ):
            raise IllegalAction(Reason.STALE_CALL)
        self._runner.act(action, game_ms)

    def set_bot(
        self,
        seat: SupportsIndex,
        bot: BotFactory | None,
        now: SupportsFloat,
        *,
        after: SupportsFloat = 0,
    ) -> None:
        """Advance to ``now``, then give a seat to a bot, or back to a person with ``None``.

        The new bot gets the seat's past news. A bot that has just failed in this seat is not woken
        again. If a `BotError` is raised on the way, the next advance makes the change.

        :param after: Seconds of game time until the seat changes hands, as grace for someone who
            has lost their connection. A later call for the same seat replaces this one.
        """
        seat, runner = self._seat(seat), self._runner
        game_ms, grace = self._game_ms(now), to_ms(as_duration(after, "after", 0, MAX_CLOCK))
        new = None if bot is None else runner.make_bot(seat, bot, game_ms)
        if seat in runner.bots and runner.bots[seat].failed:
            runner.seat(seat, None, game_ms)
        try:
            self.advance(now)
        finally:  # After a BotError, work that is due before now must still come first.
            runner.seat_later(seat, new, game_ms + grace)
        if not grace:
            runner.seat(seat, new, game_ms)

    def pause(self, now: SupportsFloat) -> None:
        """Stop game time at ``now``, and advance to there. Nobody can act until `unpause`."""
        self._clock.pause(now)
        self.advance(now)

    def unpause(self, now: SupportsFloat) -> None:
        """Let game time go on from where it stopped."""
        self._clock.unpause(now)

    def game_time(self, now: SupportsFloat) -> float:
        """The game time at the host's ``now``, to compare with ``ends_at`` or ``until``."""
        return self._game_ms(now) / 1000

    def view(self, seat: SupportsIndex) -> Observation:
        """What a seat sees, as of the last action. For a spectator, `spectate` the `state`."""
        return observe(self.state, seat)

    def news(self, seat: SupportsIndex | None, since: SupportsIndex = 0) -> tuple[Event, ...]:
        """The events after a `cursor`, as a seat sees them. ``None`` is a spectator."""
        events = self._history.events[self._cursor(since, "since") :]
        return redact(events, None if seat is None else self._seat(seat))

    @property
    def cursor(self) -> int:
        """How many events there have been. It is the same for every seat."""
        return len(self._history.events)

    @property
    def state(self) -> GameState:
        """The state after the last action. It holds every secret."""
        return self._history.state

    @property
    def record(self) -> Record:
        """The game so far. It holds every secret."""
        return self._history.record

    @property
    def bot_seats(self) -> frozenset[int]:
        """The seats that bots are playing."""
        return frozenset(self._runner.bots)

    @property
    def paused(self) -> bool:
        """Whether game time is stopped."""
        return self._clock.paused

    @property
    def next_wakeup(self) -> float | None:
        """When to call `advance` again, or ``None`` if nothing is due until someone acts.

        It shows when bots mean to act, so keep it from the players.
        """
        work = self._runner.next_work()
        return self._clock.host_time(work and work[0])

    @property
    def next_deal_at(self) -> float | None:
        """When the next deal is due, on the host's clock. ``None`` in a round or a pause."""
        return self._clock.host_time(self._runner.deal_due())

    @property
    def idle_pass_at(self) -> float | None:
        """When the table will pass for the holder, on the host's clock, if it is going to."""
        return self._clock.host_time(self._runner.idle_pass_due())

    def _game_ms(self, now: SupportsFloat) -> int:
        return max(self._clock.peek(now), to_ms(self.state.clock))

    def _seat(self, seat: SupportsIndex) -> int:
        return as_seat(seat, self.state.rules.players)

    def _cursor(self, cursor: SupportsIndex, name: str) -> int:
        return int_between(cursor, name, 0, self.cursor)


def bots_by_seat(bots: Bots | None, players: int) -> dict[int, BotFactory]:
    if bots is None:
        return {}
    pairs: list[tuple[int, BotFactory | None]]
    if isinstance(bots, Mapping):
        pairs = list(bots.items())
    elif isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InvalidValue(
            f"bots must be a dict by seat or a list of {players}, such as [Collector] * {players}, "
            f"not {show(bots)}"
        )
    elif len(bots) != players:
        raise InvalidValue(f"bots must be a dict by seat or a list of {players}, not {len(bots)}")
    else:
        pairs = list(enumerate(bots))
    return {as_seat(seat, players): factory for seat, factory in pairs if factory is not None}
