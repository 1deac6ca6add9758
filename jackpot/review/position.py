"""One moment as a picture shows it: the public view, and the views of the seats that are open."""

import attrs

from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.model.seats import SEAT_TEAMS, Team
from jackpot.model.tells import Tell
from jackpot.views.view import Observation, PublicView, RevealedView, observe, spectate


@attrs.frozen
class Position:
    """Even a picture of the whole state is drawn from views: every seat's at once."""

    public: PublicView
    seats: dict[int, Observation]

    def of_team(self, team: Team) -> Observation | None:
        """A view that knows this team's sign, and who has signed it."""
        return next((view for view in self.seats.values() if view.team is team), None)

    def tells_of(self, seat: int) -> tuple[Tell, ...]:
        """What a seat has fired in this round, oldest first."""
        return tuple(fired.tell for fired in self.public.tell_log if fired.seat == seat)


def position_of(source: GameState | PublicView) -> Position:
    """All that a state or a view holds."""
    if isinstance(source, GameState):
        seats = range(source.rules.players)
        return Position(spectate(source), {seat: observe(source, seat) for seat in seats})
    if isinstance(source, Observation):
        return Position(source, {source.seat: source})
    if isinstance(source, RevealedView):
        seats = range(source.rules.players)
        return Position(source, {seat: _revealed(source, seat) for seat in seats})
    if isinstance(source, PublicView):
        return Position(source, {})
    raise InvalidValue(f"a picture needs a state or a view, not a {type(source).__name__}")


def _revealed(view: RevealedView, seat: int) -> Observation:
    """As much of a seat's view as a commentator has, which leaves out who has signed."""
    public = {field.name: getattr(view, field.name) for field in attrs.fields(PublicView)}
    return Observation(
        **public,
        seat=seat,
        team=SEAT_TEAMS[seat],
        hand=view.hands[seat],
        sign=view.signs[SEAT_TEAMS[seat]],
        sign_since=0,
        signed=(),
        named=view.call.target if view.call and view.call.seat == seat else None,
        may_set_sign=False,
    )
