"""Correct servers for `check_host` and `check_room_host`, each written in a way of its own."""

import gzip
import pickle
from collections import defaultdict
from contextlib import suppress

import pytest

import jackpot as jp
from jackpot import codec


def view_of(state, client):
    return jp.spectate(state) if client is None else jp.observe(state, client)


class Pusher:
    """Tells everyone whenever there is news, and a sender of its own refusal."""

    pace = jp.Pace()

    def __init__(self, state, now):
        self.table = jp.Table(state=state, start=now, pace=self.pace)
        self.clients = [*range(state.rules.players), None]
        self.sent, self.told = defaultdict(list), 0

    @property
    def state(self):
        return self.table.state

    def received(self, seat):
        return self.sent[seat]

    def advance(self, now):
        self.table.advance(now)
        self.publish(now)

    def send(self, seat, action, seen, now):
        try:
            self.submit(seat, action, seen, now)
        except jp.IllegalAction as error:
            self.refuse(seat, action, error)
        self.publish(now)

    def submit(self, seat, action, seen, now):
        self.table.submit(seat, codec.read_action(action, seat), now, seen=seen)

    def refuse(self, seat, action, error):
        self.sent[seat].append(str(error))

    def publish(self, now):
        if self.table.cursor > self.told:
            for client in self.clients:
                self.sent[client].append(self.message(client, now))
            self.told = self.table.cursor

    def message(self, client, now):
        return view_of(self.state, client), self.table.news(client, self.told)


class Pickler(Pusher):
    """Deals in the factory, sends bytes and countdowns, and raises an error of its own."""

    def __init__(self, state, now):
        super().__init__(state, now)
        self.advance(now)

    def message(self, client, now):
        frame = self.table.frame(None, now, self.table.cursor)
        waits = [frame.now, frame.next_deal_at, frame.idle_pass_at]
        return gzip.compress(pickle.dumps((super().message(client, now), waits)), 1, mtime=0)

    def refuse(self, seat, action, error):
        raise PermissionError(403)


class Candid(Pusher):
    """Gives out the record when the game is over. It keeps one list for each kind of message."""

    def received(self, seat):
        return {"play": self.sent[seat], "over": self.sent["over"]}

    def publish(self, now):
        super().publish(now)
        if self.state.phase is jp.Phase.OVER:
            self.sent["over"].append(self.table.record.dumps())


class Stamper(Pusher):
    """Writes the connection's seat into each action, and limits a team to one change of sign."""

    def __init__(self, state, now):
        super().__init__(state, now)
        self.changed = set()

    def submit(self, seat, action, seen, now):
        if "seat" in action:
            action["seat"] = seat
        if action["type"] == "set_sign" and jp.team_of(seat) in self.changed:
            return
        super().submit(seat, action, seen, now)
        if action["type"] == "set_sign":
            self.changed.add(jp.team_of(seat))


class Replier(Pusher):
    """Speaks only when it is spoken to, with the news since the sender's ``seen``."""

    def publish(self, now):
        pass

    def send(self, seat, action, seen, now):
        refused = None
        try:
            self.submit(seat, action, seen, now)
        except jp.IllegalAction as error:
            refused = error.reason
        self.sent[seat].append(self.reply(seat, seen, refused))

    def reply(self, seat, seen, refused):
        news = self.table.news(seat, since=seen)
        return codec.dumps({"view": self.table.view(seat), "news": news, "refused": refused})


class Polled(Pusher):
    """Sends nothing until a client asks, and then all that is so at that time."""

    def publish(self, now):
        self.now = now

    def received(self, seat):
        self.sent[seat].append((self.message(seat, self.now), self.table.game_time(self.now)))
        return self.sent[seat]


class OnApply:
    """Has no table. It ticks on every call, on its own clock, and a refusal rolls that back."""

    def __init__(self, state, now):
        self.state, self.states = state, []

    def received(self, seat):
        return [(view_of(state, seat), jp.news(state, seat)) for state in self.states]

    def advance(self, now):
        ended = jp.spectate(self.state).last_round
        due = self.state.phase is jp.Phase.BETWEEN_ROUNDS and (not ended or now >= ended.at + 3)
        self.take(jp.Deal() if due else jp.Tick(), now)

    def send(self, seat, action, seen, now):
        before = dict(vars(self))
        self.advance(now)
        with suppress(jp.IllegalAction):
            action = codec.read_action(action, seat)
            if not self.is_stale(action, seen):
                return self.take(action, now)
        vars(self).update(before)
        raise LookupError

    def is_stale(self, action, seen):
        missed = [event for state in self.states for event in state.events][seen:]
        caught = {event.target for event in missed if getattr(event, "caught", False)}
        new_round = self.state.deals > 1 and jp.Dealt in map(type, missed)
        passed = {event.seat for event in missed if type(event) is jp.Passed}
        late_pass = type(action) is jp.Pass and action.seat in passed | caught
        return new_round or late_pass or (type(action) is jp.Call and action.target in caught)

    def take(self, action, now):
        self.state = jp.apply(self.state, action, now)
        if self.state.events:
            self.states = [*self.states, self.state]


class Relay:
    """Serves a room: a reply to the sender, and an update to whoever has something new."""

    def __init__(self, room, now):
        self.room, self.cursors, self.sent = room, {}, defaultdict(list)

    def received(self, seat):
        return self.sent[seat]

    def send(self, seat, text, now):
        self.tell(seat, self.room.receive(seat, text, now))
        self.push(now)

    def advance(self, now):
        self.room.advance(now)
        self.push(now)

    def push(self, now):
        for seat, cursor in self.cursors.items():
            if reply := self.room.update(seat, cursor, now):
                self.tell(seat, reply)

    def tell(self, seat, reply):
        self.cursors[seat] = reply.cursor
        self.sent[seat].append(self.message(seat, reply))

    def message(self, seat, reply):
        return reply


def failure_of(check, host, **options):
    """The words of a host's failure, once its game has been pasted and has failed too."""
    with pytest.raises(AssertionError) as caught:
        check(host, **options)
    words, _, code = str(caught.value).partition("import jackpot as jp\n")
    with pytest.raises(type(caught.value.__cause__ or caught.value)):
        exec(code, {"jp": jp, "factory": host})
    assert code.count(".send(") - code.count('"cursor":null') <= 14, "the game is short"
    return " ".join(words.split())


def paced(host, pace):
    return type(host.__name__, (host,), {"pace": pace})
