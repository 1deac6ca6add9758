"""The way out to one browser."""

import asyncio
import contextlib
import json
from collections.abc import Mapping

from aiohttp import web

from .errors import Refused
from .roster import Person


class Client:
    """A websocket with a queue of its own, so that a slow or dead browser holds up nobody."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, max_backlog: int
    ) -> None:
        self.person: Person | None = None
        """Whose token it gave, or ``None`` for a watcher."""
        self.cursor = 0
        """How much of the news it has been sent."""
        self.dismissed = False
        self._socket = socket
        self._transport = transport
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue(max_backlog)

    def send(self, frame: Mapping[str, object]) -> None:
        """Queue a frame. This never waits."""
        self._put(json.dumps(frame, separators=(",", ":")))

    def refuse(self, code: str, message: str) -> None:
        self.send({"type": "error", "code": code, "message": message})

    def dismiss(self, why: Refused) -> None:
        """Say why, and then close."""
        self.send({"type": "bye", "code": why.code, "message": str(why)})
        self._put(None)
        self.dismissed = True

    async def deliver(self) -> None:
        """Send what is queued, until the client is dismissed or gone."""
        with contextlib.suppress(ConnectionError):
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_str(text)
            await self._socket.close()

    def _put(self, item: str | None) -> None:
        try:
            self._outbox.put_nowait(item)
        except asyncio.QueueFull:
            self._transport.abort()  # If it is alive, it will connect again and catch up.
