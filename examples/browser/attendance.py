"""Which browsers are at a table, and how long everyone else has been away."""

from math import inf

from .client import Client
from .errors import Refused
from .roster import Person
from .settings import Settings


class Attendance:
    """A table's clients, oldest first."""

    def __init__(self, settings: Settings) -> None:
        self.clients: list[Client] = []
        self._settings = settings
        self._opened_at = settings.clock()
        self._left_at: dict[Person, float] = {}

    def windows_of(self, person: Person | None) -> list[Client]:
        """The clients that have a person's seat, or with ``None`` those that have no seat."""
        return [client for client in self.clients if client.person is person]

    def admit(self, client: Client, person: Person | None, *, may_sit: bool) -> None:
        """Let a client in, and send away whichever older ones it leaves no room for.

        :param may_sit: Whether a newcomer could get a seat now, and so comes before any watcher.
        """
        if person is not None:
            most = self._settings.max_windows if client.shared_token else 1
            why = Refused("replaced", "Your seat was opened in another window.")
        else:
            most = self._settings.max_watchers
            why = Refused("crowded", "Too many people are watching this table.")
        others = self.windows_of(person)
        if person is None and len(others) >= most and not may_sit:
            raise why
        for old in others[: max(0, len(others) + 1 - most)]:
            self.clients.remove(old)
            old.dismiss(why)
        client.person = person
        self.clients.append(client)

    def remove(self, client: Client, silent_for: float) -> None:
        self.clients.remove(client)
        if client.person is not None:
            last_heard = self._settings.clock() - silent_for
            self._left_at[client.person] = max(last_heard, self._left_at.get(client.person, -inf))

    def seat(self, client: Client, person: Person) -> None:
        """Give a seat to a client, and to its browser's other tabs."""
        for other in self.windows_of(None):
            same_browser = client.shared_token and other.shared_token == client.shared_token
            if other is client or same_browser:
                other.person = person

    def unseat(self, person: Person) -> None:
        self._left_at.pop(person, None)
        for client in self.windows_of(person):
            client.person, client.name = None, person.name

    def kept_until(self, person: Person) -> float:
        """When a person's seat stops being kept for them. While they are here, that is never."""
        if self.windows_of(person):
            return inf
        return self._left_at.get(person, self._opened_at) + self._settings.grace
