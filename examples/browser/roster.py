"""A table's options, and who sits where."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Any

import jackpot as jp

from .errors import Refused, malformed
from .names import MAX_NAME_LENGTH as MAX_NAME_LENGTH
from .names import as_seen
from .names import clean_name as clean_name
from .settings import BOTS

# One for each seat, so there are enough whichever of them people have taken.
BOT_NAMES = ("Ada", "Bisi", "Chidi", "Dayo", "Emeka", "Funke", "Gambo", "Halima")


@dataclass(frozen=True)
class Options:
    """What is chosen when a table opens."""

    players: int
    in_the_room: bool
    bots: str
    word: str = jp.Rules().word
    sign_changes_per_round: int | None = None

    @classmethod
    def parse(cls, data: Any) -> Options:
        match data:
            case {"players": players, "in_the_room": in_the_room, "bots": str(bots)}:
                strength = bots.strip().lower()
                if strength not in BOTS:
                    raise malformed(f"bots must be one of {', '.join(BOTS)}, not {bots!r}")
                rules = jp.Rules(
                    players=players,
                    in_the_room=in_the_room,
                    word=data.get("word", cls.word),
                    sign_changes_per_round=data.get("sign_changes_per_round"),
                )
                return cls(
                    players=rules.players,
                    in_the_room=rules.in_the_room,
                    bots=strength,
                    word=rules.word,
                    sign_changes_per_round=rules.sign_changes_per_round,
                )
        raise malformed("A table needs the options players, in_the_room and bots.")

    @property
    def rules(self) -> jp.Rules:
        return jp.Rules(
            players=self.players,
            in_the_room=self.in_the_room,
            word=self.word,
            sign_changes_per_round=self.sign_changes_per_round,
        )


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
    reseated: bool = False
    """Whether the seats have changed since the last game, so that the table is a lobby again."""

    @property
    def seats(self) -> tuple[Person | None, ...]:
        """Who has each seat, with ``None`` for a bot."""
        size = self.options.players // 2
        sides = ([p for p in self.people if p.team is team] for team in jp.Team)
        return jp.seating(*([*side, *[None] * (size - len(side))] for side in sides))

    @property
    def names(self) -> list[str]:
        """Each seat's name. No two are alike."""
        spare = (name for name in BOT_NAMES if not self.called(name))
        return [person.name if person else next(spare) for person in self.seats]

    @property
    def tags(self) -> dict[str, str]:
        """The names as a record's tags, which keep them when the seats change."""
        return {f"seat {seat}": name for seat, name in enumerate(self.names)}

    def called(self, name: str) -> Person | None:
        return next((p for p in self.people if as_seen(p.name) == as_seen(name)), None)

    def holder_of(self, token: str) -> Person | None:
        digest = sha256(token)
        return next((p for p in self.people if p.token_sha256 == digest), None)

    def seat_of(self, person: Person | None) -> int | None:
        return self.seats.index(person) if person else None

    def add(
        self, name: str, team: jp.Team, *, token: str | None = None, returning: Person | None = None
    ) -> tuple[Person, str]:
        """Seat someone, and give the token that proves the seat is theirs.

        :param token: The one that their browser has made, if it has.
        :param returning: Who they were in another browser, whose token then stops working.
        """
        token = token or secrets.token_urlsafe(24)
        person = returning or Person("", team, "")
        self.place(person, name, team)
        person.token_sha256 = sha256(token)
        return person, token

    def place(self, person: Person, name: str, team: jp.Team) -> None:
        """Put someone on a side under a name, or change nothing if that is refused."""
        name = clean_name(name)
        others = [other for other in self.people if other is not person]
        if name != person.name and self.called(name) in others:
            raise Refused("name_taken", f"Someone here is already called {name}.")
        if sum(other.team is team for other in others) >= self.options.players // 2:
            raise Refused("side_full", f"Team {team} is full.")
        before = self.seats, self.names
        if person not in self.people or person.team is not team:
            self.people = [*others, person]  # Last in, so that nobody on that side has to move.
        person.name, person.team = name, team
        if self.games and before != (self.seats, self.names):
            self.reseated = True

    def remove(self, person: Person) -> None:
        self.people.remove(person)
        self.reseated = self.games > 0


def sha256(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
