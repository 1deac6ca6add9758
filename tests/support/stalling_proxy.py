"""A network that stops carrying traffic and closes nothing, as a phone's does in a lift."""

import asyncio
import contextlib


class StallingProxy:
    """Forwards a port on 127.0.0.1 to another. An async context manager."""

    def __init__(self, port):
        self._port = port
        self._lines = []  # For each connection, whether it flows up to the server, and down.
        self._tasks = set()
        self._stalls_new = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.resume()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)

    def stall(self, *, up=True, new=True):
        """Hold what the server sends, and with ``up`` what it is sent.

        :param new: Whether later connections stall too.
        """
        self._stalls_new = new
        for flows_up, flows_down in self._lines:
            flows_down.clear()
            if up:
                flows_up.clear()

    def resume(self):
        self._stalls_new = False
        for line in self._lines:
            for flows in line:
                flows.set()

    async def _serve(self, from_client, to_client):
        self._tasks.add(asyncio.current_task())
        up, down = asyncio.Event(), asyncio.Event()
        self._lines.append((up, down))
        if not self._stalls_new:
            up.set()
            down.set()
        with contextlib.closing(to_client), contextlib.suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                _carry(from_client, to_server, up), _carry(from_server, to_client, down)
            )


async def _carry(reader, writer, flows):
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        while True:
            data = await reader.read(65_536)
            await flows.wait()
            if not data:
                return
            writer.write(data)
