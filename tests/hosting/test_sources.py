"""A frame says who made each event, and a room goes on from a record."""

import pytest
from support.positions import position
from support.rooms import Client
from support.scripted import Script

import jackpot as jp
from jackpot.bots import RandomBot


def true_sources(record):
    """Each event's source, found by playing the record through."""
    sources, caller = [None] * len(record.start.events), None
    for (_, _, state), source in zip(record.steps(), record.sources, strict=True):
        for event in state.events:
            caller = source if isinstance(event, jp.Called) else caller
            sources.append(caller if isinstance(event, jp.CallSettled) else source)
    return sources


@pytest.mark.parametrize("seed", range(3))
def test_a_frame_has_the_source_of_each_event_that_names_its_seat(seed):
    bots = [None, RandomBot, None, RandomBot]
    table = jp.Table(jp.Rules(players=4), seed=seed, bots=bots, start=0, pace=jp.Pace(idle_pass=2))
    table.set_bot(0, RandomBot, 0)
    for now in range(90):
        table.advance(now)
        table.update_tags({"event": str(now // 7)})
        if now % 9 == 0 and (legal := table.frame(2, now).legal):
            table.submit(2, legal[-1], now)
    truth = true_sources(table.record)
    assert {"person", "bot", "stand_in"} <= set(truth)
    for seat in (0, 1, None):
        shown = [
            None if getattr(event, "seat", None) is None else source
            for event, source in zip(table.news(seat), truth, strict=True)
        ]
        restored = jp.Table.restore(table.snapshot(), RandomBot)
        for since in reversed(range(table.cursor + 1)):
            assert list(restored.frame(seat, 90, since).sources) == shown[since:]


def test_a_call_from_before_the_records_start_has_no_source():
    table = jp.Table(state=jp.apply(position(), jp.Call(2, 0), 0), start=0)
    table.submit(1, jp.Fire(1, "cap"), 1)
    table.advance(4)
    assert table.frame(2, 4).sources == (None, "person", None, None)


def test_a_room_goes_on_from_a_record_at_its_first_message():
    table = jp.Table(state=position(), start=0, tags={"seat 0": "Ada"})
    table.submit(0, jp.Fire(0, "cap"), 2, key="0-0")
    room = jp.Room.resume(table.record, [0, 2], Script(), game=3)
    room.advance(10**9)
    assert (room.next_wakeup, room.table.pace) == (None, table.pace)

    room, ada = jp.Room.restore(room.snapshot(), Script()), Client(0)
    reply = ada.say(room, 2 * 10**9)
    assert (reply.game, reply.frame.now, reply.frame.bot_seats) == (3, 2, {1, 3})
    assert ada.say(room, 2 * 10**9, action=jp.Fire(0, "cap")).refused is None
    assert (room.table.record, room.table.record.tags) == (table.record, {"seat 0": "Ada"})


def test_a_finished_record_waits_for_a_rematch_at_a_rooms_own_pace():
    record = jp.Record(position(), [(0, jp.Concede("A"))])
    room, ada = jp.Room.resume(record, [0], Script(), game=2), Client(0)
    ada.say(room, -5)
    assert (ada.say(room, -5, request="rematch").game, room.table.pace.idle_pass) == (3, 20)


@pytest.mark.parametrize(
    ("wrong", "says"),
    [({"record": "{}"}, "must be a Record"), ({"bots": None}, "seat 1"), ({"game": 0}, "game")],
)
def test_what_cannot_be_resumed_is_refused(wrong, says):
    with pytest.raises(jp.InvalidValue, match=says):
        jp.Room.resume(**{"record": jp.Record(position()), "people": [0], "bots": Script()} | wrong)
