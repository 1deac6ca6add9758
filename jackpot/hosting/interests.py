"""Which news is worth a wake, for a bot whose class declares ``wake_on``.

A declaration changes only what an answer of ``None`` means. The bot keeps its place on the agenda,
so it reacts exactly as quickly as it would have, but it is not asked while it has nothing to hear.
"""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from jackpot.errors import InvalidValue
from jackpot.model import events
from jackpot.model.events import Event
from jackpot.model.seats import SEAT_TEAMS
from jackpot.model.values import show

# The field that says whom an event is about. Each is public, so a wake gives no secret away.
SUBJECTS: dict[type, str] = {
    events.Passed: "to",
    events.Fired: "seat",
    events.Suspected: "target",
    events.CallCancelled: "target",
    events.SignChanged: "team",
    events.Called: "team",
}


def declared_by(bot: object) -> Any:
    """A bot's ``wake_on``, or ``None``. It is never inherited: a subclass may need other news."""
    return getattr(bot, "wake_on", None) if "wake_on" in vars(type(bot)) else None


class Interests:
    """A checked ``wake_on``, for one seat."""

    def __init__(self, wake_on: object, seat: int) -> None:
        if not isinstance(wake_on, Mapping):
            example = '{jackpot.Passed: "me"}'
            raise InvalidValue(f"wake_on must be a dict, such as {example}, not {show(wake_on)}")
        self._wanted = {kind: _subjects(kind, whom, seat) for kind, whom in wake_on.items()}

    def any_in(self, news: Iterable[Event]) -> bool:
        for event in news:
            if (kind := type(event)) in self._wanted:
                subjects = self._wanted[kind]
                if subjects is None or getattr(event, SUBJECTS[kind]) in subjects:
                    return True
        return False


def _subjects(kind: type, whom: object, seat: int) -> frozenset[object] | None:
    """The seats or teams that an event must be about, or ``None`` for any."""
    if kind not in get_args(Event):
        raise InvalidValue(f"wake_on must have classes of event as its keys, not {show(kind)}")
    team, choices = SEAT_TEAMS[seat], dict[str, frozenset[object] | None](anyone=None)
    if SUBJECTS.get(kind) == "team":
        choices |= {"us": frozenset([team]), "them": frozenset([team.other])}
    elif kind in SUBJECTS:
        for name, side in (("us", team), ("them", team.other)):
            choices[name] = frozenset(s for s, its in enumerate(SEAT_TEAMS) if its is side)
        choices["me"] = frozenset([seat])
    if not isinstance(whom, str) or (name := whom.strip().lower()) not in choices:
        allowed = " or ".join(map(repr, choices))
        raise InvalidValue(f"wake_on can give {kind.__name__} {allowed}, not {show(whom)}")
    return choices[name]
