"""The page's sentences.

They hold ``{3}`` for a seat and ``{A}`` for a team, and the page puts the names in as text. So no
name is ever read as anything else, and the page's size does not grow with their length.
"""

from jackpot.messages import Message, Translations
from jackpot.model.events import Event
from jackpot.model.seats import TABLE_SIZES, TEAMS, Team
from jackpot.views.narration import describe


def name(who: int | Team) -> str:
    """What stands for the name of a seat or a team."""
    return f"{{{who}}}"


_SEATS = [name(seat) for seat in range(max(TABLE_SIZES))]
_TEAMS = [name(team) for team in TEAMS]


def sentence(event: Event, translations: Translations | None) -> str:
    return describe(event, _SEATS, teams=_TEAMS, translations=translations)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def seconds(length: float) -> Message:
    """To a tenth, unless that would make a close thing look like a tie."""
    return Message("{number} s", number=f"{length:.{3 if 0 < length < 0.1 else 1}f}")
