"""A table's options, and who has which seat."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from typing import Any

import jackpot as jp

from .errors import Refused
from .names import as_seen, clean_name
from .settings import BOTS

# One for each seat, so there are enough whichever of them people have taken.
BOT_NAMES = ("Ada", "Bisi", "Chidi", "Dayo", "Emeka", "Funke", "Gambo", "Halima")
MAX_NOTICES = 16


@dataclass(frozen=True)
class Options:
    """What is chosen when a table opens: the bots' strength, and some of the rules."""

    bots: str
    players: int
    in_the_room: bool
    word: str
    sign_changes_per_round: int | None

    @classmethod
    def parse(cls, data: Any) -> Options:
        match data:
            case {"players": _, "in_the_room": _, "bots": str(bots)}:
                if (strength := bots.strip().lower()) not in BOTS:
                    known = ", ".join(BOTS)
                    raise Refused("bad_message", f"bots must be one of {known}, not {bots!r}")
                names = ("players", "in_the_room", "word", "sign_changes_per_round")
                rules = jp.Rules(**{name: data[name] for name in names if name in data})
                return cls(strength, **{name: getattr(rules, name) for name in names})
        raise Refused("bad_message", "A table needs the options players, in_the_room and bots.")

    @property
    def rules(self) -> jp.Rules:
        return jp.Rules(**{name: value for name, value in asdict(self).items() if name != "bots"})


@dataclass
class Person:
    """Whoever holds a token. Only its hash is kept, so a saved table gives away no seat."""

    name: str
    seat: int
    token_sha256: str = field(repr=False)


@dataclass
class Lobby:
    """The people who will play the next game. Bots have the seats that are left."""

    options: Options
    people: list[Person] = field(default_factory=list)
    notices: dict[str, str] = field(default_factory=dict)
    """By the hash of their token, what to tell those who lost a seat while they were away."""

    @property
    def seats(self) -> dict[int, Person]:
        return {person.seat: person for person in self.people}

    @property
    def names(self) -> list[str]:
        """Each seat's name. No two are alike."""
        seats, spare = self.seats, (name for name in BOT_NAMES if not self.called(name))
        return [seats[n].name if n in seats else next(spare) for n in range(self.options.players)]

    @property
    def tags(self) -> dict[str, str]:
        """The names as a record's tags, which keep them when the seats change."""
        return {f"seat {seat}": name for seat, name in enumerate(self.names)}

    def called(self, name: str) -> Person | None:
        return next((p for p in self.people if as_seen(p.name) == as_seen(name)), None)

    def holder_of(self, token_sha256: str) -> Person | None:
        return next((p for p in self.people if p.token_sha256 == token_sha256), None)

    def free_seat(self, team: jp.Team) -> int | None:
        free = (seat for seat in range(self.options.players) if seat not in self.seats)
        return next((seat for seat in free if jp.team_of(seat) is team), None)

    def join(self, token_sha256: str, name: str, team: jp.Team, absent: Collection[Person]) -> None:
        """Take a bot's seat, or change name or side. It never takes a person's seat.

        :param absent: Those whose seats could be freed or reclaimed.
        """
        name, me = clean_name(name), self.holder_of(token_sha256)
        if (namesake := self.called(name)) and namesake is not me:
            if namesake in absent and not me:
                question = "If that is you, press “That's me”. If not, pick another name."
                raise Refused("name_taken", f"{namesake.name} has a seat, and is away. {question}")
            raise Refused("name_taken", f"Someone here is already called {namesake.name}.")
        seat = me.seat if me and jp.team_of(me.seat) is team else self.free_seat(team)
        if seat is None:
            ways = [f" Free {p.name}'s seat first." for p in absent if jp.team_of(p.seat) is team]
            raise Refused("side_full", f"Team {team} is full.{ways[0] if ways else ''}")
        self.people = [*(p for p in self.people if p is not me), Person(name, seat, token_sha256)]
        self.notices.pop(token_sha256, None)

    def free(self, person: Person, by: Person | None) -> None:
        self._tell(person, f"{by.name if by else 'A visitor'} freed your seat")
        self.people.remove(person)

    def reclaim(self, person: Person, token_sha256: str) -> None:
        """Move a seat to another browser."""
        self._tell(person, f"Someone who said that they were {person.name} took your seat")
        person.token_sha256 = token_sha256
        self.notices.pop(token_sha256, None)

    def _tell(self, person: Person, what: str) -> None:
        self.notices[person.token_sha256] = f"{what} while you were away."
        self.notices = dict(list(self.notices.items())[-MAX_NOTICES:])
