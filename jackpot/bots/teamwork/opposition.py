"""Finding out whether the other side counts cards exactly, which calls for other play."""

from jackpot import Called, Dealt, Event, Observation, Suspected
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.bots.teamwork.tuning import Tuning, Tunings

_CATCH_COMES_WITHIN = 2.5


class Opposition:
    """Notes whether this seat's fours are caught as soon as a count would be certain of them."""

    def __init__(self, view: Observation, count: TeamCount, tunings: Tunings) -> None:
        self.tuning: Tuning = tunings.against_readers
        """The numbers to play by now."""
        self._seat, self._count, self._tunings = view.seat, count, tunings
        self._certain_since: float | None = None
        self._judged = False  # Whether the four in hand has been counted for or against.
        self._caught_less_missed = 0

    def hear(self, event: Event) -> None:
        """Take in the next event, after the count has."""
        since = None if self._judged else self._certain_since
        if since is not None:
            if event.at - since > _CATCH_COMES_WITHIN:
                self._judge(-1)
            elif type(event) is Suspected and event.target == self._seat:
                self._judge(1)
            elif type(event) is Called or type(event) is Dealt:
                self._judged = True
        if not self._count.mine.certain:
            self._certain_since, self._judged = None, False
        elif self._certain_since is None:
            self._certain_since = event.at

    def _judge(self, evidence: int) -> None:
        self._judged = True
        self._caught_less_missed = max(-1, min(3, self._caught_less_missed + evidence))
        counts = self._caught_less_missed > 0
        self.tuning = self._tunings.against_counters if counts else self._tunings.against_readers
