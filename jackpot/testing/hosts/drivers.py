"""Making a game's calls on a user's host, and keeping them as Python to paste."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from typing import Any, Protocol

from jackpot import codec
from jackpot.engine.state import GameState
from jackpot.hosting.room import Room
from jackpot.model.pace import Pace
from jackpot.testing.hosts.openings import Opening
from jackpot.testing.hosts.reference import Ruling


class TableHost(Protocol):
    """A server with one table, as `check_host` drives it."""

    @property
    def state(self) -> GameState: ...
    def send(self, seat: int, action: dict[str, Any], seen: int, now: float, /) -> object: ...
    def advance(self, now: float, /) -> object: ...
    def received(self, seat: int | None, /) -> object: ...


class RoomHost(Protocol):
    """A server with one room, as `check_room_host` drives it."""

    @property
    def room(self) -> Room: ...
    def send(self, seat: int | None, text: str, now: float, /) -> object: ...
    def advance(self, now: float, /) -> object: ...
    def received(self, seat: int | None, /) -> object: ...


class Driver:
    """Plays one game on a `TableHost`.

    :param start: The host's clock when the game opens.
    """

    state_code = "host.state"
    _host: Any

    def __init__(self, factory: Callable[..., object], pace: Pace, start: float) -> None:
        self._factory, self._pace, self._start, self._now = factory, pace, start, start
        self.code: list[str] = []
        """All that has been done, as Python that leaves the host in ``host``."""

    def open(self, opening: Opening) -> None:
        self.code += [*opening.code(), f"host = factory(state, {self._start})"]
        self._host = self._factory(opening.state(), self._start)

    @property
    def state(self) -> object:
        return self._host.state

    def received(self, client: int | None) -> object:
        return copy(self._host.received(client))

    def play(self, ruling: Ruling) -> None:
        """Make one call. The host may raise only where the ruling is a refusal."""
        seat, self._now = ruling.incoming.seat, self._start + ruling.incoming.at
        try:
            if seat is None:
                self._call("advance")
            else:
                self._call("send", seat, *self._message(ruling))
        except Exception:
            if not ruling.refused:
                raise
            self.code[-1:] = [f"try: {self.code[-1]}", "except Exception: pass"]
        if ruling.refused:
            self.code[-1] += f"  # Refused: {ruling.refused}"

    def _message(self, ruling: Ruling) -> tuple[object, ...]:
        return codec.to_data(ruling.incoming.action), ruling.seen.events

    def _call(self, method: str, *arguments: object) -> None:
        arguments = (*arguments, self._now)
        self.code.append(f"host.{method}({', '.join(map(repr, arguments))})")
        getattr(self._host, method)(*arguments)


class RoomDriver(Driver):
    """Plays one game on a `RoomHost`, as clients that keep to a room's protocol."""

    state_code = "host.room.table.state"

    def open(self, opening: Opening) -> None:
        seats = range(opening.rules.players)
        self.code += [
            *opening.code(),
            f"room = jp.Room(state=state, people={seats}, grace=None, pace=jp.{self._pace})",
            f"host = factory(room, {self._start})",
        ]
        room = Room(state=opening.state(), people=seats, grace=None, pace=self._pace)
        self._host = self._factory(room, self._start)
        self._keys = Counter[int | None]()  # By seat, or a key would count the others' messages.
        for client in (*seats, None):
            self._say_hello(client)

    @property
    def state(self) -> object:
        return self._host.room.table.state

    def received(self, client: int | None) -> object:
        self._say_hello(client)  # A host need not push, and what it tells a newcomer counts too.
        return super().received(client)

    def _say_hello(self, client: int | None) -> None:
        self._call("send", client, '{"cursor":null}')

    def _message(self, ruling: Ruling) -> tuple[object, ...]:
        seat, action = ruling.incoming.seat, ruling.incoming.action
        self._keys[seat] += 1
        content = {"request": "concede"} if action is None else {"action": action}
        return (
            codec.dumps({"cursor": str(ruling.seen), "key": f"k{self._keys[seat]}", **content}),
        )
