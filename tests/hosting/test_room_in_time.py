"""A room as time passes: who is present, pauses, outages, failing bots and restarts."""

import pickle
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.properties import share
from support.rooms import Client, arranged_room
from support.scripted import Script, always

import jackpot as jp
from jackpot import Fire, Pass, Phase, Reason, testing
from jackpot.bots import Collector, Expert, RandomBot

FOUR, NOW = jp.Rules(players=4), 1_798_000_000


def test_a_new_room_deals_on_its_first_persons_hello():
    room = jp.Room(FOUR, people=[0, 2], bots=Expert)
    room.advance(NOW)
    waiting = Client(None).say(room, NOW + 5).frame
    assert (waiting.paused, waiting.view.deals, room.next_wakeup) == (True, 0, None)
    frame = Client(2).say(room, NOW + 9).frame
    assert (frame.paused, frame.view.deals, frame.now, frame.idle_pass_at) == (False, 1, 0, 20)
    assert frame.bot_seats == {1, 3}


@pytest.mark.parametrize("start", [5, NOW])
def test_a_room_with_no_people_just_plays(start):
    state = jp.new_game(FOUR, seed=1)
    room = jp.Room(state=state, bots=Collector)
    assert room.next_wakeup <= start
    room.advance(start)
    assert room.table.record.actions == ((0, jp.Deal()),)
    room.advance(start + 10**6)
    assert room.table.record == jp.play(state=state, bots=[Collector] * 4)


def test_a_bot_stands_in_after_the_grace_and_any_message_takes_the_seat_back():
    room, ada = (
        arranged_room(bots={0: Script(), 1: Script(), 2: Script(Fire(2, "tap")), 3: Script()}),
        Client(0),
    )
    ada.say(room, 100)
    assert ada.say(room, 109.999).frame.bot_seats == {1, 3}
    assert ada.say(room, 112).frame.bot_seats == {1, 2, 3}
    assert (room.table.record.actions, room.table.record.sources) == (
        ((11, Fire(2, "tap")),),
        ("stand_in",),
    )
    assert room.receive(2, "nonsense", 113).frame.bot_seats == {1, 3}


def test_a_seat_with_no_factory_has_a_stand_in_that_passes():
    room, bisi = jp.Room(FOUR, people=range(4)), Client(1)
    for now in range(0, 15, 2):
        bisi.say(room := jp.Room.restore(room.snapshot()), now)
    assert (room.table.state.holder, room.table.record.sources) == (1, ("host", "stand_in"))


def test_while_nobody_is_present_the_game_stands_still_and_then_everyone_has_grace():
    room, ada, watcher = arranged_room(idle_pass=20), Client(0), Client(None)
    ada.say(room, 0), ada.say(room, 5)
    for now in (30, 60, 9_000):
        frame = watcher.say(room, now).frame
        assert (frame.paused, frame.now, room.next_wakeup) == (True, 15, None)
    frame = ada.say(room, 10_000).frame
    assert (frame.paused, frame.now, frame.bot_seats, frame.view.moves) == (False, 15, {1, 3}, 0)
    assert [ada.say(room, 10_000 + s).frame.bot_seats for s in (9, 10)] == [{1, 3}, {1, 2, 3}]


def test_with_no_grace_nobody_is_ever_absent():
    room = arranged_room(grace=None, idle_pass=20)
    room.advance(500)
    Client(0).say(room, 1_000)
    room.advance(1_050)
    assert (room.table.bot_seats, room.table.record.sources) == ({1, 3}, ("idle", "idle"))
    room.advance(9_000)  # An outage.
    assert (room.table.game_time(9_000), room.table.paused) == (60, False)


