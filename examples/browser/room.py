"""One table and the browsers at it.

This is the whole of hosting a game. After anything happens, `Room.sync` advances the library's
`Table`, saves its record, tells each seat its news, and sleeps until the table's next wakeup.
"""

import asyncio
import logging
import math
from functools import partial

import jackpot as jp
from jackpot import codec

from .attendance import Attendance
from .client import Client
from .credits import Credits
from .errors import Refused, too_fast
from .frames import seats_frame, summary_frame, table_frame
from .lobby import Lobby
from .roster import Person, Roster
from .settings import BOTS, Settings
from .storage import Store
from .throttle import Throttle

log = logging.getLogger(__name__)


class Room:
    """A lobby, and then one game after another, with a lobby again between them."""

    def __init__(
        self, settings: Settings, store: Store, roster: Roster, record: jp.Record | None = None
    ) -> None:
        self.roster = roster
        self.table: jp.Table | None = None
        """The latest game."""
        self.saved = True
        """Whether all that has happened is on disk."""
        self.changed_at = now = settings.clock()
        self.messages = Throttle(settings.message_rate, settings.clock)
        """Counted by person, so that connecting again does not start the count afresh."""
        self._attendance = Attendance(settings)
        self.clients = self._attendance.clients
        self._lobby = Lobby(roster, self._attendance, settings.clock)
        self._settings = settings
        self._store = store
        self._bot = BOTS[roster.options.bots]
        self._alarm: asyncio.TimerHandle | None = None
        self._signs = Throttle(settings.sign_rate, settings.clock)
        self._credits: Credits | None = None
        self._summary: object = None
        self._shown: object = None
        if record is not None:
            self._open(jp.Table.resume(record, now, self._bots(), pace=settings.pace))

    @property
    def finished(self) -> bool:
        table = self.table
        return table is not None and (self.roster.reseated or table.state.phase is jp.Phase.OVER)

    @property
    def playing(self) -> bool:
        return self.table is not None and not self.finished

    def enter(self, client: Client, token: str | None) -> None:
        """Let a browser in: to the seat of its token, or else to choose one or to watch."""
        person = self.roster.holder_of(token) if token else None
        if person is not None and not self.messages.allows(person):
            raise too_fast()
        self._attendance.admit(client, person, may_sit=not self.playing and self._lobby.has_room)
        self._attend(person)
        self.sync(also=client)

    def leave(self, client: Client, silent_for: float = 0) -> None:
        """A browser has gone. If it just fell silent, its grace has been running since then."""
        if client in self.clients:
            self._attendance.remove(client, silent_for)
            self._attend(client.person)
            self.sync()

    def join(self, client: Client, name: str, team: jp.Team) -> None:
        """Take a seat, or change name or side."""
        self._between_games()
        self._lobby.join(client, name, team)
        self.sync(also=client)

    def clear(self, client: Client, name: str | None = None) -> None:
        """Free the seat of someone who is away, or with no name the client's own."""
        self._between_games()
        person = self._seated(client)[0] if name is None else self._lobby.absentee(name)
        self._lobby.unseat(person)
        self.messages.forget(person)
        self._signs.forget(person)
        self.sync()

    def start(self, client: Client) -> None:
        """Begin the first game, or another when one is over."""
        self._seated(client)
        if self.playing:
            raise Refused("started", "The game has already started.")
        roster, pace, now = self.roster, self._settings.pace, self._settings.clock()
        rules, new_game = roster.options.rules, self._settings.new_game
        if self.table is not None and new_game is jp.new_game:
            new_game = partial(
                new_game, dealer=jp.next_seat(self.table.state.dealer, rules.players)
            )
        state = new_game(rules)
        roster.games, roster.reseated = roster.games + 1, False
        table = jp.Table(state=state, bots=self._bots(), start=now, pace=pace, tags=roster.tags)
        self._open(table)
        for each in self.clients:
            each.cursor = 0
        self.sync()

    def act(self, client: Client, data: object, seen: int, key: str | None = None) -> None:
        """Play a move. The table decides whether it is allowed, and whether it is this seat's."""
        person, seat = self._seated(client)
        if self.table is None or self.roster.reseated:
            raise Refused("not_started", "The game has not started.")
        action = codec.read_action(data, seat)
        is_sign = isinstance(action, jp.SetSign)
        if is_sign and not self._signs.allows(person):
            raise Refused("too_many_signs", "Wait a few seconds before changing the sign again.")
        now, cursor = self._advance(), self.table.cursor
        try:
            self.table.submit(seat, action, now, seen=seen, key=key)
        finally:
            if is_sign and self.table.cursor == cursor:
                self._signs.refund(person)
            self.sync()

    def read_help(self, client: Client, reading: bool) -> None:
        """The help has been opened or closed. A game with only one person in it waits meanwhile."""
        client.reading = reading
        self._attend(client.person)
        self.sync()

    def close(self, why: Refused) -> None:
        """Stop, and send everyone away."""
        self._save()
        self._set_alarm(math.inf)
        for client in self.clients:
            client.dismiss(why)
        self.clients.clear()

    def sync(self, also: Client | None = None) -> None:
        """Run what is due, save it, tell everyone, and sleep until more is due."""
        now, roster = self._advance(), self.roster
        self._save()  # Before anyone is told, so that a kill takes back nothing that was seen.
        table = None if roster.reseated else self.table
        # A frame goes out only when everyone can see a change. One for each wakeup would show
        # when a bot is thinking.
        public = self._public(table)
        shown = (public, roster.games, table and (table.cursor, table.paused))
        changed, self._shown = shown != self._shown, shown
        if changed:
            self.changed_at = now
        for client in self.clients:
            if changed or client is also:
                own = table_frame(roster, table, public["seats"], client, now, self._credits)
                client.send(own | public)
                client.cursor = table.cursor if table else 0
        self._set_alarm(self._next_wakeup(now) - self._settings.clock())

    def _public(self, table: jp.Table | None) -> dict[str, object]:
        """The part of a frame that is the same for everyone."""
        if self.table and self.table.state.phase is jp.Phase.OVER and not self._summary:
            self._summary = summary_frame(self.table.record)
        here = [client.person for client in self.clients]
        claimable = [] if self.playing else self._lobby.claimable
        return {
            "seats": seats_frame(self.roster, table, here, claimable),
            "choosing": [] if self.playing else self._lobby.choosing,
            "rules": codec.to_data(table.state.rules if table else self.roster.options.rules),
            "idle_pass": self._settings.pace.idle_pass,
            "summary": self._summary,
            "saved": self.saved,
        }

    def _save(self) -> None:
        was_saved = self.saved
        try:
            self._store.save(self.roster, self.table.record if self.table else None)
            self.saved = True
        except OSError as error:
            self.saved = False
            if was_saved:
                log.error("A table could not be saved, and will keep trying: %s", error)

    def _advance(self) -> float:
        """Bring the table up to now, and give the time. A bot that fails just misses its turn."""
        now = self._settings.clock()
        while self.table is not None and self.playing:
            try:
                self.table.advance(now)
                break
            except jp.BotError:
                log.exception("A bot failed")
        return now

    def _next_wakeup(self, now: float) -> float:
        due = (
            self.table.next_wakeup if self.table and self.playing else self._lobby.next_change(now)
        )
        retry = math.inf if self.saved else now + self._settings.save_again_after
        return retry if due is None else min(due, retry)

    def _set_alarm(self, delay: float) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        loop = asyncio.get_running_loop()
        self._alarm = None if delay == math.inf else loop.call_later(delay, self.sync)

    def _bots(self) -> list[jp.BotFactory | None]:
        return [None if person else self._bot for person in self.roster.seats]

    def _open(self, table: jp.Table) -> None:
        self.table, self._credits, self._summary = table, Credits(table), None
        for person in self.roster.people:
            self._attend(person)

    def _attend(self, person: Person | None) -> None:
        """Someone came or went. A bot stands in while they are away, and an empty table waits."""
        now = self._advance()
        if self.table is None or person is None or not self.playing:
            return
        seat = self.roster.seats.index(person)
        if (kept_until := self._attendance.kept_until(person)) == math.inf:
            self.table.set_bot(seat, None, now)
        else:
            self.table.set_bot(seat, self._bot, now, after=max(0, kept_until - now))
        seated = [client for client in self.clients if client.person]
        if not seated or (len(self.roster.people) == 1 and any(each.reading for each in seated)):
            self.table.pause(now)
        else:
            self.table.unpause(now)

    def _between_games(self) -> None:
        # Whoever took over a seat in a game would learn a team's sign, so latecomers wait.
        if self.playing:
            raise Refused("started", "The seats are settled until this game is over.")

    def _seated(self, client: Client) -> tuple[Person, int]:
        if client.person is None:
            raise Refused("no_seat", "You have no seat at this table.")
        return client.person, self.roster.seats.index(client.person)
