"""The way out to one browser."""

import asyncio
import contextlib
import json
from collections.abc import Mapping

from aiohttp import WSCloseCode, web

from .errors import Refused
from .roster import Person

CLOSE_CODES = {
    "replaced": WSCloseCode.OK,
    "put_away": WSCloseCode.GOING_AWAY,
    "damaged": WSCloseCode.INTERNAL_ERROR,
    "restarting": WSCloseCode.SERVICE_RESTART,
    "crowded": WSCloseCode.TRY_AGAIN_LATER,
    "full": WSCloseCode.TRY_AGAIN_LATER,
}
"""By goodbye. The others are the client's own doing, and so a policy violation."""


class Client:
    """A websocket with a queue of its own, so that a slow or dead browser holds up nobody."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, max_backlog: int
    ) -> None:
        self.person: Person | None = None
        """Whose token it gave, or ``None`` for a watcher."""
        self.cursor = 0
        """How much of the news it has been sent."""
        self.shared_token: str | None = None
        """The token that its browser made for all its tabs, which then sit and leave together."""
        self.name: str | None = None
        """What to call it while it has no seat."""
        self.reading = False
        """Whether it has the help open."""
        self.dismissed = False
        self._close_code = WSCloseCode.OK
        self._socket = socket
        self._transport = transport
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue(max_backlog)

    def send(self, frame: Mapping[str, object]) -> None:
        """Queue a frame. This never waits."""
        self._put(json.dumps(frame, separators=(",", ":")))

    def refuse(self, code: str, message: str, **about: object) -> None:
        self.send({"type": "error", "code": code, "message": message, **about})

    def dismiss(self, why: Refused) -> None:
        """Say why, and then close."""
        self.send({"type": "bye", "code": why.code, "message": str(why)})
        self._close_code = CLOSE_CODES.get(why.code, WSCloseCode.POLICY_VIOLATION)
        self._put(None)
        self.dismissed = True

    async def deliver(self) -> None:
        """Send what is queued, until the client is dismissed or gone."""
        with contextlib.suppress(ConnectionError):
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_str(text)
            await self._socket.close(code=self._close_code)

    def _put(self, item: str | None) -> None:
        try:
            self._outbox.put_nowait(item)
        except asyncio.QueueFull:
            self._transport.abort()  # If it is alive, it will connect again and catch up.
