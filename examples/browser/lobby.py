"""Taking seats and freeing them, before a game and between games."""

import math
from collections.abc import Callable

import jackpot as jp

from .attendance import Attendance
from .client import Client
from .errors import Refused
from .names import clean_name
from .roster import Person, Roster


class Lobby:
    """A seat is kept while its person is here, and for a grace after, which covers a reload."""

    def __init__(self, roster: Roster, attendance: Attendance, clock: Callable[[], float]) -> None:
        self._roster = roster
        self._attendance = attendance
        self._clock = clock

    @property
    def claimable(self) -> list[Person]:
        """The people who have been away so long that anyone may clear or reclaim their seats."""
        now = self._clock()
        return [p for p in self._roster.people if self._attendance.kept_until(p) <= now]

    @property
    def has_room(self) -> bool:
        """Whether there is a seat that nobody is in just now."""
        return not all(p and self._attendance.windows_of(p) for p in self._roster.seats)

    @property
    def choosing(self) -> list[str | None]:
        """The name, if it gave one, of each browser that is here with no seat."""
        unseated = self._attendance.windows_of(None)
        return list({each.shared_token or id(each): each.name for each in unseated}.values())

    def next_change(self, now: float) -> float:
        """When another seat will become claimable."""
        times = map(self._attendance.kept_until, self._roster.people)
        return min((time for time in times if time > now), default=math.inf)

    def join(self, client: Client, name: str, team: jp.Team) -> None:
        """Seat a client. One that gives an absentee's name gets that seat back."""
        if client.person is not None:
            self._roster.place(client.person, name, team)
            return
        returning = self._roster.called(clean_name(name))
        if returning is not None and returning not in self.claimable:
            raise self._in_use("name_taken", returning)
        person, token = self._roster.add(name, team, token=client.shared_token, returning=returning)
        self._attendance.seat(client, person)
        client.send({"type": "token", "token": token})

    def absentee(self, name: str) -> Person:
        """The person of this name, if their seat may be cleared."""
        person = self._roster.called(name)
        if person is None:
            raise Refused("no_such_person", "Nobody of that name has a seat.")
        if person not in self.claimable:
            raise self._in_use("seat_in_use", person)
        return person

    def unseat(self, person: Person) -> None:
        self._roster.remove(person)
        self._attendance.unseat(person)

    def _in_use(self, code: str, person: Person) -> Refused:
        if self._attendance.windows_of(person):
            return Refused(code, f"Someone here is already called {person.name}.")
        return Refused(code, f"{person.name} has only just left. Try again in a few seconds.")
