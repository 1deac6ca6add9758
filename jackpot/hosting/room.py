"""A table for clients across a network: messages in, replies out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, SupportsFloat, SupportsIndex, final

from jackpot.bot import BotFactory
from jackpot.engine.state import GameState
from jackpot.errors import IllegalAction, InvalidValue, Reason
from jackpot.hosting.attendance import Attendance
from jackpot.hosting.clock import host_ms
from jackpot.hosting.cursors import Cursor
from jackpot.hosting.guard import Guard
from jackpot.hosting.opening import Bots, as_record, for_every_seat, opening_state
from jackpot.hosting.room_runner import RoomBots, RoomRunner
from jackpot.hosting.table import MAX_SNAPSHOT, Table
from jackpot.model.events import EarlyEnd
from jackpot.model.pace import Pace, delay_ms
from jackpot.model.rules import Rules
from jackpot.model.seats import Team, as_seat, as_seats, team_of
from jackpot.model.tags import Tags, updated
from jackpot.model.time import MAX_CLOCK, as_duration
from jackpot.model.values import int_between, show
from jackpot.record import Record
from jackpot.views.reply import Refusal, Reply

if TYPE_CHECKING:
    from jackpot.codec.messages import ClientMessage

_PACE = Pace(idle_pass=20)


@final
class Room:
    """People and bots at one game after another, and all that their clients say and are told.

    It does no I/O, reads no clock, and knows nothing of accounts. Every ``now`` is the host's
    clock, in seconds. While none of its people is present the game stands still, so it deals on the
    first one's message. A bot that fails is logged under ``jackpot`` and misses its turn. After
    three failures in a game, its seat only passes.

    :param people: The seats that people play.
    :param bots: One factory, or factories by seat, for the other seats and for stand-ins. Where a
        person's seat has none, the stand-in only passes.
    :param state: A position to start from, in place of ``rules``.
    :param pace: The delays. A `Pace` of your own waits for the holder for ever, unless it too has
        an ``idle_pass``.
    :param grace: The seconds for which a person is present after each message. Then a bot stands
        in, until their next. With ``None``, everyone stays present.
    :param tags: The `~Record.tags` of each game, such as the players' names.

    >>> from jackpot.bots import Expert
    >>> room = Room(Rules(players=4), people=[0, 2], bots=Expert)
    >>> reply = room.receive(0, '{"cursor": null}', now=1_800_000_000)
    >>> reply.game, len(reply.frame.view.hand), reply.refused
    (1, 5, None)
    """

    __slots__ = ("__weakref__", "_guard", "_runner")

    def __init__(
        self,
        rules: Rules | None = None,
        people: Iterable[SupportsIndex] = (),
        bots: BotFactory | Bots | None = None,
        *,
        state: GameState | None = None,
        pace: Pace = _PACE,
        grace: SupportsFloat | None = 10,
        tags: Tags | None = None,
    ) -> None:
        state = opening_state(rules, state)
        attendance = _attendance(people, state.rules.players, grace)
        room_bots = RoomBots(for_every_seat(bots, state.rules.players))
        table = room_bots.open_table(state, attendance.people, pace, tags)
        self._runner, self._guard = RoomRunner(table, attendance, room_bots), Guard()

    @classmethod
    def resume(
        cls,
        record: Record,
        people: Iterable[SupportsIndex],
        bots: BotFactory | Bots | None = None,
        *,
        game: SupportsIndex = 1,
        pace: Pace | None = None,
        grace: SupportsFloat | None = 10,
    ) -> Room:
        """A room whose game goes on from a record, such as a `Table`'s, at its first message.

        :param game: Which of the room's games that is, from 1.
        :param pace: Another pace than the record's, or if that has none, than a room's default.
        """
        players = as_record(record).start.rules.players
        attendance = _attendance(people, players, grace)
        room_bots = RoomBots(for_every_seat(bots, players))
        others = room_bots.for_all_but(attendance.people, players)
        seated = dict.fromkeys(attendance.people) | others
        pace = (record.pace or _PACE) if pace is None else pace
        table = Table.resume(record, 0, seated, pace=pace, paused=True)
        room = cls.__new__(cls)
        room._runner = RoomRunner(table, attendance, room_bots, int_between(game, "game", 1, 10**9))
        room._guard = Guard()
        return room

    @classmethod
    def restore(
        cls,
        text: str | bytes,
        bots: BotFactory | Bots | None = None,
        *,
        reuse: Room | None = None,
        max_size: int = MAX_SNAPSHOT,
    ) -> Room:
        """The room of a `snapshot`, in any process. The arguments are those of `Table.restore`.

        :raises InvalidValue: If ``bots`` leaves out a seat for which the room was given a factory.
        """
        # Imported on first use, which keeps the codec out of ``import jackpot``.
        from jackpot.hosting import room_snapshot

        if not isinstance(reuse, Room | None):
            raise InvalidValue(f"reuse must be a Room or None, not a {type(reuse).__name__}")
        room = cls.__new__(cls)
        room._runner = room_snapshot.read(text, bots, reuse and reuse.table, max_size)
        room._guard = Guard()
        return room

    def snapshot(self) -> str:
        """All that the room knows, as text for `restore`. It holds every secret, and no code."""
        from jackpot.hosting import room_snapshot

        with self._guard:
            return room_snapshot.write(self._runner)

    def receive(self, seat: SupportsIndex | None, text: object, now: SupportsFloat) -> Reply:
        """Advance to ``now``, carry out a client's message, and give the reply for that client.

        Nothing that a client sends or a bot does makes it raise.

        :param seat: The seat that the client is known to hold, or ``None`` for a spectator.
        :param text: JSON of up to 4,000 characters, as a str or bytes, or already parsed.
        """
        from jackpot.codec.client import read_message

        with self._guard:
            runner, seat = self._runner, self._seat(seat)
            was_over, at = runner.over, runner.advance(host_ms(now))
            if seat in runner.attendance.people:
                runner.attendance.heard[seat] = at
                runner.settle(at)
            message, problem = read_message(text)
            try:
                if problem is not None:
                    raise IllegalAction(Reason.BAD_MESSAGE, problem)
                self._carry_out(seat, message, at, was_over=was_over)
                refused = None
            except IllegalAction as error:
                refused = Refusal(error.reason, str(error))
            return self._reply(seat, message.cursor, now, message.key, refused)

    def update(
        self, seat: SupportsIndex | None, cursor: str | None, now: SupportsFloat
    ) -> Reply | None:
        """What to push to a client, or ``None`` if it has nothing new. It changes nothing.

        :param cursor: That of the last reply that the client was sent.
        """
        with self._guard:
            seat = self._seat(seat)
            if not isinstance(cursor, str | None):  # Or every call would push the whole picture.
                raise InvalidValue(f"cursor must be a Reply's cursor or None, not {show(cursor)}")
            if Cursor.parse(cursor) == self._cursor(seat):
                return None
            return self._reply(seat, cursor, now, None, None)

    def advance(self, now: SupportsFloat) -> None:
        """Run all that is due by ``now``: the table's work, and stand-ins for the absent."""
        with self._guard:
            self._runner.advance(host_ms(now))

    def pause(self, now: SupportsFloat) -> None:
        """Advance to ``now``, and stop the game there until `unpause`, whoever comes or goes."""
        self._hold(now, held=True)

    def unpause(self, now: SupportsFloat) -> None:
        """Let the game go on, as soon as anyone is present."""
        self._hold(now, held=False)

    def concede(self, team: Team | str | None, now: SupportsFloat) -> None:
        """Advance to ``now``, then end the game as `Table.concede` does. ``None`` abandons it."""
        with self._guard:
            at = self._runner.advance(host_ms(now))
            self.table.concede(team, at / 1000)
            self._runner.settle(at)

    def set_people(self, people: Iterable[SupportsIndex], now: SupportsFloat) -> None:
        """Advance to ``now``, then make these the people's seats, and give the rest to bots."""
        with self._guard:
            runner, players = self._runner, self.table.state.rules.players
            seats = as_seats(people, "people", players)
            runner.bots.for_all_but(seats, players)
            at = runner.advance(host_ms(now))
            runner.attendance.set_people(seats, at)
            runner.settle(at)

    def update_tags(self, tags: Mapping[str, str | None]) -> None:
        """As `Table.update_tags`, for later games too. A game that is over keeps its own."""
        with self._guard:
            runner = self._runner
            if runner.over:
                runner.next_tags = updated(runner.tags_for_next_game, tags)
            else:
                self.table.update_tags(tags)

    @property
    def table(self) -> Table:
        """The current game. It holds every secret."""
        return self._runner.table

    @property
    def game(self) -> int:
        """Which game that is, from 1."""
        return self._runner.game

    @property
    def people(self) -> frozenset[int]:
        """The seats that people play, whether or not they are present."""
        return self._runner.attendance.people

    @property
    def next_wakeup(self) -> float | None:
        """When to call `advance` again, or ``None`` if nothing is due until a client speaks.

        It shows when bots mean to act, so keep it from the players.
        """
        runner = self._runner
        if runner.latest is None and not self.people:
            return 0.0  # It starts at its first ``now``, and any clock is past this.
        due = runner.next_due()
        return None if due is None else due / 1000

    def _hold(self, now: SupportsFloat, *, held: bool) -> None:
        with self._guard:
            runner = self._runner
            runner.held |= held and runner.latest is None  # Or a room of bots would deal first.
            at = runner.advance(host_ms(now))
            runner.held = held
            runner.settle(at)

    def _carry_out(
        self, seat: int | None, message: ClientMessage, now: int, *, was_over: bool
    ) -> None:
        if message.action is None and message.request is None:
            return
        if seat is None or seat not in self.people:
            raise IllegalAction(Reason.NO_SEAT if seat is None else Reason.BOT_SEAT)
        runner, table, cursor = self._runner, self.table, Cursor.parse(message.cursor)
        if message.request == "rematch" and cursor and cursor.game < runner.game:
            return  # Somebody else asked first, or this is a retry.
        if cursor is None or not cursor.is_from(runner.game, table):
            raise IllegalAction(Reason.STALE_ACTION)

        if message.action is not None:
            table.submit(seat, message.action, now / 1000, seen=cursor.events, key=message.key)
        elif message.request == "rematch":
            if not was_over:  # So the host gets to see each game's end, and can keep its record.
                raise IllegalAction(Reason.GAME_NOT_OVER)
            runner.start_next_game(now)
        elif not runner.over:
            runner.attendance.asked[seat] = now
        elif table.state.early_end is not EarlyEnd.CONCEDED or table.state.winner is team_of(seat):
            raise IllegalAction(Reason.GAME_OVER)
        runner.settle(now)

    def _reply(
        self,
        seat: int | None,
        cursor: str | None,
        now: SupportsFloat,
        key: str | None,
        refused: Refusal | None,
    ) -> Reply:
        runner, old = self._runner, Cursor.parse(cursor)
        since = old.events if old and old.is_from(runner.game, self.table) else 0
        return Reply(
            cursor=str(self._cursor(seat)),
            game=runner.game,
            frame=self.table.frame(seat, now, since),
            key=key,
            refused=refused,
            conceding=self._conceding(seat),
            ended=runner.ended if old and old.game == runner.game - 1 else None,
        )

    def _cursor(self, seat: int | None) -> Cursor:
        table, conceding = self.table, sorted(self._conceding(seat))
        status = (seat, table.paused, self._runner.starts, sorted(table.bot_seats), conceding)
        return Cursor.latest(self.game, table, status)

    def _conceding(self, seat: int | None) -> frozenset[int]:
        return frozenset() if seat is None else self._runner.attendance.asking_in(team_of(seat))

    def _seat(self, seat: SupportsIndex | None) -> int | None:
        return None if seat is None else as_seat(seat, self.table.state.rules.players)


def _attendance(
    people: Iterable[SupportsIndex], players: int, grace: SupportsFloat | None
) -> Attendance:
    seats = as_seats(people, "people", players)
    grace_ms = None if grace is None else delay_ms(as_duration(grace, "grace", 0, MAX_CLOCK))
    return Attendance(seats, grace_ms)
