"""A browser's side of the example's protocol, without a browser."""

import asyncio
import contextlib
import functools
import json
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
    """A new table's path."""
    response, text = await request("POST", f"{url}/tables", json=OPTIONS | options)
    assert response.status == 201, text
    return json.loads(text)["path"]


class Visitor:
    """One websocket. It reads all the time, as a browser does, and keeps every frame."""

    def __init__(self, socket, token):
        self.socket = socket
        self.token = token
        self.frames = []
        self.table = None
        """The latest table frame that `until` has passed."""
        self._unread = asyncio.Queue()
        self.closed = asyncio.create_task(self._listen())

    @classmethod
    async def connect(cls, link, token=None, *, hello=True, **options):
        """Say hello, with any more fields that ``hello`` holds, or not if it is false."""
        visitor = cls(await _session.get().ws_connect(f"{link}/socket", **options), token)
        if hello:
            await visitor.send(type="hello", token=token, **({} if hello is True else hello))
        return visitor

    @classmethod
    async def seated(cls, link, name, team):
        visitor = await cls.connect(link)
        await visitor.send(type="join", name=name, team=team)
        visitor.token = (await visitor.next("token"))["token"]
        await visitor.next("table")
        return visitor

    @property
    def view(self):
        return self.table["game"]["view"]

    async def send(self, **message):
        await self.socket.send_json(message)

    async def refusal(self, **message):
        """Send a message, and give the code with which it is refused."""
        await self.send(**message)
        return (await self.next("error"))["code"]

    async def act(self, kind, **fields):
        action = {"type": kind, "seat": self.table["you"], **fields}
        await self.send(type="act", action=action, seen=self.table["game"]["cursor"])

    async def next(self, kind):
        """The next frame of a type. An error or a goodbye on the way fails the test."""
        while True:
            frame = await self._unread.get()
            assert frame is not None, f"closed while waiting for a {kind} frame"
            if frame["type"] == "table":
                self.table = frame
            if frame["type"] == kind:
                return frame
            assert frame["type"] not in ("error", "bye"), frame

    async def until(self, test):
        """Read on until a table frame passes a test."""
        while not (self.table and test(self.table)):
            await self.next("table")
        return self.table

    async def hears(self, kind):
        """The next event of a type."""
        while True:
            game = (await self.next("table"))["game"]
            for news in game["news"] if game else ():
                if news["event"]["type"] == kind:
                    return news["event"]

    async def catch_up(self):
        """Read all that the server has sent so far, by asking something that it must answer."""
        await self.send(type="nonsense")
        await self.next("error")

    async def leave(self):
        await self.socket.close()
        await self.closed

    async def _listen(self):
        with contextlib.suppress(ConnectionError):
            async for message in self.socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    self.frames.append(message.json())
                    self._unread.put_nowait(self.frames[-1])
        self._unread.put_nowait(None)


async def partners(url, **options):
    """A started game's path, with Ngozi in seat 0 and Tunde in seat 2."""
    path = await open_table(url, **options)
    ngozi = await Visitor.seated(url + path, "Ngozi", "A")
    tunde = await Visitor.seated(url + path, "Tunde", "A")
    await ngozi.send(type="start")
    for visitor in (ngozi, tunde):
        await visitor.hears("dealt")
    return path, ngozi, tunde


async def eventually(condition):
    """Wait for something on the server that no frame reports."""
    while not condition():
        await asyncio.sleep(0.005)


async def misfire(host, tunde):
    """Have seat 2 of `partners` call too soon, and wait for the round to end."""
    await tunde.act("call", target=0)
    await tunde.hears("called")
    host.skip(4)
    await tunde.hears("round_ended")
