"""The way in from one browser: a hello, and then requests until it leaves."""

import asyncio
import contextlib
import time
from collections.abc import Mapping

from aiohttp import WSMessage, WSMsgType, web

import jackpot as jp
from jackpot import codec

from .client import Client
from .errors import Refused, malformed, too_fast
from .hall import Hall
from .names import clean_name
from .room import Room
from .throttle import Throttle

MIN_TOKEN_LENGTH = 32
PING = '{"type":"ping"}'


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
    token = _greet(client, _read(hello))
    room = hall.find(table_id)
    room.enter(client, token)
    unseated = Throttle(settings.message_rate, settings.clock)
    pings = Throttle(settings.message_rate, time.monotonic)
    try:
        async for message in socket:
            if client.dismissed or message.type is WSMsgType.ERROR:
                break
            is_ping = message.data == PING
            throttle = pings if is_ping else room.messages if client.person else unseated
            if not throttle.allows(None if is_ping else client.person):
                raise too_fast()
            _answer(room, client, message)
    finally:
        # aiohttp pings after so much silence, and gives up after half as much again.
        fell_silent = isinstance(socket.exception(), TimeoutError)
        room.leave(client, silent_for=1.5 * settings.patience if fell_silent else 0)


def _greet(client: Client, hello: Mapping[str, object]) -> str | None:
    """Note what a hello says of its client, and give its token."""
    match hello:
        case {"type": "hello", "token": str() | None as token}:
            if hello.get("shared") is True:
                if len(token or "") < MIN_TOKEN_LENGTH:
                    raise malformed(f"A shared token has at least {MIN_TOKEN_LENGTH} characters.")
                client.shared_token = token
            if isinstance(name := hello.get("name"), str):
                with contextlib.suppress(Refused):  # It is told why if it joins under that name.
                    client.name = clean_name(name)
            return token
    raise malformed('The first message must be {"type": "hello", "token": ...}.')


def _answer(room: Room, client: Client, message: WSMessage) -> None:
    """Do what a message asks, or say why not. One with a key is always answered, by that key."""
    about: dict[str, object] = {}
    try:
        request = _read(message)
        if "key" in request:
            about["key"] = request["key"]
        _obey(room, client, request)
    except Refused as error:
        client.refuse(error.code, str(error), **about)
    except jp.IllegalAction as error:
        client.refuse(error.reason, jp.describe(error.reason), **about)
    except (jp.InvalidValue, jp.DecodeError) as error:
        client.refuse("malformed", str(error), **about)
    else:
        if about:
            client.send({"type": "done", **about})


def _obey(room: Room, client: Client, request: Mapping[str, object]) -> None:
    match request, request.get("key"):
        case {"type": "act", "action": dict(action), "seen": int(seen)}, str() | None as key:
            room.act(client, action, seen, key)
        case {"type": "ping"}, _:
            client.send({"type": "pong"})
        case {"type": "join", "name": str(name), "team": str(team)}, _:
            room.join(client, name, jp.Team(team))
        case {"type": "leave"}, _:
            room.clear(client)
        case {"type": "clear", "name": str(name)}, _:
            room.clear(client, name)
        case {"type": "start"}, _:
            room.start(client)
        case {"type": "help", "open": bool(is_open)}, _:
            room.read_help(client, is_open)
        case _:
            raise malformed(
                "Expected join (name, team), leave, clear (name), start, act (action, seen), "
                "help (open) or ping."
            )


def _read(message: WSMessage) -> Mapping[str, object]:
    if message.type is not WSMsgType.TEXT:
        raise malformed("A message must be a JSON object, sent as text.")
    try:
        return codec.loads(message.data, dict)
    except jp.DecodeError as error:
        raise malformed(str(error)) from error
