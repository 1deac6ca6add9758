"""A room's games in time: when they stand still, who plays each seat, and what follows a failure.

The table follows from the attendance. After anything that could change who is present, `_settle`
makes the table fit: stopped or running, with a bot in each seat that needs one. Time passes one
wakeup after another, so the game does not depend on when or how often the room is advanced. Times
are the host's, in milliseconds.

Clients see where an outage stopped the game. So it stops at the first missed wakeup that they would
have noticed, and not at one that only shows when a bot woke or a request to concede lapsed.
"""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial

import attrs

from jackpot.bot import BotFactory
from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState
from jackpot.hosting.attendance import Attendance
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import no_factory
from jackpot.hosting.passer import Passer
from jackpot.hosting.table import Table
from jackpot.model.pace import Pace
from jackpot.model.phases import OVER
from jackpot.model.seats import next_seat
from jackpot.model.tags import Tags
from jackpot.model.time import to_ms
from jackpot.views.view import PublicView

MAX_FAILURES = 3
"""How often a seat's bot may fail in a game before it is replaced."""


@attrs.define
class RoomBots:
    """The factory for each seat of a room, and how often its bots have failed in this game."""

    factories: dict[int, BotFactory]
    failures: Counter[int] = attrs.Factory(Counter)

    def factory(self, seat: int) -> BotFactory:
        return Passer if self.has_failed(seat) else self.factories.get(seat, Passer)

    def has_failed(self, seat: int) -> bool:
        return self.failures[seat] >= MAX_FAILURES

    def for_all_but(self, people: frozenset[int], players: int) -> dict[int, BotFactory]:
        """The bots of the seats that are not people's, each of which must have been given one."""
        seats = [seat for seat in range(players) if seat not in people]
        for seat in seats:
            if seat not in self.factories:
                raise no_factory(seat)
        return {seat: self.factory(seat) for seat in seats}

    def open_table(
        self, state: GameState, people: frozenset[int], pace: Pace, tags: Tags | None
    ) -> Table:
        bots = self.for_all_but(people, state.rules.players)
        return Table(state=state, bots=bots, paused=True, pace=pace, tags=tags)


@attrs.define
class RoomRunner:
    """A room's table, its people and its bots, through one game after another."""

    table: Table
    attendance: Attendance
    bots: RoomBots
    game: int = 1
    latest: int | None = None
    """The host's clock at the last advance."""
    held: bool = False
    """Whether the host has paused the game, so that nobody's return can start it."""
    starts: int = 0
    """How often the table has been started. Each time, a client's countdowns are out."""
    next_tags: Tags | None = None
    """The next game's tags, if they were changed after this one ended."""
    ended: PublicView | None = None
    """How the last game ended."""

    @property
    def over(self) -> bool:
        return self.table.state.phase is OVER

    @property
    def tags_for_next_game(self) -> Tags:
        return self.table.record.tags if self.next_tags is None else self.next_tags

    def next_due(self) -> int | None:
        if self.over:
            return None
        wakeup = self.table.next_wakeup
        times = (None if wakeup is None else to_ms(wakeup), self.attendance.next_lapse())
        return min((at for at in times if at is not None), default=None)

    def advance(self, now: int) -> int:
        """Let time pass, and give the time that has been reached."""
        if self.latest is not None:
            self._follow_host(self.latest)
            now = self._leave_out_step_back(now, self.latest)
            while (due := self.next_due()) is not None and due < now:
                if self._is_outage(now - due) and self._stop_if_noticed(due):
                    break
                self.settle(due)
        self.latest = now
        self.settle(now)
        return now

    def settle(self, now: int) -> None:
        """Run what is due now, and make the table fit the attendance."""
        self._despite_bots(partial(self._settle, now), now)

    def start_next_game(self, now: int) -> None:
        old, record = self.table, self.table.record
        rules, tags = record.start.rules, self.tags_for_next_game
        dealer = next_seat(record.start.dealer, rules.players)
        state = new_game(rules, tells=record.start.tells, dealer=dealer)

        def open_table() -> None:
            self.table = self.bots.open_table(state, self.attendance.people, old.pace, tags)

        self.bots.failures.clear()
        self._despite_bots(open_table, now)
        self.game, self.ended, self.next_tags = self.game + 1, old.view(None), None
        self.attendance.start_afresh(now)
        self.settle(now)

    def _follow_host(self, latest: int) -> None:
        """The host may have paused or unpaused the table itself."""
        if not self.attendance.deserted:
            self.held = self.table.paused
        elif not self.table.paused:
            self.held = False
            self.settle(latest)

    def _is_outage(self, gap: int) -> bool:
        seconds = self.table.pace.outage
        return seconds is not None and gap > to_ms(seconds)

    def _leave_out_step_back(self, now: int, latest: int) -> int:
        """The time to go on to. A clock that is only a little behind is waited for."""
        if not self._is_outage(latest - now):
            return max(now, latest)
        if not self.attendance.deserted:
            self.attendance.start_afresh(now)
        return now

    def _stop_if_noticed(self, due: int) -> bool:
        """Run a wakeup that the host was down for. If people would notice it, stop there."""
        table, attendance, cursor = self.table, self.attendance, self.table.cursor
        if not attendance.people:
            return False
        self._despite_bots(partial(table.advance, due / 1000), due)
        if table.cursor == cursor and attendance.heard_at(due) == attendance.heard:
            return False
        table.pause(due / 1000)
        attendance.asked.clear()
        if attendance.grace is not None:  # Nobody can be known to have stayed.
            attendance.heard.clear()
        return True

    def _settle(self, now: int) -> None:
        table, attendance, seconds = self.table, self.attendance, now / 1000
        table.advance(seconds)
        if not self.over:
            attendance.lapse(now)
        if self.held or attendance.deserted:
            table.pause(seconds)
        elif table.paused:
            attendance.start_afresh(now)
            self.starts += 1
            table.unpause(seconds)
            table.advance(seconds)
        bot_seats = table.bot_seats
        for seat in range(table.state.rules.players):
            if (needed := attendance.needs_bot(seat)) != (seat in bot_seats):
                table.set_bot(seat, self.bots.factory(seat) if needed else None, seconds)
        if not self.over and (team := attendance.conceding_team()) is not None:
            table.concede(team, seconds)
        if self.over:
            attendance.asked.clear()

    def _despite_bots(self, work: Callable[[], None], now: int) -> None:
        """Try until no bot fails. One that does misses its turn, and in the end is replaced."""
        failed: int | None = None
        while True:
            try:
                if failed in self.table.bot_seats and self.bots.has_failed(failed):
                    self.table.set_bot(failed, Passer, now / 1000)
                return work()
            except BotError as error:
                self.bots.failures[failed := error.seat] += 1
                fate = "is replaced" if self.bots.has_failed(failed) else "misses its turn"
                logging.getLogger("jackpot").exception("The bot in seat %d %s", failed, fate)