@pytest.mark.parametrize("grace", [10, 300])
@pytest.mark.parametrize("first", ["sweep", "hello", "pause"])
def test_nothing_is_played_for_people_through_an_outage(grace, first):
    state, ada, bisi = jp.new_game(FOUR, seed=4), Client(0, Collector), Client(2, Collector)
    room = jp.Room(state=state, people=[0, 2], bots=Collector, grace=grace)
    for step in range(12):
        (ada, bisi)[step % 2].play(room, NOW + step)
    text, moves = room.snapshot(), room.table.cursor
    while room.table.cursor == moves and not room.table.paused:  # As if the host had stayed up.
        room.advance(reached := room.next_wakeup)
    stopped, room = room.table.game_time(reached), jp.Room.restore(text, Collector)
    if first == "sweep":
        room.advance(NOW + 600)
        assert room.next_wakeup is None
    elif first == "pause":
        room.pause(NOW + 600), room.unpause(NOW + 610)
    frame = ada.say(room, NOW + 650).frame
    assert (frame.now, frame.paused, frame.bot_seats) == (stopped, False, {1, 3})
    assert set(room.table.record.sources) == {"host", "person", "bot"}


def test_an_outage_stops_the_game_at_an_absence_and_concedes_for_nobody():
    room, ada, bisi = arranged_room(), Client(0), Client(2)
    bisi.say(room, NOW), ada.say(room, NOW), ada.say(room, NOW + 0.5, request="concede")
    assert room.next_wakeup == NOW + 1  # When the bots wake, to do nothing.
    reply = ada.say(room, NOW + 600)
    assert (reply.frame.now, reply.frame.view.phase, reply.conceding) == (10, "playing", set())


def test_the_host_can_end_a_game_and_nothing_is_played_for_the_absent_on_the_way():
    room, ada = arranged_room(idle_pass=20), Client(0)
    ada.say(room, NOW)
    room.concede(None, NOW + 55)
    assert room.table.record.actions == ((10, jp.Concede(None)),)
    assert room.update(0, ada.cursor, NOW + 55).frame.view.early_end == "abandoned"
    assert room.next_wakeup is None
    with pytest.raises(jp.IllegalAction, match="over"):
        room.concede("A", NOW + 56)


def test_a_clock_that_steps_back_neither_stops_the_game_nor_keeps_the_absent_present():
    room, ada = arranged_room(), Client(0)
    ada.say(room, NOW), ada.say(room, NOW + 5)
    assert ada.say(room, NOW + 3, action=Fire(0, "cap")).frame.news[0].at == 5
    frames = [ada.say(room, NOW - 3_600 + seconds).frame for seconds in (0, 6, 12)]
    assert [(frame.now, 2 in frame.bot_seats) for frame in frames] == [
        (5, False),
        (11, False),
        (17, True),
    ]


@pytest.mark.parametrize("who", [lambda room: room, lambda room: room.table], ids=["room", "table"])
def test_the_hosts_pause_holds_whoever_comes_and_goes(who):
    room, ada = arranged_room(), Client(0)
    ada.say(room, 0)
    who(room).pause(2)
    for now in (3, 500):
        room = jp.Room.restore(room.snapshot(), Script())
        assert ada.say(room, now, action=Fire(0, "cap")).refused.code is Reason.PAUSED
    who(room).unpause(501)
    assert ada.say(room, 502, action=Fire(0, "cap")).frame.news[0].at == 3


@pytest.mark.parametrize("who", [lambda room: room, lambda room: room.table], ids=["room", "table"])
def test_the_host_cannot_set_a_deserted_game_going(who):
    room = arranged_room(idle_pass=5)
    room.advance(0)
    who(room).unpause(1)
    room.advance(50)
    assert (room.table.paused, room.table.state.moves) == (True, 0)


def test_a_room_of_bots_can_be_paused_before_it_deals():
    room = jp.Room(FOUR, bots=Collector)
    room.pause(NOW), room.advance(NOW + 9)
    assert (room.table.state.deals, room.next_wakeup) == (0, None)


def test_a_person_can_take_a_bots_seat_and_leave_their_own():
    room, chidi = arranged_room(), Client(1)
    Client(0).say(room, 0)
    room.set_people([0, 1], 1)
    assert (room.people, chidi.say(room, 1).frame.bot_seats) == ({0, 1}, {2, 3})
    assert chidi.say(room, 1, action=Fire(1, "cap")).refused is None
    assert Client(2).say(room, 2).frame.bot_seats == {2, 3}
    room.advance(50)
    room.set_people([0, 1, 2], 51)
    assert room.table.paused


