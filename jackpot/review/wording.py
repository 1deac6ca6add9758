"""The page's sentences.

They hold ``{3}`` for a seat and ``{A}`` for a team, and the page puts the names in as text. So no
name is ever read as anything else, and the page's size does not grow with their length.
"""

from jackpot.model.events import Event
from jackpot.model.seats import TABLE_SIZES, TEAMS, Team
from jackpot.views.narration import describe


def name(who: int | Team) -> str:
    """What stands for the name of a seat or a team."""
    return f"{{{who}}}"


_SEATS = [name(seat) for seat in range(max(TABLE_SIZES))]
_TEAMS = [name(team) for team in TEAMS]


def sentence(event: Event) -> str:
    return describe(event, _SEATS, teams=_TEAMS)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def seconds(length: float) -> str:
    """To a tenth, unless that would make a close thing look like a tie."""
    return f"{length:.3f} s" if 0 < length < 0.1 else f"{length:.1f} s"
