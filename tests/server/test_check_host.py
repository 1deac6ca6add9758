"""The examples' servers pass `check_host`, each through a small adapter."""

import asyncio
from collections import defaultdict
from types import SimpleNamespace

import jackpot as jp
from examples.browser.errors import Refused
from examples.browser.room import Room
from examples.browser.roster import Options, Roster
from examples.browser.settings import PACE, Settings
from jackpot.testing import check_host


class Adapter:
    def __init__(self, state, now):
        self.seats, self.now, self.sent = range(state.rules.players), now, defaultdict(list)

    def received(self, seat):
        return self.sent[seat]


def test_the_browser_examples_room(tmp_path):
    class InRoom(Adapter):
        def __init__(self, state, now):
            super().__init__(state, now)
            settings = Settings(tmp_path, clock=lambda: self.now, new_game=lambda rules: state)
            roster = Roster(Options(state.rules.players, in_the_room=False, bots="easy"))
            self.room = Room(settings, SimpleNamespace(save=lambda *saved: None), roster)
            self.clients = {}
            for seat in [*self.seats, None]:
                token = None if seat is None else roster.add(f"P{seat}", jp.team_of(seat))[1]
                self.clients[seat] = SimpleNamespace(
                    person=None,
                    cursor=0,
                    shared_token=None,
                    name=None,
                    reading=False,
                    send=self.sent[seat].append,
                )
                self.room.enter(self.clients[seat], token)
            self.room.start(self.clients[0])

        state = property(lambda self: self.room.table.state)

        def send(self, seat, action, seen, now):
            self.now = now
            try:
                self.room.act(self.clients[seat], action, seen)
            except (Refused, jp.IllegalAction) as error:
                self.sent[seat].append(str(error))

        def advance(self, now):
            self.now = now
            self.room.sync()

    async def on_a_loop():
        check_host(InRoom, pace=PACE)

    asyncio.run(on_a_loop())
