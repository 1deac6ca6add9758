"""Finding the calls that a team could have won with, and did not make."""

from collections.abc import Iterable, Sequence

import attrs

from jackpot.engine.passing import four_in
from jackpot.model.events import Called, Event
from jackpot.model.phases import PLAYING
from jackpot.model.seats import SEAT_TEAMS, Team
from jackpot.review.moments import Moment
from jackpot.review.results import Highlight, HighlightKind
from jackpot.views.choices import signed_in_time
from jackpot.views.view import Observation


@attrs.frozen
class _Chance:
    """A four under a good sign: the moment that it began, and when the sign runs out."""

    began: Highlight
    until: float


class MissedCalls:
    """Follows some seats through their own views, since only a hand's owner knows of its four."""

    def __init__(self) -> None:
        self._chances: dict[int, _Chance] = {}
        self._last_call: dict[Team, float] = {}

    def run_out_by(self, clock: float) -> list[Highlight]:
        """The chances that closed before this time, if nothing happened since the last moment."""
        closed = [seat for seat, chance in self._chances.items() if chance.until < clock]
        return [self._chances.pop(seat).began for seat in closed]

    def see(self, moment: Moment, news: Sequence[Event], views: Iterable[Observation]) -> None:
        """Take in the next moment."""
        self._last_call |= {event.team: event.at for event in news if type(event) is Called}
        earlier, self._chances = self._chances, {}
        for view in views:
            seat = view.seat
            until = next((s.until for s in signed_in_time(view) if s.seat == seat), None)
            if until is None or view.phase is not PLAYING or not four_in(view.hand):
                continue
            signed_at = max(fired.at for fired in view.tell_log if fired.seat == seat)
            called_at = self._last_call.get(SEAT_TEAMS[seat])
            if called_at is None or called_at < signed_at:
                began = earlier[seat].began if seat in earlier else _missed_at(moment, seat)
                self._chances[seat] = _Chance(began, until)


def _missed_at(moment: Moment, seat: int) -> Highlight:
    return Highlight(
        kind=HighlightKind.MISSED_CALL,
        round=moment.state.deals,
        at=moment.state.clock,
        seat=seat,
        by=None,
        link=moment.link,
    )
