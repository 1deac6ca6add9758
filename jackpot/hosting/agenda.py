"""What is due when: each bot's wake, and the host's next chore."""

from bisect import insort
from math import floor
from random import Random
from typing import TypeAlias

from jackpot.hosting.pace import Pace, delay_ms
from jackpot.model.time import to_ms

HOST = -1
"""In place of a seat, for the host's chore."""

Entry: TypeAlias = tuple[int, float, int]
"""When it is due, its rank in a tie, and whose it is."""


class Agenda:
    """At most one entry for each bot and one for the host, in milliseconds of game time."""

    def __init__(self, pace: Pace) -> None:
        self.queue: list[Entry] = []
        """The entries, soonest first."""
        self._shortest, longest = map(delay_ms, pace.reaction)
        self._choices = longest - self._shortest + 1
        self.timings: dict[int, Random] = {}
        """A generator for each seat, so that no bot's timing says what another bot answered."""
        self.listening: dict[int, Entry | None] = {}
        """The bots that news will wake, each with the end of its Wait, if it is in one."""

    def add(self, seat: int, seed: int, now: int | None) -> None:
        """A new bot. It reacts from ``now``, or waits for news if no round is in play."""
        self.timings[seat] = Random(seed)
        if now is None:
            self.listening[seat] = None
        else:
            insort(self.queue, self._react(seat, now))

    def put_back(self, seat: int, timing: Random, wake: Entry | None, *, listening: bool) -> None:
        """A bot as it was when the table was stored."""
        self.timings[seat] = timing
        if listening:
            self.listening[seat] = wake
        if wake is not None:
            insort(self.queue, wake)

    def remove(self, seat: int) -> None:
        self.timings.pop(seat, None)
        self.listening.pop(seat, None)
        self.queue[:] = [entry for entry in self.queue if entry[2] != seat]

    def set_chore(self, due: int | None) -> None:
        """Replace the host's entry. In a tie, it goes before any bot."""
        self.remove(HOST)
        if due is not None:
            insort(self.queue, (due, -1, HOST))

    def wake_first(self) -> None:
        """Take the first entry, a bot's, which now listens for news."""
        self.listening[self.queue.pop(0)[2]] = None

    def wait(self, seat: int, now: int, seconds: float) -> None:
        self.listening[seat] = entry = self._react(seat, now + to_ms(seconds))
        insort(self.queue, entry)

    def hear_news(self, now: int) -> None:
        """News never postpones a pending wake, and hastens only a Wait."""
        for seat, waiting in self.listening.items():
            entry = self._react(seat, now)
            if waiting is None:
                insort(self.queue, entry)
            elif entry < waiting:
                self.queue.remove(waiting)
                insort(self.queue, entry)
        self.listening.clear()

    def rest(self) -> None:
        """Wake no bot until there is news, as between rounds."""
        self.queue[:] = [entry for entry in self.queue if entry[2] == HOST]
        self.listening = dict.fromkeys(self.timings)

    def _react(self, seat: int, now: int) -> Entry:
        # One draw serves twice: its whole part is the delay, and its fraction breaks ties.
        draw = self.timings[seat].random() * self._choices
        delay = floor(draw)
        return now + self._shortest + delay, draw - delay, seat
