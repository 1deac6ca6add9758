"""What is due when: each bot's wake, and the host's next timer."""

from bisect import insort
from collections.abc import Sequence
from math import floor, inf
from random import Random
from typing import TypeAlias

from jackpot.hosting.interests import Topic, topic_of
from jackpot.model.events import Event
from jackpot.model.pace import Pace, delay_ms
from jackpot.model.time import to_ms

HOST = -1
"""In place of a seat, for the host's timer."""

NOT_BEGUN = -inf
"""In place of the end of a reaction, for a sleeping bot that has had no news."""

Appointment: TypeAlias = tuple[int, float, int]
"""When it is due, its rank in a tie, and whose it is."""


def at_first(now: int) -> Appointment:
    """The moment of the host's timer, which goes before any bot that is due at the same time."""
    return now, -1.0, HOST


def at_last(now: int) -> Appointment:
    """The moment of a person's action, which goes after all that is due at the same time."""
    return now, 1.0, HOST


class Agenda:
    """At most one appointment for each bot and one for the host, in milliseconds of game time.

    A bot that declares what wakes it sleeps off the queue. Other news starts its reaction all the
    same, so when its own news comes, it wakes just when it would have if it had been woken for all.
    """

    def __init__(self, pace: Pace) -> None:
        self.queue: list[Appointment] = []
        """The appointments, soonest first."""
        self._timer: Appointment | None = None
        self._shortest, longest = map(delay_ms, pace.reaction)
        self._choices = longest - self._shortest + 1.0
        self.timings: dict[int, Random] = {}
        """A generator for each seat, so that no bot's timing says what another bot answered."""
        self.listening: dict[int, Appointment | None] = {}
        """The bots that news will wake, each with the end of its Wait, if it is in one."""
        self.asleep: dict[int, float] = {}
        """When each sleeping bot's reaction ends, with its rank in a tie as the fraction."""
        self._topics: dict[int, frozenset[Topic]] = {}
        self._watchers: dict[Topic, list[int]] = {}

    def add(self, seat: int, seed: int, now: int | None) -> None:
        """A new bot. It reacts from ``now``, or waits for news if no round is in play."""
        self.timings[seat] = Random(seed)
        if now is None:
            self.listening[seat] = None
        else:
            insort(self.queue, self._react(seat, now))

    def put_back(
        self, seat: int, timing: Random, wake: Appointment | None, *, listening: bool
    ) -> None:
        """A bot as it was when the table was stored."""
        self.timings[seat] = timing
        if listening:
            self.listening[seat] = wake
        if wake is not None:
            insort(self.queue, wake)

    def remove(self, seat: int) -> None:
        self.timings.pop(seat, None)
        self.listening.pop(seat, None)
        self.asleep.pop(seat, None)
        self.queue[:] = [entry for entry in self.queue if entry[2] != seat]

    def set_timer(self, due: int | None) -> None:
        """Replace the host's appointment."""
        if self._timer is not None:
            self.queue.remove(self._timer)
        self._timer = None if due is None else at_first(due)
        if self._timer is not None:
            insort(self.queue, self._timer)

    def wait(self, seat: int, now: int, seconds: float) -> None:
        self.listening[seat] = entry = self._react(seat, now + to_ms(seconds))
        insort(self.queue, entry)

    def sleep(self, seat: int, topics: frozenset[Topic], wake: Appointment | None = None) -> None:
        """Wake a bot only for news on these topics."""
        self.listening.pop(seat, None)
        self.asleep[seat] = NOT_BEGUN if wake is None else wake[0] + wake[1]
        if (before := self._topics.get(seat)) is not topics:
            self._topics[seat] = topics
            for topic in before or ():
                self._watchers[topic].remove(seat)
            for topic in topics:
                self._watchers.setdefault(topic, []).append(seat)

    def wakes(self) -> list[Appointment]:
        """The queue, and the reactions that sleeping bots have begun."""
        begun = [(ends, seat) for seat, ends in self.asleep.items() if ends != NOT_BEGUN]
        return self.queue + [(floor(ends), ends - floor(ends), seat) for ends, seat in begun]

    def hear_news(self, moment: Appointment, news: Sequence[Event]) -> None:
        """News never postpones a pending wake, and hastens only a Wait.

        :param moment: The appointment whose work made the news.
        """
        now, rank, _ = moment
        if asleep := self.asleep:
            reached = now + rank if rank > 0.0 else now + 0.0
            soonest, choices, timings = now + self._shortest + 0.0, self._choices, self.timings
            for seat, ends in asleep.items():
                if ends < reached:
                    asleep[seat] = soonest + timings[seat].random() * choices
            for event in news:
                for seat in self._watchers.get(topic_of(event), ()):
                    if seat in asleep:
                        due = floor(ends := asleep.pop(seat))
                        insort(self.queue, (due, ends - due, seat))
        if self.listening:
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
        self.queue[:] = () if self._timer is None else (self._timer,)
        self.listening, self.asleep = dict.fromkeys(self.timings), {}

    def _react(self, seat: int, now: int) -> Appointment:
        # One draw serves twice: its whole part is the delay, and its fraction breaks ties.
        draw = self.timings[seat].random() * self._choices
        delay = floor(draw)
        return now + self._shortest + delay, draw - delay, seat
