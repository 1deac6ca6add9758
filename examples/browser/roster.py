"""A table's options, and who sits where."""

from __future__ import annotations

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field

import jackpot as jp

from .errors import Refused, malformed
from .settings import BOTS

MAX_NAME_LENGTH = 20
# One for each seat, so there are enough whichever of them people have taken.
BOT_NAMES = ("Ada", "Bisi", "Chidi", "Dayo", "Emeka", "Funke", "Gambo", "Halima")


@dataclass(frozen=True)
class Options:
    """What is chosen when a table opens."""

    players: int
    in_the_room: bool
    bots: str

    @classmethod
    def parse(cls, data: object) -> Options:
        match data:
            case {"players": players, "in_the_room": in_the_room, "bots": str(bots)}:
                strength = bots.strip().lower()
                if strength not in BOTS:
                    raise malformed(f"bots must be one of {', '.join(BOTS)}, not {bots!r}")
                rules = jp.Rules(players=players, in_the_room=in_the_room)
                return cls(rules.players, rules.in_the_room, strength)
        raise malformed("A table's options are players, in_the_room and bots.")

    @property
    def rules(self) -> jp.Rules:
        return jp.Rules(players=self.players, in_the_room=self.in_the_room)


@dataclass(eq=False)
class Person:
    """Whoever holds a token. Only its hash is kept, so a saved table gives away no seat."""

    name: str
    team: jp.Team
    token_sha256: str = field(repr=False)


@dataclass
class Roster:
    """The people at a table. Bots have the seats that are left."""

    options: Options
    people: list[Person] = field(default_factory=list)
    games: int = 0
    """How many games have been started."""

    @property
    def seats(self) -> tuple[Person | None, ...]:
        """Who has each seat, with ``None`` for a bot."""
        size = self.options.players // 2
        sides = ([p for p in self.people if p.team is team] for team in jp.Team)
        return jp.seating(*([*side, *[None] * (size - len(side))] for side in sides))

    @property
    def names(self) -> list[str]:
        """Each seat's name. No two are alike."""
        taken = {person.name.casefold() for person in self.people}
        spare = (name for name in BOT_NAMES if name.casefold() not in taken)
        return [person.name if person else next(spare) for person in self.seats]

    def holder_of(self, token: str) -> Person | None:
        digest = sha256(token)
        return next((p for p in self.people if p.token_sha256 == digest), None)

    def seat_of(self, person: Person | None) -> int | None:
        return self.seats.index(person) if person else None

    def add(self, name: str, team: jp.Team) -> tuple[Person, str]:
        """Seat a newcomer, and give the token that proves the seat is theirs."""
        token = secrets.token_urlsafe(24)
        person = Person("", team, sha256(token))
        self.place(person, name, team)
        return person, token

    def place(self, person: Person, name: str, team: jp.Team) -> None:
        """Put someone on a side under a name, or change nothing if that is refused."""
        name = clean_name(name)
        others = [other for other in self.people if other is not person]
        if any(other.name.casefold() == name.casefold() for other in others):
            raise Refused("name_taken", f"Someone here is already called {name}.")
        if sum(other.team is team for other in others) >= self.options.players // 2:
            raise Refused("side_full", f"Team {team} is full.")
        if person not in self.people or person.team is not team:
            self.people = [*others, person]  # Last in, so that nobody on that side has to move.
        person.name, person.team = name, team


def sha256(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def clean_name(name: str) -> str:
    """A name without stray spaces. It may look like markup, since the page shows it as text."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    visible = name.replace("\u200c", "").replace("\u200d", "")  # Some scripts and emoji join.
    if not visible.strip() or not visible.isprintable() or len(name) > MAX_NAME_LENGTH:
        rule = f"A name is 1 to {MAX_NAME_LENGTH} printable characters"
        raise Refused("bad_name", f"{rule}, not {name[:40]!r}.")
    return name
