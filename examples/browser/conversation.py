"""The way in from one browser: a hello, and then requests until it leaves."""

import asyncio
from collections.abc import Mapping

from aiohttp import WSMessage, WSMsgType, web

import jackpot as jp
from jackpot import codec

from .client import Client
from .errors import Refused, malformed, too_fast
from .hall import Hall
from .room import Room
from .throttle import Throttle


async def converse(
    hall: Hall, table_id: str, socket: web.WebSocketResponse, client: Client
) -> None:
    """Serve a websocket until it closes. Raises `Refused` if the client must go."""
    settings = hall.settings
    try:
        # The token comes in a message, since a URL would end up in logs and histories.
        async with asyncio.timeout(settings.patience):
            hello = await socket.receive()
    except TimeoutError:
        raise Refused("no_hello", "No hello came in time.") from None
    match _read(hello):
        case {"type": "hello", "token": str() | None as token}:
            room = hall.find(table_id)
            room.enter(client, token)
        case _:
            raise malformed('The first message must be {"type": "hello", "token": ...}.')
    watcher = Throttle(settings.message_rate, settings.clock)
    try:
        async for message in socket:
            if client.dismissed:
                break
            if not (room.messages if client.person else watcher).allows(client.person):
                raise too_fast()
            try:
                _obey(room, client, _read(message))
            except Refused as error:
                client.refuse(error.code, str(error))
            except jp.IllegalAction as error:
                client.refuse(error.reason, error.reason.message)
            except (jp.InvalidValue, jp.DecodeError) as error:
                client.refuse("malformed", str(error))
    finally:
        room.leave(client)


def _obey(room: Room, client: Client, request: Mapping[str, object]) -> None:
    match request:
        case {"type": "join", "name": str(name), "team": str(team)}:
            room.join(client, name, jp.Team(team))
        case {"type": "start"}:
            room.start(client)
        case {"type": "act", "action": dict(action), "seen": int(seen)}:
            room.act(client, action, seen)
        case _:
            raise malformed("Expected join (name, team), start, or act (action, seen).")


def _read(message: WSMessage) -> Mapping[str, object]:
    if message.type is not WSMsgType.TEXT:
        raise malformed("A message must be a JSON object, sent as text.")
    try:
        return codec.loads(message.data, dict)
    except jp.DecodeError as error:
        raise malformed(str(error)) from error
