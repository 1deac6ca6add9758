"""One browser's websocket: a hello, and then messages until it leaves."""

import asyncio
import hashlib
import json
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, WSMessage, WSMsgType, web
from sqlalchemy.exc import SQLAlchemyError

import jackpot as jp
from jackpot import codec

from .errors import Refused
from .hall import CANNOT_SAVE, Hall, Visitor
from .names import clean_name

CLOSE_CODES = {
    "replaced": WSCloseCode.OK,
    "damaged": WSCloseCode.INTERNAL_ERROR,
    "restarting": WSCloseCode.SERVICE_RESTART,
    "cannot_save": WSCloseCode.TRY_AGAIN_LATER,
}
"""By goodbye. The others are the client's own doing, and so a policy violation."""


class Line:
    """A websocket with a queue of its own, so that a slow or dead browser holds up nobody."""

    def __init__(
        self, hall: Hall, socket: web.WebSocketResponse, transport: asyncio.Transport
    ) -> None:
        self._hall, self._socket, self._transport = hall, socket, transport
        self._outbox: asyncio.Queue[str | Refused] = asyncio.Queue(hall.settings.max_backlog)
        self._dismissed = False

    async def serve(self, table: str) -> None:
        delivery = asyncio.create_task(self._deliver())
        try:
            try:
                await self._listen(table)
            except Refused as why:
                self._send(why)
            except SQLAlchemyError:
                self._send(CANNOT_SAVE)
            if self._dismissed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(delivery, self._hall.settings.patience)
        finally:
            delivery.cancel()

    async def _listen(self, table: str) -> None:
        hall = self._hall
        try:
            # The token comes in a message, since a URL would end up in logs and histories.
            async with asyncio.timeout(hall.settings.patience):
                hello = _read(await self._socket.receive())
        except TimeoutError:
            raise Refused("no_hello", "No hello came in time.") from None
        hall.enter(visitor := self._greet(table, hello))
        try:
            hall.hear(visitor, {"cursor": hello.get("cursor")})
            async for message in self._socket:
                if self._dismissed or message.type is WSMsgType.ERROR:
                    break
                hall.hear(visitor, _read(message))
        finally:
            with suppress(Refused, SQLAlchemyError):
                hall.leave(visitor)

    def _greet(self, table: str, hello: dict[str, Any]) -> Visitor:
        if not (isinstance(token := hello.get("token"), str) and token):
            raise Refused("bad_message", "The first message must have a token, as text.")
        name = None
        with suppress(Refused):  # It is told why if it joins under that name.
            name = clean_name(hello["name"]) if isinstance(hello.get("name"), str) else None
        digest = hashlib.sha256(token.encode(errors="replace")).hexdigest()
        return Visitor(table, None, self._send, token_sha256=digest, name=name, dismiss=self._send)

    def _send(self, message: str | Refused) -> None:
        """Queue a message, or a goodbye. This never waits."""
        self._dismissed |= isinstance(message, Refused)
        try:
            self._outbox.put_nowait(message)
        except asyncio.QueueFull:
            self._transport.abort()  # If it is alive, it will connect again and catch up.

    async def _deliver(self) -> None:
        with suppress(ConnectionError):
            while isinstance(message := await self._outbox.get(), str):
                await self._socket.send_str(message)
            await self._socket.send_str(json.dumps({"bye": message.data}))
            code = CLOSE_CODES.get(message.code, WSCloseCode.POLICY_VIOLATION)
            await self._socket.close(code=code)


def _read(message: WSMessage) -> dict[str, Any]:
    """A message's object. Anything else becomes one that the lobby will refuse."""
    with suppress(jp.DecodeError):
        if message.type is WSMsgType.TEXT:
            return codec.loads(message.data, dict)
    return {"type": None}
