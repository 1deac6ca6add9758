"""How ready the other side is to suspect a tell before any call."""

from jackpot import Called, Dealt, Event, Fired, Observation, Suspected, opponents, team_of
from jackpot.bots.teamwork.opposition import CATCH_COMES_WITHIN, Opposition
from jackpot.bots.teamwork.team_count import TeamCount


class Suspicion:
    """Notes which tells drew a suspect, apart for each number of suspects that were left.

    In a side that counts, one seat watches this one, and goes by its look. So there, only that
    seat's suspects matter, and only this seat's tells teach anything.
    """

    def __init__(self, view: Observation, count: TeamCount, opposition: Opposition) -> None:
        self._seat, self._team, self._rules = view.seat, view.team, view.rules
        self._count, self._opposition = count, opposition
        self._suspects_left = dict.fromkeys(opponents(view.seat, view.rules.players), 0)
        # By seat, the time of each tell that may yet draw a suspect, and how many were left.
        self._open: dict[int, tuple[float, int]] = {}
        # By how many were left, the share of recent tells that drew one. Most keep their last.
        self._shares = [0.0, 0.0, 1.0, 1.0]

    def hear(self, event: Event) -> None:
        """Take in the next event, after the count has."""
        tuning, shares = self._opposition.tuning, self._shares
        if self._open:
            self._expire(event.at)
        if type(event) is Fired:
            if team_of(event.seat) is self._team and (left := self._threat(event.seat)):
                self._open.setdefault(event.seat, (event.at, left))
        elif type(event) is Suspected:
            if event.seat in self._suspects_left:
                self._suspects_left[event.seat] -= not event.caught
                if event.target in self._open:
                    _, left = self._open.pop(event.target)
                    shares[left] += (1 - shares[left]) * tuning.learning
        elif type(event) is Called:
            self._open = {}
        elif type(event) is Dealt:
            self._open = {}
            self._suspects_left = dict.fromkeys(self._suspects_left, self._rules.suspects_per_round)
            shares[2:] = [share + (1 - share) * tuning.fresh_doubt for share in shares[2:]]

    def is_high(self, now: float) -> bool:
        """Whether a tell from this seat would probably be suspected."""
        self._expire(now)  # The next event cannot be earlier, so it would find the same.
        return self._shares[self._threat(self._seat)] > self._opposition.tuning.wary_from

    def is_pending(self) -> bool:
        """Whether a tell has just been fired, and may yet draw a suspect."""
        return bool(self._open)

    def _threat(self, seat: int) -> int:
        """How many suspects a seat's tell might draw, as a place among the shares."""
        if not self._opposition.counts:
            return min(2, sum(self._suspects_left.values()))
        mine = self._count.mine
        if (
            seat != self._seat
            or mine.certain
            or mine.four <= self._opposition.tuning.noticed_from**2
        ):
            return 0
        return min(3, self._suspects_left[(seat - 1) % self._rules.players])

    def _expire(self, now: float) -> None:
        for seat, (at, left) in list(self._open.items()):
            if now - at > CATCH_COMES_WITHIN:
                del self._open[seat]
                self._shares[left] *= 1 - self._opposition.tuning.learning
