"""The tables, and the browsers at them.

A message with a ``type`` is for the lobby. Any other is for the table's `jackpot.Room`, which is
saved before anyone is told. The lobby says who will play the next game, and the room who is playing
this one, so someone who is in the first alone watches meanwhile.
"""

import json
import logging
import math
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any

from cachetools import TTLCache
from sqlalchemy.exc import SQLAlchemyError

import jackpot as jp
from examples.room_host import Client

from . import telling
from .errors import Refused
from .lobby import Lobby, Options, Person
from .names import as_seen
from .settings import Settings
from .store import Store
from .telling import in_play, is_in_game
from .throttle import Throttle

log = logging.getLogger(__name__)

CANNOT_SAVE = Refused("cannot_save", "The server cannot save just now.")


@dataclass(eq=False, kw_only=True)
class Visitor(Client):
    """One tab. A browser's tabs have the same token, and so sit and leave together."""

    token_sha256: str
    name: str | None
    """What to call it while it has no seat."""
    dismiss: Callable[[Refused], None]
    reading: bool = False
    """Whether it has the help open."""
    shown: object = None
    """The lobby as it was last sent."""
    arrival: int = field(default_factory=count().__next__)


class Hall(Store):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._summary = lru_cache(64)(lambda name, _: telling.summary(self.cache[name][1]))
        self._stalled: dict[str, float] = {}  # Since when each room has failed to be saved.
        self._heard: TTLCache[object, bool] = TTLCache(math.inf, settings.grace, self.clock)
        self._started_at = self.clock()
        self._tables = Throttle(settings.table_rate, self.clock)
        self._messages = Throttle(settings.message_rate, self.clock)
        self._signs = Throttle(settings.sign_rate, self.clock)

    def create(self, options: Options) -> str:
        """Open a table. Its name cannot be guessed, so the link is the invitation."""
        if not self._tables.allows(None):
            raise Refused("busy", "Too many tables are being opened. Try again in a minute.")
        self.save_lobby(name := secrets.token_hex(8), Lobby(options))
        return name

    def visitors(self, name: str) -> list[Visitor]:
        """Those at a table, oldest first."""
        here = (each for each in self.clients.get(name, ()) if isinstance(each, Visitor))
        return sorted(here, key=lambda each: each.arrival)

    def enter(self, visitor: Visitor) -> None:
        """Let a tab in, and send away the oldest that it leaves no room for."""
        holder_of, settings = self.lobby(visitor.room).holder_of, self.settings
        if person := holder_of(visitor.token_sha256):
            most, why = settings.max_windows, "Your seat was opened in another window."
        else:
            most, why = settings.max_watchers, "Too many people are watching this table."
        alike = [v for v in self.visitors(visitor.room) if holder_of(v.token_sha256) is person]
        for old in alike[: max(0, len(alike) + 1 - most)]:
            self.disconnect(old)
            old.dismiss(Refused("replaced", why))
        self.clients.setdefault(visitor.room, set()).add(visitor)

    def leave(self, visitor: Visitor) -> None:
        self.disconnect(visitor)
        self._wait_if_needed(visitor.room)
        self.push(visitor.room)

    def hear(self, visitor: Visitor, message: Mapping[str, Any]) -> None:
        """Do what a message asks and answer it, by its key. Raises `Refused` if the tab must go."""
        sender = visitor.room, visitor.token_sha256
        if not self._messages.allows(sender):
            raise Refused("too_fast", "That was too many messages at once.")
        self._heard[sender] = True
        lobby, reply, refused = self.lobby(visitor.room), None, None
        try:
            if "type" in message:
                self._obey(visitor, lobby, message)
            else:
                reply = self._play(visitor, lobby, message)
                refused = reply and reply.refused and jp.codec.to_data(reply.refused)
        except Refused as why:
            refused = why.data
        except SQLAlchemyError:
            refused = CANNOT_SAVE.data
        key = message["key"] if isinstance(message.get("key"), str) else None
        self.push(visitor.room, (visitor, reply, {"key": key, "refused": refused}))

    def push(
        self, name: str, answer: tuple[Visitor, jp.Reply | None, Mapping[str, object]] | None = None
    ) -> None:
        """Send each tab only what is new to it. More would show when the bots are thinking."""
        lobby, room, visitors = self.lobby(name), self.room(name), self.visitors(name)
        tokens = {visitor.token_sha256: visitor.name for visitor in visitors}
        public = telling.lobby(lobby, room, here=tokens, absent=self._absent(name, lobby))
        public["idle_pass"] = (room.table.pace if room else self.settings.pace).idle_pass
        public["summary"] = self._summary(name, room.game) if room and not in_play(room) else None
        for visitor in visitors:
            reply, message = None, {}
            if answer and answer[0] is visitor:
                reply, message = answer[1], dict(answer[2])
            person = _seat(visitor, lobby, room)
            if room:
                visitor.stamp = self.cache[name][0]
                if reply := room.update(visitor.seat, visitor.cursor, self.clock()) or reply:
                    visitor.cursor, message = reply.cursor, telling.reply(reply, room) | message
            own = {"you": person and person.seat, "notice": lobby.notices.get(visitor.token_sha256)}
            if (shown := public | own) != visitor.shown:
                message["lobby"] = visitor.shown = shown
            if message:
                visitor.send(json.dumps(message | {"saved": name not in self._stalled}))

    def wake(self, name: str, stamp: str) -> None:
        if name in self._stalled:  # It must first be stopped, where it stood.
            with self.locked(name) as room:
                room.advance(self.clock())
        else:
            super().wake(name, stamp)

    @contextmanager
    def locked(self, name: str) -> Iterator[jp.Room]:
        """While a room cannot be saved its game waits, and it goes on from where it stood."""
        try:
            if name in self._stalled:
                with super().locked(name) as room:
                    room.pause(self._stalled[name])
                del self._stalled[name]
            with super().locked(name) as room:
                yield room
        except SQLAlchemyError as error:
            if name not in self._stalled:
                log.error("Table %s cannot be saved, so it waits: %s", name, error.__cause__)
                self._stalled[name] = self.clock()
                for visitor in self.visitors(name):
                    visitor.send(json.dumps({"saved": False}))
            raise

    def _play(self, visitor: Visitor, lobby: Lobby, message: Mapping[str, Any]) -> jp.Reply | None:
        name, room = visitor.room, self.room(visitor.room)
        if room is None:
            if "action" in message or "request" in message:
                raise Refused("not_started", "The game has not started.")
            return None
        person, action = _seat(visitor, lobby, room), message.get("action")
        signing = isinstance(action, dict) and action.get("type") == "set_sign"
        if signing and not self._signs.allows((name, visitor.seat), cost=0):
            raise Refused("too_many_signs", "Wait a few seconds before changing the sign again.")
        self._wait_if_needed(name)
        with self.locked(name) as room:
            if message.get("request") == "rematch" and person and not in_play(room):
                room.set_people(list(lobby.seats), self.clock())
                room.update_tags(lobby.tags)
                visitor.seat = person.seat
            reply = room.receive(visitor.seat, message, self.clock())
        if signing and not reply.refused:
            self._signs.allows((name, visitor.seat))
        visitor.cursor = reply.cursor
        return reply

    def _wait_if_needed(self, name: str) -> None:
        """A game waits once its last player has left, and while its only one reads the help."""
        if in_play(room := self.room(name)):
            seated = [visitor for visitor in self.visitors(name) if visitor.seat is not None]
            waits = not seated or (len(room.people) == 1 and any(each.reading for each in seated))
            if waits != room.table.paused or name in self._stalled:
                with self.locked(name) as room:
                    (room.pause if waits else room.unpause)(self.clock())

    def _obey(self, visitor: Visitor, lobby: Lobby, message: Mapping[str, Any]) -> None:
        name, token = visitor.room, visitor.token_sha256
        room, me, absent = self.room(name), lobby.holder_of(token), self._absent(name, lobby)
        game = room if in_play(room) else None
        match message:
            case {"type": "help", "open": bool(is_open)}:
                visitor.reading = is_open
                self._wait_if_needed(name)
                return
            case {"type": "start"}:
                _seated(me)
                if room:
                    raise Refused("started", "The game has already started.")
                self._start(name, lobby)
                return
            case {"type": "let_in", "name": str(who)}:
                self._let_in(name, _named(lobby, who), by=_seated(me), game=game)
                return
            case {"type": "join", "name": str(who), "team": "A" | "B" as team}:
                _movable(me, game)
                if game and as_seen(who) in map(as_seen, telling.names_in(game)):
                    raise Refused("name_taken", "A player in this game already has that name.")
                lobby.join(token, who, jp.Team(team), [] if game else absent)
            case {"type": "leave"}:
                _movable(me, game)
                lobby.people.remove(_seated(me))
                visitor.name = _seated(me).name
            case {"type": "free" | "reclaim" as kind, "name": str(who)}:
                _movable(person := _named(lobby, who), game)
                if person not in absent or (kind == "reclaim" and me):
                    raise Refused("seat_in_use", f"{person.name}'s seat is not to be had just now.")
                lobby.free(person, by=me) if kind == "free" else lobby.reclaim(person, token)
            case _:
                raise Refused("bad_message", "The lobby knows no such message.")
        self.save_lobby(name, lobby)

    def _start(self, name: str, lobby: Lobby) -> None:
        settings = self.settings
        room = jp.Room(
            state=settings.new_game(lobby.options.rules),
            people=list(lobby.seats),
            bots=self.bots_for(name),
            pace=settings.pace,
            grace=settings.grace,
            tags=lobby.tags,
        )
        room.receive(lobby.people[0].seat, {"cursor": None}, self.clock())  # A hello deals.
        self.open(name, room)

    def _let_in(self, name: str, person: Person, *, by: Person, game: jp.Room | None) -> None:
        if not game or is_in_game(person, game):
            raise Refused("not_waiting", f"{person.name} is not waiting for a seat.")
        if by.seat not in telling.may_let_in(person, game):
            raise Refused("not_yours", f"Only that side's players can let {person.name} in.")
        with self.locked(name) as room:
            room.update_tags({f"seat {person.seat}": person.name})
            room.set_people(room.people | {person.seat}, self.clock())

    def _absent(self, name: str, lobby: Lobby) -> list[Person]:
        """Those who have been silent for so long that anyone may free or reclaim their seats."""
        if self.clock() < self._started_at + self.settings.grace:
            return []
        return [person for person in lobby.people if (name, person.token_sha256) not in self._heard]


def _seat(visitor: Visitor, lobby: Lobby, room: jp.Room | None) -> Person | None:
    """Give a tab the seat that it has in the game, if any, and say who it is."""
    person = lobby.holder_of(visitor.token_sha256)
    seat = person.seat if person and room and is_in_game(person, room) else None
    if seat != visitor.seat:
        visitor.seat, visitor.cursor = seat, None
    return person


def _seated(person: Person | None) -> Person:
    if person is None:
        raise Refused("no_seat", jp.Reason.NO_SEAT.message)
    return person


def _named(lobby: Lobby, name: str) -> Person:
    if (person := lobby.called(name)) is None:
        raise Refused("no_such_person", "Nobody of that name has a seat.")
    return person


def _movable(person: Person | None, game: jp.Room | None) -> None:
    if person and game and is_in_game(person, game):
        raise Refused("started", "The players' seats are settled until this game is over.")
