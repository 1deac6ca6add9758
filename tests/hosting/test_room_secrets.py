"""Two rooms that differ only in what is secret from a client send it the same, at the same times.

Seats 0 to 3 are people, and 4 and 5 are bots. Those who must learn nothing are seat 0, its partner
in seat 2, and a spectator. Everyone passes on the one club, so the other cards stay hidden.
"""

from functools import partial
from random import Random

import pytest
from support.positions import position
from support.rooms import Client

import jackpot as jp

NOW = 1_800_000_000
WATCHERS = (0, 2, None)
CLUB = jp.Card.parse("3C")
REACTION = 0.001
PACE = jp.Pace(reaction=(REACTION, REACTION), idle_pass=20)
SECRETS = ("cards", "signs", "caller", "refusals", "retries", "wakes", "conceding")


class Punctual:
    """Passes two seconds after it gets the club. If restless, it wakes in between for nothing."""

    def __init__(self, rng, restless):
        self.restless, self.due = restless, 2

    def act(self, view, news):
        for event in news:
            if isinstance(event, jp.Passed):
                self.due = event.at + 2
        if view.holder != view.seat or view.beat:
            return jp.Wait(0.7 + view.seat / 10) if self.restless else None
        if view.clock < round(self.due, 3):
            return jp.Wait(max(self.due - view.clock - REACTION, 0))
        return jp.Pass(view.seat, CLUB)


class Evening:
    """A host and its clients. Its random choices are the same whatever the ``secrets``."""

    def __init__(self, seed, grace, secrets, monkeypatch):
        self.rng, self.secrets, self.now = Random(seed), secrets, NOW
        self.bots = partial(Punctual, restless="wakes" in secrets)
        hidden = ["2D 3D 4S 5S", "6D 7D 8D 9D", "TH JH TS JS"]
        one, three, four = hidden[1:] + hidden[:1] if "cards" in secrets else hidden
        hands = ["2H 5H 9S KS 3C", one, "AS 7S QD KD", three, four, "3H 4H 6H 7H"]
        signs = ("cap yawn", "nod" if "signs" in secrets else "sip")
        state = position(hands, signs=signs, players=6, seed=int("cards" in secrets))
        # A rematch draws its own seed, so it is given the same position instead.
        monkeypatch.setattr("jackpot.hosting.room_runner.new_game", lambda *_, **__: state)
        self.room = jp.Room(state=state, people=range(4), bots=self.bots, pace=PACE, grace=grace)
        self.clients = {seat: Client(seat) for seat in (0, 1, 2, 3, None)}
        self.away, self.sent, self.wakeups = set(), [], []

    def play(self, moves):
        for _ in range(moves):
            self.wait(self.rng.choice((1, 1, 2, 4)))
            for seat in self.clients.keys() - self.away - {None}:
                self.say(seat)
            self.rng.choice(MOVES)(self)
        return self

    def wait(self, seconds):
        """The host's timer rings whenever the room asks."""
        end = self.now + seconds
        while (wakeup := self.room.next_wakeup) is not None and wakeup <= end:
            self.now = wakeup
            self.room.advance(wakeup)
            self.push()
        self.now = end

    def say(self, seat, **parts):
        self.send(seat, self.clients[seat].message(**parts))

    def send(self, seat, text):
        self.tell(seat, self.room.receive(seat, text, self.now))
        self.push()

    def push(self):
        self.wakeups.append(self.room.next_wakeup)
        for seat, client in self.clients.items():
            if seat not in self.away and (reply := self.room.update(seat, client.cursor, self.now)):
                self.tell(seat, reply)

    def tell(self, seat, reply):
        self.clients[seat].hear(reply)
        if seat in WATCHERS:
            self.sent.append((self.now, seat, reply))

    def pass_on(self):
        holder = self.room.table.state.holder
        if holder in self.clients:
            self.say(holder, action=jp.Pass(holder, CLUB))

    def fire(self):
        seat = self.rng.randrange(4)
        self.say(seat, action=jp.Fire(seat, self.rng.choice(["sip", "nod", "cap"])))

    def change_sign(self):
        self.say(1), self.say(3)
        seat, sign = (3, ["cap", "nod"]) if "signs" in self.secrets else (1, ["sip"])
        self.say(seat, action=jp.SetSign(seat, sign))

    def be_refused(self):
        attempts = [{"action": jp.Call(3, 0)}, {"action": jp.Pass(0, CLUB)}, {"request": "rematch"}]
        attempt = self.rng.choice([*attempts, {"action": "nonsense"}])
        if "refusals" in self.secrets:
            self.say(3, **attempt)
        self.say(0, action=jp.Suspect(0, 2))

    def retry(self):
        for seat in (0, 3):
            self.say(seat, action=jp.Fire(seat, "wink"))
            if seat == 0 or "retries" in self.secrets:
                self.send(seat, self.clients[seat].sent)

    def ask_to_concede(self):
        """Seat 3 is never away alone, so the other team never agrees."""
        self.say(1)
        if "conceding" in self.secrets:
            self.say(1, request="concede")

    def leave_or_reconnect(self):
        seat = self.rng.choice((0, 1, 2, None))
        self.away ^= {seat}
        if seat not in self.away:
            self.send(seat, '{"cursor": null}')

    def all_fall_silent(self):
        self.wait(self.rng.choice((15, 70)))

    def pause(self):
        self.room.pause(self.now), self.push()
        self.rng.choice((partial(self.wait, 3), partial(self.wait, 30), self.outage))()
        self.room.unpause(self.now), self.push()

    def outage(self):
        self.room = jp.Room.restore(self.room.snapshot(), self.bots)
        self.now += self.rng.choice((5, 62, 65, 600))
        self.room.advance(self.now), self.push()

    def call_concede_and_play_again(self):
        """The call is cancelled by a catch, so who made it stays unknown."""
        self.say(1), self.say(3)
        caller = 3 if "caller" in self.secrets else 1
        self.say(caller, action=jp.Call(caller, 5))
        self.wait(1)
        self.say(0), self.say(0, action=jp.Suspect(0, 5))
        for request in ("concede", "rematch"):
            for seat in (0, 2):
                self.say(seat), self.say(seat, request=request)


MOVES = (
    *[Evening.pass_on] * 3,
    *[Evening.leave_or_reconnect, Evening.outage, Evening.ask_to_concede] * 2,
    Evening.fire,
    Evening.change_sign,
    Evening.be_refused,
    Evening.retry,
    Evening.all_fall_silent,
    Evening.pause,
    Evening.call_concede_and_play_again,
)


@pytest.mark.parametrize("grace", [10, None])
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 40))]
)
def test_no_secret_shows_in_a_reply_a_cursor_or_an_update(seed, grace, monkeypatch):
    plain, other = (Evening(seed, grace, each, monkeypatch).play(60) for each in ((), SECRETS))
    for first, second in zip(plain.sent, other.sent, strict=True):
        assert first == second
    assert plain.wakeups != other.wakeups


def test_an_evening_has_all_that_it_is_meant_to(monkeypatch):
    replies = [reply for *_, reply in Evening(0, 10, SECRETS, monkeypatch).play(60).sent]
    assert {type(event) for reply in replies for event in reply.frame.news} >= {
        *(jp.Passed, jp.Fired, jp.SignChanged, jp.Called, jp.CallCancelled, jp.GameEnded)
    }
    assert any(reply.frame.bot_seats > {4, 5} for reply in replies)
    assert any(reply.frame.paused for reply in replies)
    assert any(reply.refused for reply in replies)
    assert any(reply.conceding for reply in replies)
    assert any(reply.ended for reply in replies)
