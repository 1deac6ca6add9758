"""The browser example's server on loopback, with a clock that moves only when a test says so."""

import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import attrs
from aiohttp.test_utils import TestServer
from sqlalchemy.exc import SQLAlchemyError

import jackpot as jp

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT))  # Last, so that `jackpot` is still the installed package.

from examples.browser import settings  # noqa: E402
from examples.browser.app import HALL, make_app  # noqa: E402

Rate = settings.Rate
BOTS = settings.BOTS
NO_LIMIT = Rate(burst=10**6, per_second=0)

HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2S 3D 4C 6S", "5S 6D 9C TD"]
MORE_HANDS = ["7S 7D TC 3H", "8S 8D JC 4H", "9S 9D QC 6H", "TS JD KC 7H"]
TELLS = "sip yawn shrug tap phone cap wink cough nod stretch sniff smile"
SIGNS = (["cap", "yawn"], ["sip"])


def worked_example(rules):
    """A first round in which seat 0 holds four hearts, and team A's sign is cap, yawn."""
    hands = (HANDS + MORE_HANDS)[: rules.players]
    return jp.arrange(rules, hands, signs=SIGNS, tells=TELLS.split(), seed=7)


def one_letter(rules):
    """The worked example, in a game that its first round decides."""
    return worked_example(attrs.evolve(rules, word="J"))


class Passer:
    """A bot that only passes, so that the people's moves decide a test."""

    def __init__(self, rng):
        pass

    def act(self, view, news):
        passes = [action for action in jp.legal_actions(view) if isinstance(action, jp.Pass)]
        return passes[0] if passes else None


class Host:
    """An async context manager. Keywords are the server's settings."""

    def __init__(self, folder, port=0, now=1_800_000_000.5, **options):
        self.now = now
        options.setdefault("message_rate", NO_LIMIT)  # The clock may stand still.
        options.setdefault("new_game", worked_example)
        options.setdefault("patience", 600)  # It runs on the real clock, so load must not matter.
        app = make_app(settings.Settings(folder, clock=lambda: self.now, **options))
        self.hall = app[HALL]
        self.settings = self.hall.settings
        self._server = TestServer(app, host="127.0.0.1", port=port)

    async def __aenter__(self):
        await self._server.start_server(shutdown_timeout=1)
        self.port = self._server.port
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *error):
        await self._server.close()

    def room(self, link):
        return self.hall.room(link.rpartition("/")[2])

    def skip(self, seconds, silent=()):
        """Let time pass, with a heartbeat from each tab but those in the ``silent`` seats."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + 2)
            with suppress(SQLAlchemyError):
                self.hall.tick()
            for name in list(self.hall.clients):
                for visitor in self.hall.visitors(name):
                    if visitor.seat not in silent:
                        self.hall.hear(visitor, {"cursor": visitor.cursor})


@contextmanager
def unable_to_save(folder):
    """Another program holds the database's lock for writing."""
    with closing(sqlite3.connect(folder / "tables.db", timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield
