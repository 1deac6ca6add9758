"""A live table, on the host's clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex, final

from jackpot.bot import BotFactory
from jackpot.engine.legality import own_action
from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.hosting.agenda import at_last
from jackpot.hosting.clock import GameClock
from jackpot.hosting.guard import Guard
from jackpot.hosting.lag import Keys, as_key, why_stale
from jackpot.hosting.opening import Bots, open_game, resume_game
from jackpot.hosting.runner import Runner
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.model.tags import Tags
from jackpot.model.tells import TellsLike
from jackpot.model.time import MAX_CLOCK, as_duration, to_ms
from jackpot.model.values import int_between
from jackpot.record import Record
from jackpot.views.choices import legal_actions
from jackpot.views.frame import Frame
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe, spectate

if TYPE_CHECKING:
    from jackpot.hosting.transcript import Transcript


@final
class Table:
    """A game in progress, with its bots and timers. It does no I/O and reads no clock.

    Every ``now`` is the host's clock, in seconds; one that steps back counts as the last one.
    States and events carry game time, which is 0 at ``start`` and stands still in a pause. Due work
    is stamped with its due time, so the game does not depend on how often you call `advance`.
    A call that a bot or a second thread makes during another is refused with a `JackpotError`.

    :param bots: A factory for each seat that a bot plays: a dict by seat, or a list of all seats
        with ``None`` for people.
    :param start: The host's clock when the first deal is due. With a real clock, always give it.
    :param state: A position to start from, in place of ``rules`` and ``tells``. Game time goes on
        from its clock, and ``seed`` then decides only the bots and their reaction times.
    :param tags: The record's `~Record.tags`, such as the players' names.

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
        tags: Tags | None = None,
    ) -> None:
        runner = open_game(rules, bots, seed=seed, tells=tells, pace=pace, state=state, tags=tags)
        self._open(runner, GameClock.starting(start, to_ms(runner.history.state.clock)), Keys())

    @classmethod
    def resume(
        cls, record: Record, now: SupportsFloat, bots: Bots | None = None, *, pace: Pace = Pace()
    ) -> Table:
        """Carry on from a record, with the same news and cursors, on any clock.

        Game time goes on from the last action. New bots get their seats' past news. A record holds
        neither the pace nor a pause, so give those again.
        """
        runner, table = resume_game(record, bots, pace), cls.__new__(cls)
        table._open(runner, GameClock.starting(now, to_ms(runner.history.state.clock)), Keys())
        table._clock.move_to(now)
        return table

    @classmethod
    def restore(
        cls,
        text: str | bytes,
        bots: BotFactory | Bots | None = None,
        *,
        reuse: Table | None = None,
        max_size: int = 250_000_000,
    ) -> Table:
        """The table of a `snapshot`, in any process. The host's clock has run on meanwhile.

        :param bots: One factory, or factories by seat, for the seats that bots play or are due to
            take. Each bot is made again when it is next woken, and gets all its seat's past news.
        :param reuse: An earlier table of this game, from a cache. Bots that it made with the same
            factories are taken over, and hear only what they missed. Any other table is ignored.
        :param max_size: The longest text to read, in characters or bytes.
        :raises DecodeError: If the text is not a snapshot, or is past the limit.

        >>> table = Table(Rules(players=4), start=100, pace=Pace(idle_pass=20))
        >>> table = Table.restore(table.snapshot())
        >>> table.advance(130)
        >>> table.record.sources
        ('host', 'idle')
        """
        # Imported on first use, which keeps cattrs out of ``import jackpot``.
        from jackpot.hosting import snapshot

        if not isinstance(reuse, Table | None):
            raise InvalidValue(f"reuse must be a Table or None, not a {type(reuse).__name__}")
        table = cls.__new__(cls)
        table._open(*snapshot.read(text, bots, max_size))
        if reuse is not None:
            with reuse._guard:
                if table._transcribe().continues(reuse._transcribe()):
                    table._runner.take_bots_of(reuse._runner)
        return table

    def _open(
        self, runner: Runner, clock: GameClock, keys: Keys, transcript: Transcript | None = None
    ) -> None:
        self._runner, self._history = runner, runner.history
        self._clock, self._keys, self._transcript = clock, keys, transcript
        self._guard = Guard()

    def snapshot(self) -> str:
        """All that the table knows, as text for `restore`. It holds every secret, and no code."""
        from jackpot.hosting import snapshot

        with self._guard:
            return snapshot.write(self._runner, self._clock, self._keys, self._transcribe())

    def advance(self, now: SupportsFloat) -> None:
        """Run all that is due by ``now``: deals, bots, idle passes and the end of a beat.

        :raises BotError: If a bot fails. The table stays usable, and the next call carries on.
            Unless you replace it, that bot wakes again on the next news. A holder is also tried
            again with no news, after a delay that doubles with each failure.
        """
        with self._guard:
            self._advance(now)

    def submit(
        self,
        seat: SupportsIndex,
        action: PlayerAction,
        now: SupportsFloat,
        *,
        seen: SupportsIndex | None = None,
        key: str | None = None,
    ) -> None:
        """Advance to ``now``, then apply a person's action.

        :param seat: The seat that the sender is known to hold.
        :param seen: The `cursor` of the news that the sender had seen. An action is then refused
            if it was meant for an earlier round, and a call if its target has been caught since.
        :param key: The client's own name for this message, of up to 100 characters. A repeat of
            one of this seat's last 64 accepted keys is not applied again, so a retry is safe.
        :raises IllegalAction: If the rules refuse it, it is stale, the table is paused, a bot has
            the seat, or the action is the host's or another seat's.
        :raises BotError: If a bot fails on the way. The action is not applied.
        """
        with self._guard:
            seat, key = self._seat(seat), as_key(key)
            cursor = None if seen is None else self._cursor(seen, "seen")
            self._advance(now)
            if self._keys.has(seat, key):
                return
            action, game_ms = own_action(action, seat), self._game_ms(now)
            reason = self._why_shut_out(seat) or why_stale(self._history, action, cursor, game_ms)
            if reason:
                raise IllegalAction(reason)
            self._runner.act(action, at_last(game_ms), "person")
            self._keys.add(seat, key)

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
        with self._guard:
            seat, runner = self._seat(seat), self._runner
            game_ms, grace = self._game_ms(now), to_ms(as_duration(after, "after", 0, MAX_CLOCK))
            new = None if bot is None else runner.make_bot(seat, bot, game_ms)
            if seat in runner.bots and runner.bots[seat].failures:
                runner.seat(seat, None, game_ms)
            try:
                self._advance(now)
            finally:  # After a BotError, work that is due before now must still come first.
                runner.seat_later(seat, new, game_ms + grace)
            if not grace:
                runner.seat(seat, new, game_ms)

    def pause(self, now: SupportsFloat) -> None:
        """Stop game time at ``now``, and advance to there. Nobody can act until `unpause`."""
        with self._guard:
            self._clock.pause(now)
            self._advance(now)

    def unpause(self, now: SupportsFloat) -> None:
        """Let game time go on from where it stopped, even if the host's clock has stepped back."""
        with self._guard:
            self._clock.unpause(now)

    def frame(
        self, seat: SupportsIndex | None, now: SupportsFloat, since: SupportsIndex = 0
    ) -> Frame:
        """All that a seat's client needs to draw, safe to send. ``None`` is a spectator.

        It changes nothing, so `advance` first.

        :param since: The cursor of that client's last frame.
        """
        with self._guard:
            view = spectate(self.state) if seat is None else self.view(seat)
            legal: tuple[PlayerAction, ...] = ()
            if isinstance(view, Observation) and not self._why_shut_out(view.seat):
                legal = legal_actions(view)
            deal, idle_pass = self._runner.deal_due(), self._runner.idle_pass_due()
            return Frame(
                view=view,
                news=self.news(seat, since),
                cursor=self.cursor,
                legal=legal,
                letters=view.rules.letters,
                paused=self.paused,
                bot_seats=self.bot_seats,
                now=self.game_time(now),
                next_deal_at=None if deal is None else deal / 1000,
                idle_pass_at=None if idle_pass is None else idle_pass / 1000,
            )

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

    def _advance(self, now: SupportsFloat) -> None:
        self._runner.run(self._clock.move_to(now))

    def _why_shut_out(self, seat: int) -> Reason | None:
        """Why a person can do nothing in this seat now, whatever the rules allow."""
        if seat in self._runner.bots:
            return Reason.BOT_SEAT
        return Reason.PAUSED if self.paused else None

    def _transcribe(self) -> Transcript:
        from jackpot.hosting.transcript import Transcript

        self._transcript = (self._transcript or Transcript.of(self._history)).upto(self._history)
        return self._transcript

    def _game_ms(self, now: SupportsFloat) -> int:
        return max(self._clock.peek(now), to_ms(self.state.clock))

    def _seat(self, seat: SupportsIndex) -> int:
        return as_seat(seat, self.state.rules.players)

    def _cursor(self, cursor: SupportsIndex, name: str) -> int:
        return int_between(cursor, name, 0, self.cursor)
