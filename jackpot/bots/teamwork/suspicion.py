"""How ready the other side is to suspect a tell before any call."""

from collections import defaultdict

from jackpot import Called, Dealt, Event, Fired, Observation, Suspected, opponents, team_of
from jackpot.bots.teamwork.opposition import CATCH_COMES_WITHIN, Opposition


class Suspicion:
    """Notes which of this team's tells drew a suspect.

    In a side that counts, each seat watches the next one, and is choosier as its suspects run out.
    So against such a side, the notes are kept apart by how many the watcher had to spare.
    """

    def __init__(self, view: Observation, opposition: Opposition) -> None:
        self._team, self._opposition, self._rules = view.team, opposition, view.rules
        self._suspects_left = dict.fromkeys(opponents(view.seat, view.rules.players), 0)
        # By seat, the time of each tell that may yet draw a suspect, and how many were spare.
        self._open: dict[int, tuple[float, int]] = {}
        # By how many were spare, the share of recent tells that drew one.
        self._shares: dict[int, float] = defaultdict(lambda: 1.0)

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        tuning = self._opposition.tuning
        if self._open:
            self._expire(event.at)
        if type(event) is Fired:
            if team_of(event.seat) is self._team and (spare := self._spare(event.seat)):
                self._open.setdefault(event.seat, (event.at, spare))
        elif type(event) is Suspected:
            if event.seat in self._suspects_left:
                self._suspects_left[event.seat] -= not event.caught
                if event.target in self._open:
                    _, spare = self._open.pop(event.target)
                    self._shares[spare] += (1 - self._shares[spare]) * tuning.learning
        elif type(event) is Called:
            self._open = {}
        elif type(event) is Dealt:
            self._open = {}
            self._suspects_left = dict.fromkeys(self._suspects_left, self._rules.suspects_per_round)
            for spare, share in self._shares.items():
                self._shares[spare] += (1 - share) * tuning.fresh_doubt

    def is_high(self, seat: int, now: float) -> bool:
        """Whether a tell from a seat would probably be suspected."""
        self._expire(now)  # The next event cannot be earlier, so it would find the same.
        spare = self._spare(seat)
        return spare > 0 and self._shares[spare] > self._opposition.tuning.wary_from

    def is_pending(self) -> bool:
        """Whether a tell has just been fired, and may yet draw a suspect."""
        return bool(self._open)

    def _spare(self, seat: int) -> int:
        """The watcher's suspects besides one for the beat. With no watchers, 1 if any is spare."""
        if self._opposition.counts:
            return max(0, self._suspects_left[(seat - 1) % self._rules.players] - 1)
        return int(sum(self._suspects_left.values()) > 1)

    def _expire(self, now: float) -> None:
        for seat, (at, spare) in list(self._open.items()):
            if now - at > CATCH_COMES_WITHIN:
                del self._open[seat]
                self._shares[spare] *= 1 - self._opposition.tuning.learning
