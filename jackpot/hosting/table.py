"""A live table, on the host's clock."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex, final, overload

import attrs

from jackpot.bot import BotFactory
from jackpot.engine.legality import own_action
from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.hosting.agenda import at_last
from jackpot.hosting.clock import GameClock, host_ms
from jackpot.hosting.guard import Guard
from jackpot.hosting.lag import is_repeat, why_stale
from jackpot.hosting.opening import Bots, open_game, resume_game
from jackpot.hosting.runner import Runner
from jackpot.hosting.sources import sources_of
from jackpot.model.actions import Concede, PlayerAction
from jackpot.model.events import Event
from jackpot.model.log import as_key
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import Team, as_seat
from jackpot.model.tags import Tags, updated
from jackpot.model.tells import TellsLike
from jackpot.model.time import MAX_CLOCK, as_duration, to_ms
from jackpot.model.values import int_between
from jackpot.record import Record
from jackpot.views.choices import legal_actions
from jackpot.views.frame import Frame
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, PublicView, observe, spectate

if TYPE_CHECKING:
    from jackpot.hosting.transcript import Transcript

MAX_SNAPSHOT = 250_000_000
"""The longest snapshot that is read by default."""


@final
class Table:
    """A game in progress, with its bots and timers. It does no I/O and reads no clock.

    Every ``now`` is the host's clock, in seconds; one that steps back counts as the last one.
    States and events carry game time, which is 0 at the start and stands still in a pause. Due work
    is stamped with its due time, so the game does not depend on how often you call `advance`,
    unless the gap is an `~Pace.outage`. A call that a bot or a second thread makes during another
    is refused with a `JackpotError`.

    :param bots: A factory for each seat that a bot plays: a dict by seat, or a list of all seats
        with ``None`` for people.
    :param start: The host's clock when the first deal is due. Without it, that is 0, or the first
        ``now`` if that is more than an `~Pace.outage` away, as a real clock's is.
    :param paused: Open it stopped, so that nothing is dealt until `unpause`.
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

    __slots__ = ("__weakref__", "_clock", "_guard", "_history", "_runner", "_transcript")

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        seed: SupportsIndex | None = None,
        bots: Bots | None = None,
        start: SupportsFloat | None = None,
        paused: bool = False,
        tells: TellsLike | None = None,
        pace: Pace = Pace(),
        state: GameState | None = None,
        tags: Tags | None = None,
    ) -> None:
        runner = open_game(rules, bots, seed=seed, tells=tells, pace=pace, state=state, tags=tags)
        game_ms = to_ms(runner.history.state.clock)
        offset = (0 if start is None else host_ms(start, "start")) - game_ms
        paused_at = game_ms if paused else None
        self._open(runner, GameClock(offset, paused_at=paused_at, guessed=start is None))

    @classmethod
    def resume(
        cls,
        record: Record,
        now: SupportsFloat,
        bots: BotFactory | Bots | None = None,
        *,
        pace: Pace | None = None,
        paused: bool = False,
    ) -> Table:
        """Carry on from a record, with the same news, cursors, keys and pace, on any clock.

        Game time goes on from the last action: at once, or if ``paused``, at `unpause`.

        :param bots: One factory for all the seats that bots were playing, or factories by seat,
            with ``None`` for a seat that a person takes over. New bots get their seats' past news.
        :param pace: Another pace than the record's.
        :raises InvalidValue: If ``bots`` leaves out a seat that a bot was playing.
        """
        runner, table = resume_game(record, bots, pace), cls.__new__(cls)
        clock = GameClock.tied(host_ms(now), to_ms(runner.history.state.clock))
        table._open(runner, attrs.evolve(clock, paused_at=clock.reached) if paused else clock)
        return table

    @classmethod
    def restore(
        cls,
        text: str | bytes,
        bots: BotFactory | Bots | None = None,
        *,
        reuse: Table | None = None,
        max_size: int = MAX_SNAPSHOT,
    ) -> Table:
        """The table of a `snapshot`, in any process. The host's clock has run on meanwhile.

        :param bots: One factory, or factories by seat, for the seats that bots play or are due to
            take. Each bot is made again when it is next woken, and gets all its seat's past news.
        :param reuse: An earlier table of this game, from a cache. Bots that it made with the same
            factories are taken over, and hear only what they missed. Any other table is ignored.
        :param max_size: The longest text to read, in characters or bytes.
        :raises DecodeError: If the text is not a snapshot, is damaged, or is past the limit.

        >>> table = Table(Rules(players=4), start=100, pace=Pace(idle_pass=20))
        >>> table = Table.restore(table.snapshot())
        >>> table.advance(130)
        >>> table.record.sources
        ('host', 'idle')
        """
        # Imported on first use, which keeps the codec out of ``import jackpot``.
        from jackpot.codec.sealed import split
        from jackpot.hosting import snapshot

        if not isinstance(reuse, Table | None):
            raise InvalidValue(f"reuse must be a Table or None, not a {type(reuse).__name__}")
        table = cls.__new__(cls)
        table._open(*snapshot.read(split(text, max_size), bots))
        if reuse is not None:
            with reuse._guard:
                if table._transcribe().continues(reuse._transcribe()):
                    table._runner.take_bots_of(reuse._runner)
        return table

    def _open(self, runner: Runner, clock: GameClock, transcript: Transcript | None = None) -> None:
        self._runner, self._history = runner, runner.history
        self._clock, self._transcript = clock, transcript
        self._guard = Guard()

    def snapshot(self) -> str:
        """All that the table knows, as text for `restore`. It holds every secret, and no code."""
        from jackpot.codec.sealed import joined
        from jackpot.hosting import snapshot

        with self._guard:
            return joined(snapshot.write(self._runner, self._clock, self._transcribe()))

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
            if it was meant for an earlier round, a pass if its seat has passed or been caught
            since, and a call if its target has been caught since.
        :param key: The client's own name for this message, of up to 100 characters. A repeat of
            one of this seat's last 64 accepted keys is not applied again, so a retry is safe.
            With a different action, it is refused.
        :raises IllegalAction: If the rules refuse it, it is stale, the table is paused, a bot has
            the seat, or the action is the host's or another seat's.
        :raises BotError: If a bot fails on the way. The action is not applied.
        """
        with self._guard:
            seat, key = self._seat(seat), as_key(key)
            cursor = None if seen is None else self._cursor(seen, "seen")
            game_ms, action = self._advance(now), own_action(action, seat)
            if is_repeat(self._history, action, key):
                return
            reason = self._why_shut_out(seat) or why_stale(self._history, action, cursor, game_ms)
            if reason:
                raise IllegalAction(reason)
            self._runner.act(action, at_last(game_ms), "person", key)

    def concede(self, team: Team | str | None, now: SupportsFloat) -> None:
        """Advance to ``now``, then end the game for a team that gives up, even in a pause.

        :param team: ``None`` abandons the game, with no winner.
        :raises IllegalAction: If the game is over.
        """
        with self._guard:
            action = Concede(team)
            self._runner.act(action, at_last(self._advance(now)), "host")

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
            clock, grace = self._clock_at(now), to_ms(as_duration(after, "after", 0, MAX_CLOCK))
            game_ms = self._no_earlier(clock.reached)
            new = None if bot is None else runner.make_bot(seat, bot, game_ms)
            if seat in runner.bots and runner.bots[seat].failures:
                runner.unseat(seat)
            try:
                self._run(clock)
            finally:  # After a BotError, work that is due before now must still come first.
                runner.seat_later(seat, new, game_ms + grace)
            if not grace:
                runner.seat(seat, new, game_ms)

    def update_tags(self, tags: Mapping[str, str | None]) -> None:
        """Change some of the record's tags, such as a seat's name. ``None`` removes one.

        >>> table = Table(tags={"event": "Friday", "seat 1": "Expert"})
        >>> table.update_tags({"seat 1": "Bisi"})
        >>> dict(table.record.tags)
        {'event': 'Friday', 'seat 1': 'Bisi'}
        """
        with self._guard:
            old = self._history.settings
            self._history.change(attrs.evolve(old, tags=updated(old.tags, tags)))

    def pause(self, now: SupportsFloat) -> None:
        """Advance to ``now``, and stop game time there. Nobody can act until `unpause`."""
        with self._guard:
            clock = self._clock_at(now)
            try:
                self._run(clock)
            finally:
                self._clock = attrs.evolve(clock, paused_at=clock.reached)

    def unpause(self, now: SupportsFloat) -> None:
        """Let game time go on from where it stopped."""
        with self._guard:
            clock = self._clock_at(now)
            self._clock = GameClock.tied(host_ms(now), clock.reached) if clock.paused else clock

    def frame(
        self, seat: SupportsIndex | None, now: SupportsFloat, since: SupportsIndex = 0
    ) -> Frame:
        """All that a seat's client needs to draw, safe to send. ``None`` is a spectator.

        Its view is as of ``now``. It changes nothing, so `advance` first.

        :param since: The cursor of that client's last frame.
        """
        with self._guard:
            # By the caller's own clock: an earlier call's time may be that of a bot's wake.
            game_time = self._no_earlier(self._clock_at(now).game_at(host_ms(now))) / 1000
            view = attrs.evolve(self.view(seat), clock=game_time)
            legal: tuple[PlayerAction, ...] = ()
            if isinstance(view, Observation) and not self._why_shut_out(view.seat):
                legal = legal_actions(view)
            deal, idle_pass = self._runner.deal_due(), self._runner.idle_pass_due()
            return Frame(
                view=view,
                news=(news := self.news(seat, since)),
                sources=sources_of(news, self._history.log),
                cursor=self.cursor,
                legal=legal,
                letters=view.rules.letters,
                paused=self.paused,
                bot_seats=self.bot_seats,
                now=game_time,
                next_deal_at=None if deal is None else deal / 1000,
                idle_pass_at=None if idle_pass is None else idle_pass / 1000,
            )

    def game_time(self, now: SupportsFloat) -> float:
        """The game time at the host's ``now``, to compare with ``ends_at`` or ``until``."""
        return self._no_earlier(self._clock_at(now).reached) / 1000

    @overload
    def view(self, seat: SupportsIndex) -> Observation: ...
    @overload
    def view(self, seat: None) -> PublicView: ...

    def view(self, seat: SupportsIndex | None) -> PublicView:
        """What a seat sees, as of the last action. ``None`` is a spectator."""
        return spectate(self.state) if seat is None else observe(self.state, seat)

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
    def pace(self) -> Pace:
        """The table's delays. To change them, `resume` its record."""
        return self._runner.pace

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
        return self._clock.host_time(self._runner.next_due())

    def _clock_at(self, now: SupportsFloat) -> GameClock:
        runner, outage = self._runner, self.pace.outage
        due = runner.next_due() if runner.people else None
        return self._clock.moved_to(host_ms(now), due, None if outage is None else to_ms(outage))

    def _advance(self, now: SupportsFloat) -> int:
        """Run all that is due, and give the game time."""
        self._run(clock := self._clock_at(now))
        return self._no_earlier(clock.reached)

    def _run(self, clock: GameClock) -> None:
        self._clock = clock
        # In a pause there is only what a failing bot held up, and a first deal must wait.
        self._runner.run(clock.reached - 1 if clock.paused else clock.reached)

    def _why_shut_out(self, seat: int) -> Reason | None:
        """Why a person can do nothing in this seat now, whatever the rules allow."""
        if seat in self._runner.bots:
            return Reason.BOT_SEAT
        return Reason.PAUSED if self.paused else None

    def _transcribe(self) -> Transcript:
        from jackpot.hosting.transcript import Transcript

        self._transcript = (self._transcript or Transcript()).upto(self._history)
        return self._transcript

    def _no_earlier(self, game_ms: int) -> int:
        """A game time, or that of the last action if it is later, as it is before the start."""
        return max(game_ms, to_ms(self.state.clock))

    def _seat(self, seat: SupportsIndex) -> int:
        return as_seat(seat, self.state.rules.players)

    def _cursor(self, cursor: SupportsIndex, name: str) -> int:
        return int_between(cursor, name, 0, self.cursor)
