"""One table and the browsers at it.

This is the whole of hosting a game. After anything happens, `Room.sync` advances the library's
`Table`, saves its record, tells each seat its news, and sleeps until the table's next wakeup.
"""

import asyncio
import logging

import jackpot as jp
from jackpot import codec

from .client import Client
from .errors import Refused, too_fast
from .frames import seats_frame, table_frame
from .roster import Person, Roster
from .settings import BOTS, Settings
from .storage import Store
from .throttle import Throttle

log = logging.getLogger(__name__)


class Room:
    """A lobby, and then one game after another between the same people."""

    def __init__(
        self, settings: Settings, store: Store, roster: Roster, record: jp.Record | None = None
    ) -> None:
        self.roster = roster
        self.table: jp.Table | None = None
        self.clients: list[Client] = []
        self.changed_at = now = settings.clock()
        self.messages = Throttle(settings.message_rate, settings.clock)
        """Counted by person, so that connecting again does not start the count afresh."""
        self._settings = settings
        self._store = store
        self._bot = BOTS[roster.options.bots]
        self._alarm: asyncio.TimerHandle | None = None
        self._signs = Throttle(settings.sign_rate, settings.clock)
        self._shown: object = None
        if record is not None:
            self._open(jp.Table.resume(record, now, self._bots(), pace=settings.pace), now)

    @property
    def finished(self) -> bool:
        return self.table is not None and self.table.state.phase is jp.Phase.OVER

    def enter(self, client: Client, token: str | None) -> None:
        """Let a browser in: to the seat of its token, or else to watch."""
        person = self.roster.holder_of(token) if token else None
        if person is None:
            if sum(not other.person for other in self.clients) >= self._settings.max_watchers:
                raise Refused("crowded", "Too many people are watching this table.")
        elif not self.messages.allows(person):
            raise too_fast()
        for old in [other for other in self.clients if person and other.person is person]:
            self.clients.remove(old)
            old.dismiss(Refused("replaced", "Your seat was opened in another window."))
        client.person = person
        self.clients.append(client)
        self._attend(person)
        self.sync(also=client)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
            self._attend(client.person)
            self.sync()

    def join(self, client: Client, name: str, team: jp.Team) -> None:
        """Take a seat, or change name or side."""
        # Whoever took over a seat later on would learn a team's sign, so latecomers only watch.
        if self.table is not None:
            raise Refused("started", "The game has started, so the seats are settled.")
        if client.person is None:
            client.person, token = self.roster.add(name, team)
            client.send({"type": "token", "token": token})
        else:
            self.roster.place(client.person, name, team)
        self.sync(also=client)

    def start(self, client: Client) -> None:
        """Begin the first game, or another when one is over."""
        self._seated(client)
        if self.table is not None and not self.finished:
            raise Refused("started", "The game has already started.")
        settings, now = self._settings, self._settings.clock()
        state = settings.new_game(self.roster.options.rules)
        self.roster.games += 1
        self._open(jp.Table(state=state, bots=self._bots(), start=now, pace=settings.pace), now)
        for each in self.clients:
            each.cursor = 0
        self.sync()

    def act(self, client: Client, data: object, seen: int) -> None:
        """Play a move. The table decides whether it is allowed, and whether it is this seat's."""
        person, seat = self._seated(client)
        if self.table is None:
            raise Refused("not_started", "The game has not started.")
        action = codec.read_action(data, seat)
        if isinstance(action, jp.SetSign) and not self._signs.allows(person):
            raise Refused("too_many_signs", "Wait a few seconds before changing the sign again.")
        try:
            self.table.submit(seat, action, self._advance(), seen=seen)
        finally:
            self.sync()

    def close(self, why: Refused) -> None:
        """Stop, and send everyone away. All that happened is on disk already."""
        self._set_alarm(None)
        for client in self.clients:
            client.dismiss(why)
        self.clients.clear()

    def sync(self, also: Client | None = None) -> None:
        """Run what is due, save it, tell everyone, and sleep until more is due."""
        now, table = self._advance(), self.table
        try:  # Before anyone is told, so that a kill takes back nothing that was seen.
            self._store.save(self.roster, table.record if table else None)
        except OSError as error:
            log.error("A table could not be saved, and will try again: %s", error)
        # A frame goes out only when everyone can see a change. One for each wakeup would show
        # when a bot is thinking.
        seats = seats_frame(self.roster, table, [client.person for client in self.clients])
        shown = (seats, self.roster.games, table and (table.cursor, table.paused))
        changed, self._shown = shown != self._shown, shown
        if changed:
            self.changed_at = now
        for client in self.clients:
            if changed or client is also:
                client.send(table_frame(self.roster, table, seats, client, now))
                client.cursor = table.cursor if table else 0
        wakeup = table.next_wakeup if table else None
        self._set_alarm(None if wakeup is None else wakeup - self._settings.clock())

    def _advance(self) -> float:
        """Bring the table up to now, and give the time. A bot that fails just misses its turn."""
        now = self._settings.clock()
        while self.table is not None:
            try:
                self.table.advance(now)
                break
            except jp.BotError:
                log.exception("A bot failed")
        return now

    def _set_alarm(self, delay: float | None) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        loop = asyncio.get_running_loop()
        self._alarm = None if delay is None else loop.call_later(delay, self.sync)

    def _bots(self) -> list[jp.BotFactory | None]:
        return [None if person else self._bot for person in self.roster.seats]

    def _open(self, table: jp.Table, now: float) -> None:
        self.table = table
        for seat, person in enumerate(self.roster.seats):
            if person is not None and not self._is_here(person):
                table.set_bot(seat, self._bot, now, after=self._settings.grace)
        if not self.clients:
            table.pause(now)

    def _attend(self, person: Person | None) -> None:
        """Someone came or went. A bot stands in while they are away, and an empty table waits."""
        seat = self.roster.seat_of(person)
        if self.table is None or seat is None:
            return
        now = self._advance()
        if self._is_here(person):
            self.table.set_bot(seat, None, now)
            self.table.unpause(now)
        else:
            self.table.set_bot(seat, self._bot, now, after=self._settings.grace)
            if not any(client.person for client in self.clients):
                self.table.pause(now)

    def _is_here(self, person: Person | None) -> bool:
        return any(client.person is person for client in self.clients)

    def _seated(self, client: Client) -> tuple[Person, int]:
        if client.person is None:
            raise Refused("no_seat", "You have no seat at this table.")
        return client.person, self.roster.seats.index(client.person)