def fails_later():
    made = []

    def factory(rng):
        made.append(rng)
        return Script() if len(made) <= 2 else 1 / 0

    return factory


BROKEN = {
    "raises": lambda: always(lambda view: 1 / 0),
    "exits": lambda: always(lambda view: sys.exit()),
    "illegal": lambda: always(lambda view: jp.Deal()),
    "cannot be made again": fails_later,
}


@pytest.mark.parametrize("broken", BROKEN.values(), ids=BROKEN)
def test_a_failing_bot_is_logged_and_replaced_and_the_game_goes_on(broken, caplog):
    bots, ada = broken(), Client(0, Collector)
    room = jp.Room(FOUR, people=[0, 2], bots=bots, pace=jp.Pace())
    for now in range(60):
        ada.play(room := jp.Room.restore(room.snapshot(), bots), now)
    assert room.table.state.moves > 12
    assert [(r.name, r.exc_info[0]) for r in caplog.records] == [("jackpot", jp.BotError)] * 9
    assert sum("is replaced" in r.message for r in caplog.records) == 3
    room.table.concede(None, 60)
    reply = ada.say(room, 61, request="rematch")
    assert (reply.game, reply.frame.view.phase) == (2, Phase.PLAYING)


def test_a_bot_that_fails_once_only_misses_its_turn(caplog):
    room = arranged_room([1, 2, 3], Script(KeyError(), Pass(0, "2H")))
    Client(1).say(room, 0)
    assert Client(1).say(room, 5).frame.news[-1].card == jp.Card.parse("2H")
    assert caplog.messages == ["The bot in seat 0 misses its turn"]


def test_a_bot_that_calls_its_own_room_fails_and_changes_nothing(caplog):
    room = arranged_room(bots=Script(lambda view: room.pause(1)))
    Client(0).say(room, 0)
    room.advance(5)
    assert ("in the middle of another call" in caplog.text, room.table.paused) == (True, False)


def test_a_cached_room_lends_its_bots_and_a_room_can_be_pickled():
    made = []

    def bots(rng):
        made.append(rng)
        return Collector(rng)

    room = jp.Room(FOUR, bots=bots)
    room.advance(0)
    twin = pickle.loads(pickle.dumps(jp.Room.restore(room.snapshot(), Collector)))
    for now in range(20):
        (room := jp.Room.restore(room.snapshot(), bots, reuse=room)).advance(now)
    twin.advance(19)
    assert (len(made), twin.snapshot()) == (4, room.snapshot())


@share(0.2)
@given(testing.rules(), st.integers(), st.sampled_from([None, 0, 2, 10]))
def test_a_room_is_the_same_whether_it_is_swept_or_restored_for_each_message(rules, seed, grace):
    rng = Random(seed)
    bots = [
        rng.choice([Collector, RandomBot, always(lambda view: 1 / 0)]) for _ in range(rules.players)
    ]
    people = rng.sample(range(rules.players), rng.randrange(4))
    state, pace = jp.new_game(rules, seed=seed), jp.Pace(idle_pass=3)
    live = jp.Room(state=state, people=people, bots=bots, pace=pace, grace=grace)
    clients, now = [Client(seat, RandomBot) for seat in (*people, None)], NOW
    live.advance(now)
    text, cached = live.snapshot(), None
    for _ in range(25):
        now += rng.choice([0, 0.001, 0.4, 0.4, 1.5, 4, 12, -1])
        while (wakeup := live.next_wakeup) is not None and wakeup <= now:
            live.advance(wakeup)
        client = rng.choice(clients)
        message = client.message(
            **({"request": "concede"} if rng.random() < 0.03 else client.choose())
        )
        cached = jp.Room.restore(text, bots, reuse=rng.choice([None, cached]))
        reply = client.hear(cached.receive(client.seat, message, now))
        assert reply == live.receive(client.seat, message, now)
        text = cached.snapshot()
        assert text == live.snapshot()
        assert client.news == list(live.table.news(client.seat))
