"""A room in the standard position, and a client that keeps to the protocol."""

from itertools import count
from random import Random

import jackpot as jp
from jackpot import codec
from support.positions import position
from support.scripted import Script


def arranged_room(people=(0, 2), bots=None, *, grace=10, idle_pass=None, tags=None, **options):
    """Its bots take a second to react, and by default do nothing."""
    pace = jp.Pace(reaction=(1, 1), idle_pass=idle_pass)
    state = position(**options)
    return jp.Room(
        state=state, people=people, bots=bots or Script(), pace=pace, grace=grace, tags=tags
    )


class Client:
    """Echoes its cursor, names its messages, and keeps the news. A bot may choose its actions."""

    def __init__(self, seat, bot=None):
        self.seat, self.bot = seat, bot and seat is not None and bot(Random(seat))
        self.cursor, self.sent, self.news, self.keys = None, None, [], count()
        self.frame, self.unread = None, []

    def message(self, **parts):
        key = {"key": f"{self.seat}-{next(self.keys)}"} if parts else {}
        self.sent = codec.dumps({"cursor": self.cursor, **key, **parts})
        return self.sent

    def hear(self, reply):
        self.cursor, self.frame = reply.cursor, reply.frame
        self.news[reply.frame.cursor - len(reply.frame.news) :] = reply.frame.news
        self.unread += reply.frame.news
        return reply

    def say(self, room, now, **parts):
        return self.hear(room.receive(self.seat, self.message(**parts), now))

    def choose(self):
        """The parts of its bot's next message."""
        if not (self.bot and self.frame and self.frame.legal):
            return {}
        answer, self.unread = self.bot.act(self.frame.view, self.unread), []
        return {"action": answer} if isinstance(answer, jp.PlayerAction) else {}

    def play(self, room, now):
        return self.say(room, now, **self.choose())
