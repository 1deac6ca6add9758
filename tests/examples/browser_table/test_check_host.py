"""The server passes the check that any host on a room must pass."""

import json
from collections import defaultdict
from itertools import count

import pytest
from support.example_server import NO_LIMIT

from examples.browser.hall import Hall, Visitor
from examples.browser.lobby import Lobby, Options, Person
from examples.browser.settings import Settings
from jackpot.testing import check_room_host


@pytest.mark.slow
def test_the_hall_rules_as_a_room_does_and_tells_each_tab_its_due(tmp_path):
    tables, clock = count(), [0]
    hall = Hall(
        Settings(
            tmp_path, grace=1e9, message_rate=NO_LIMIT, sign_rate=NO_LIMIT, clock=lambda: clock[0]
        )
    )

    class Served:
        def __init__(self, room, now):
            self.name, self.sent, players = str(next(tables)), defaultdict(list), len(room.people)
            lobby = Lobby(Options.parse({"players": players, "in_the_room": False, "bots": "easy"}))
            lobby.people = [Person(f"P{seat}", seat, str(seat)) for seat in range(players)]
            room.update_tags(lobby.tags)
            hall.save_lobby(self.name, lobby)
            hall.open(self.name, room)
            self.tabs = {seat: self.enter(seat) for seat in [*range(players), None]}

        def enter(self, seat):
            send = self.sent[seat].append
            tab = Visitor(self.name, seat, send, token_sha256=str(seat), name=None, dismiss=send)
            hall.enter(tab)
            return tab

        def send(self, seat, text, now):
            clock[0] = now
            hall.hear(self.tabs[seat], json.loads(text))

        def advance(self, now):
            clock[0] = now
            hall.tick()

        def received(self, seat):
            return self.sent[seat]

        room = property(lambda self: hall.room(self.name))

    def serve(room, now):
        with hall.engine.begin() as db:
            db.exec_driver_sql("DELETE FROM rooms")
        hall.clients.clear()
        return Served(room, now)

    check_room_host(serve)
    hall.engine.dispose()
