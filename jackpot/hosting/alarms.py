"""When each bot wakes."""

from random import Random

from jackpot.hosting.pace import Pace, delay_ms
from jackpot.model.time import to_ms


class Alarms:
    """At most one pending wake for each bot, in milliseconds of game time."""

    def __init__(self, pace: Pace) -> None:
        self._shortest, longest = map(delay_ms, pace.reaction)
        self._choices = longest - self._shortest + 1
        # A generator for each seat, so that no bot's timing says what another bot answered.
        self._nerves: dict[int, Random] = {}
        self._pending: dict[int, tuple[int, float, int]] = {}  # (due, rank in a tie, seat)
        self._listening: set[int] = set()  # Bots that news will wake: idle, or in a Wait.

    def add(self, seat: int, seed: int, now: int | None) -> None:
        """A new bot. It reacts from ``now``, or waits for news if no round is in play."""
        self._nerves[seat] = Random(seed)
        if now is None:
            self._listening.add(seat)
        else:
            self._pending[seat] = self._react(seat, now)

    def remove(self, seat: int) -> None:
        self._nerves.pop(seat, None)
        self._pending.pop(seat, None)
        self._listening.discard(seat)

    def first(self) -> tuple[int, float, int] | None:
        """The next wake: when it is due, its rank in a tie, and its seat."""
        return min(self._pending.values()) if self._pending else None

    def woke(self, seat: int) -> None:
        del self._pending[seat]
        self._listening.add(seat)

    def wait(self, seat: int, now: int, seconds: float) -> None:
        self._pending[seat] = self._react(seat, now + to_ms(seconds))

    def hear_news(self, now: int) -> None:
        """News never postpones a pending wake, and hastens only a Wait."""
        for seat in self._listening:
            wake, waiting = self._react(seat, now), self._pending.get(seat)
            if waiting is None or wake < waiting:
                self._pending[seat] = wake
        self._listening.clear()

    def rest(self) -> None:
        """Nobody is woken between rounds."""
        self._pending.clear()
        self._listening.update(self._nerves)

    def _react(self, seat: int, now: int) -> tuple[int, float, int]:
        # One draw serves twice: its whole part is the delay, and its fraction breaks ties.
        draw = self._nerves[seat].random() * self._choices
        return now + self._shortest + int(draw), draw % 1, seat
