"""How ready the other side is to suspect a tell before any call."""

from jackpot import Called, Dealt, Event, Fired, Observation, Suspected, partners
from jackpot.bots.teamwork.opposition import Opposition

_SUSPECT_COMES_WITHIN = 2.5


class Suspicion:
    """Notes which of this team's tells drew a suspect."""

    def __init__(self, view: Observation, opposition: Opposition) -> None:
        self._ours = {view.seat, *partners(view.seat, view.rules.players)}
        self._opposition, self._rules = opposition, view.rules
        self._open: dict[int, float] = {}  # The tells that may yet draw a suspect, by seat.
        self._share = 1.0  # Of recent tells, the share that drew one.
        self._spare = 0  # The suspects that they have, besides one for the beat.

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        if self._open:
            self._expire(event.at)
        if type(event) is Fired:
            if event.seat in self._ours and self._spare > 0:
                self._open.setdefault(event.seat, event.at)
        elif type(event) is Suspected:
            if event.target in self._ours:
                self._spare -= not event.caught
                if self._open.pop(event.target, None) is not None:
                    self._share += (1 - self._share) * self._opposition.tuning.learning
        elif type(event) is Called:
            self._open = {}
        elif type(event) is Dealt:
            self._open, self._spare = {}, self._rules.suspects_per_round * len(self._ours) - 1
            self._share += (1 - self._share) * self._opposition.tuning.fresh_doubt

    def is_high(self, now: float) -> bool:
        """Whether a tell now would probably be suspected."""
        self._expire(now)  # The next event cannot be earlier, so it would find the same.
        return self._spare > 0 and self._share > self._opposition.tuning.wary_from

    def is_pending(self) -> bool:
        """Whether a tell has just been fired, and may yet draw a suspect."""
        return bool(self._open)

    def _expire(self, now: float) -> None:
        for seat in [s for s, at in self._open.items() if now - at > _SUSPECT_COMES_WITHIN]:
            del self._open[seat]
            self._share *= 1 - self._opposition.tuning.learning
