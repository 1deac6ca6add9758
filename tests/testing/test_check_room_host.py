"""`check_room_host` passes a server that relays a room, and finds each fault planted in one."""

import json

import attrs
import pytest
from support.hosts import Relay, failure_of

import jackpot as jp
from jackpot.testing import check_room_host


class Polled(Relay):
    def push(self, now):
        pass


@pytest.mark.parametrize(
    ("host", "pace"),
    [
        pytest.param(Polled, jp.Pace(), marks=pytest.mark.slow),
        pytest.param(Relay, jp.Pace(between_rounds=0.1, idle_pass=0.7), marks=pytest.mark.slow),
        pytest.param(Relay, jp.Pace(between_rounds=0, idle_pass=0), marks=pytest.mark.slow),
    ],
)
def test_a_correct_host_passes(host, pace):
    """Every run has the manual's host and the example's, at the default pace."""
    check_room_host(host, pace=pace)


class Mute(Relay):
    def tell(self, seat, reply):
        pass


class SeatsNobody(Relay):
    def message(self, seat, reply):
        return attrs.evolve(reply, frame=self.room.table.frame(None, 1000))


class SendsTheWakeup(Relay):
    def message(self, seat, reply):
        return reply, self.room.next_wakeup


class SpeaksAtEachWakeup(Relay):
    def advance(self, now):
        super().advance(now)
        for seat in self.cursors:
            self.sent[seat].append("still here")


class RepliesToAll(Relay):
    def send(self, seat, text, now):
        reply = self.room.receive(seat, text, now)
        for client in {seat, *self.cursors}:
            self.tell(client, reply)


class WelcomesWithASnapshot(Relay):
    def send(self, seat, text, now):
        super().send(seat, text, now)
        if json.loads(text)["cursor"] is None and self.room.table.state.beat:
            self.sent[seat].append(self.room.snapshot())


class UsesItsOwnCursor(Relay):
    def send(self, seat, text, now):
        super().send(seat, json.loads(text) | {"cursor": self.cursors.get(seat)}, now)


class TrustsTheSeat(Relay):
    def send(self, seat, text, now):
        super().send(json.loads(text).get("action", {}).get("seat", seat), text, now)


class HasNoTimer(Relay):
    def advance(self, now):
        pass


FAULTS = {
    Mute: "was sent the same",
    SeatsNobody: "was sent the same",
    SendsTheWakeup: "request to concede",
    SpeaksAtEachWakeup: "when the timer rings",
    RepliesToAll: "differ only in what is secret",
    WelcomesWithASnapshot: "the seed",
    UsesItsOwnCursor: "the client's own cursor",
    TrustsTheSeat: "never from the message",
    HasNoTimer: "After the last advance",
}


@pytest.mark.parametrize("host", FAULTS)
def test_a_fault_is_found(host):
    assert FAULTS[host] in failure_of(check_room_host, host)


def test_a_bad_argument_or_member_is_named():
    with pytest.raises(jp.InvalidValue, match=r"a function of \(room, now\)"):
        check_room_host(None)
    with pytest.raises(AssertionError, match="no attribute 'send'"):
        check_room_host(lambda room, now: room)
