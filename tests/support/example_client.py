"""A browser's side of the example's protocol, without a browser."""

import asyncio
import contextlib
import functools
import json
import secrets
from contextvars import ContextVar

import aiohttp

OPTIONS = {"players": 4, "in_the_room": False, "bots": "easy"}
PATIENCE = 60  # Only a test that is failing ever waits this long.

_session = ContextVar("session")


def on_a_loop(test):
    """Run an ``async def`` test, and close its connections afterwards."""

    async def run(*arguments, **fixtures):
        async with aiohttp.ClientSession() as session, asyncio.timeout(PATIENCE):
            _session.set(session)
            await test(*arguments, **fixtures)

    @functools.wraps(test)
    def wrapper(*arguments, **fixtures):
        asyncio.run(run(*arguments, **fixtures))

    return wrapper


async def request(method, url, **options):
    """The response, and its text."""
    async with _session.get().request(method, url, **options) as response:
        return response, await response.text()


async def open_table(url, **options):
    """A new table's link."""
    response, text = await request("POST", f"{url}/tables", json=OPTIONS | options)
    assert response.status == 201, text
    return url + json.loads(text)["path"]


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.002)


class Visitor:
    """One websocket. It reads all the time, as a browser does, and keeps what it is told."""

    def __init__(self, socket, token):
        self.socket, self.token = socket, token
        self.messages, self.news, self.log = [], [], []
        self.lobby = self.reply = self.bye = self.why = None
        self.closed = asyncio.create_task(self._listen())

    @classmethod
    async def connect(cls, link, token=None, *, hello=True, name=None, **options):
        socket = await _session.get().ws_connect(f"{link}/socket", **options)
        visitor = cls(socket, token or secrets.token_urlsafe(24))
        if hello:
            await socket.send_json({"cursor": None, "token": visitor.token, "name": name})
            await eventually(lambda: visitor.messages)
        return visitor

    @classmethod
    async def seated(cls, link, name, team):
        visitor = await cls.connect(link)
        await visitor.do(type="join", name=name, team=team)
        return visitor

    frame = property(lambda self: self.reply["frame"])
    view = property(lambda self: self.frame["view"])
    you = property(lambda self: self.lobby["you"])
    names = property(lambda self: [seat["name"] for seat in self.lobby["seats"]])
    people = property(
        lambda self: [s["name"] if s["person"] else None for s in self.lobby["seats"]]
    )

    async def ask(self, **message):
        """Send a message, and give the code with which it is refused or the socket closed."""
        known = {"cursor": self.reply and self.reply["cursor"], "key": secrets.token_hex(4)}
        return await self.say(json.dumps(known | message), (known | message)["key"])

    async def say(self, text, key=None):
        heard = len(self.messages)

        def answers():
            return [m for m in self.messages[heard:] if "refused" in m and m["key"] == key]

        await (self.socket.send_str if isinstance(text, str) else self.socket.send_bytes)(text)
        await eventually(lambda: answers() or self.bye)
        refused = answers()[-1]["refused"] if answers() else self.bye
        self.why = refused and refused["message"]
        return refused and refused["code"]

    async def do(self, **message):
        assert await self.ask(**message) is None, self.why

    async def attempt(self, kind, **fields):
        return await self.ask(action={"type": kind, "seat": self.you, **fields})

    async def act(self, kind, **fields):
        assert await self.attempt(kind, **fields) is None, self.why

    async def sync(self):
        """Read all that the server has sent so far, by asking something that it must answer."""
        await self.ask(type="nonsense")
        return self

    async def goodbye(self):
        await self.closed
        return self.bye["code"]

    async def leave(self, host):
        def sockets():
            return sum(map(len, host.hall.clients.values()))

        before = sockets()
        await self.socket.close()
        await eventually(lambda: sockets() < before)

    async def _listen(self):
        with contextlib.suppress(ConnectionError):
            async for each in self.socket:
                if each.type is aiohttp.WSMsgType.TEXT:
                    self.messages.append(message := each.json())
                    self.lobby, self.bye = message.get("lobby", self.lobby), message.get("bye")
                    if frame := message.get("frame"):
                        self.reply, start = message, frame["cursor"] - len(frame["news"])
                        self.news[start:] = frame["news"]
                        self.log[start:] = [told["text"] for told in message["told"]]


async def started(url, *people, **options):
    """A started game's link, and a visitor for each name and team."""
    link = await open_table(url, **options)
    visitors = [await Visitor.seated(link, *who) for who in people]
    await visitors[0].do(type="start")
    return link, *[await visitor.sync() for visitor in visitors]


async def partners(url, **options):
    """Ngozi in seat 0 and Tunde in seat 2."""
    return await started(url, ("Ngozi", "A"), ("Tunde", "A"), **options)


async def misfire(host, tunde):
    """Have seat 2 of `partners` call too soon, and wait for the round to end."""
    await tunde.act("call", target=0)
    host.skip(4)
    await tunde.sync()
