"""A live table in an asyncio loop, with a slow bot that plays as a client.

Queues stand in for sockets. Run ``python examples/asyncio_table.py``.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from random import Random

import jackpot as jp
from jackpot import codec
from jackpot.bots import Collector


class Host:
    """Runs one table, and tells each connected seat what it may know."""

    def __init__(self, table: jp.Table) -> None:
        self.table = table
        self.clients: dict[int, Callable[[str], object]] = {}
        self.cursors: dict[int, int] = {}
        self.changed = asyncio.Event()

    def connect(self, seat: int, send: Callable[[str], object]) -> None:
        self.clients[seat], self.cursors[seat] = send, 0
        self.update(seat)

    async def run(self) -> None:
        while self.table.state.phase is not jp.Phase.OVER:
            wakeup = self.table.next_wakeup
            delay = None if wakeup is None else wakeup - time.monotonic()
            try:
                await asyncio.wait_for(self.changed.wait(), delay)
            except TimeoutError:
                self.advance(time.monotonic())
                self.publish()
            self.changed.clear()

    def receive(self, seat: int, text: str) -> None:
        """A message from the client that holds this seat: {"action": {...}, "seen": 12}."""
        now = time.monotonic()
        self.advance(now)
        try:
            message = codec.loads(text, dict, max_size=4_000)
            action = codec.read_action(message.get("action"), seat)
            self.table.submit(seat, action, now, seen=message.get("seen"))
        except jp.JackpotError as error:
            self.update(seat, refused=str(error))
        self.publish()
        self.changed.set()  # The next wakeup may have moved.

    def advance(self, now: float) -> None:
        """Run all that is due, and give the seat of any bot that fails to a Collector."""
        failed = None
        while True:
            try:
                if failed is None:
                    return self.table.advance(now)
                return self.table.set_bot(failed, Collector, now)  # It advances too.
            except jp.BotError as error:
                logging.exception("replacing the bot in seat %d", error.seat)
                failed = error.seat

    def publish(self) -> None:
        # Only when there is news: a message at each wakeup would show when the bots think.
        for seat in self.clients:
            if self.cursors[seat] < self.table.cursor:
                self.update(seat)

    def update(self, seat: int, refused: str | None = None) -> None:
        table = self.table
        message = {
            "view": table.view(seat),
            "news": table.news(seat, since=self.cursors[seat]),
            "cursor": table.cursor,
            "time": table.game_time(time.monotonic()),
            "refused": refused,
        }
        self.cursors[seat] = table.cursor
        self.clients[seat](codec.dumps(message))


async def play_as_client(host: Host, seat: int, bot: jp.Bot) -> None:
    """Seat a bot as a person, and let it think in a thread while the table runs on."""
    inbox: asyncio.Queue[str] = asyncio.Queue()
    host.connect(seat, inbox.put_nowait)
    while True:
        texts = [await inbox.get(), *(inbox.get_nowait() for _ in range(inbox.qsize()))]
        messages = [codec.loads(text, dict) for text in texts]
        news = [event for m in messages for event in codec.from_data(m["news"], list[jp.Event])]
        view = codec.from_data(messages[-1]["view"], jp.Observation)
        if view.phase is jp.Phase.OVER:
            return
        answer = await asyncio.to_thread(bot.act, view, news)
        if isinstance(answer, jp.PlayerAction):
            host.receive(seat, codec.dumps({"action": answer, "seen": messages[-1]["cursor"]}))


async def main() -> None:
    # A short word and a frantic pace, so that the game is over in seconds.
    table = jp.Table(
        jp.Rules(players=4, word="GO", beat_length=0.5),
        bots=[None, Collector, Collector, Collector],
        pace=jp.Pace(reaction=(0.005, 0.02), between_rounds=0.1, idle_pass=0.2),
        start=time.monotonic(),
    )
    host = Host(table)
    await asyncio.gather(host.run(), play_as_client(host, 0, Collector(Random())))
    print(f"Team {table.state.winner} wins after {table.state.moves} moves.")


if __name__ == "__main__":
    asyncio.run(main())
