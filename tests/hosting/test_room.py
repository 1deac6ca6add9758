"""A room's side of the protocol: messages, cursors, retries, rematches and conceding."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.positions import position
from support.rooms import Client, arranged_room
from support.scripted import Script
from support.wire import fits

import jackpot as jp
from jackpot import (
    Call,
    Fire,
    Pass,
    Phase,
    Reason,
    codec,
    testing,  # noqa: F401  (It registers our types with Hypothesis.)
)
from jackpot.bots import Collector

FOUR, NOW = jp.Rules(players=4), 1_798_000_000


def test_people_and_bots_play_a_whole_game_and_each_client_hears_all_its_news_once():
    room = jp.Room(state=jp.new_game(FOUR, seed=4), people=[0, 2], bots=Collector)
    clients, now = [Client(seat, Collector) for seat in (0, 2, None)], NOW
    while room.table.state.phase is not Phase.OVER:
        for client in clients:
            client.play(room, now := now + 0.25)
    for client in clients:
        client.say(room, now)
        assert client.news == list(room.table.news(client.seat))
    assert set(room.table.record.sources) == {"person", "bot", "host"}
    assert room.next_wakeup is None


def test_a_reply_is_in_the_codec_and_the_schema_and_so_is_a_message():
    room, ada = arranged_room(), Client(0)
    ada.say(room, 0)
    for message in ({"action": Pass(0, "AS")}, {"request": "concede"}):
        reply = ada.say(room, 1, **message)
        assert codec.loads(codec.dumps(reply), jp.Reply) == reply
        assert fits(codec.to_data(reply), "Reply")
        assert fits(json.loads(ada.sent), "ClientMessage")
    with pytest.raises(jp.DecodeError, match="conceding: expected seats from 0 to 3"):
        codec.from_data(codec.to_data(reply) | {"conceding": [4]}, jp.Reply)


def test_a_lost_reply_loses_no_news_and_plays_nothing_twice():
    room, ada = arranged_room(), Client(0)
    ada.say(room, 0)
    lost = ada.say(room, 1, action=Fire(0, "cap"))
    again = jp.Room.restore(room.snapshot(), Script()).receive(0, ada.sent, 1)
    assert (again, again.refused, again.frame.news) == (lost, None, (jp.Fired(1, 0, "cap"),))
    other = ada.sent.replace('"cap"', '"yawn"')
    assert room.receive(0, other, 1).refused.code is Reason.KEY_REUSED
    assert room.table.state.moves == 1


def test_an_action_is_judged_by_what_its_cursor_had_seen():
    room, ada, bisi = arranged_room(people=[1, 2]), Client(1), Client(2)
    ada.say(room, 0), bisi.say(room, 0)
    ada.say(room, 1, action=jp.Suspect(1, 0))
    late = bisi.say(room, 1, action=Call(2))
    assert late.refused == jp.Refusal(Reason.STALE_CALL, Reason.STALE_CALL.message)
    assert bisi.say(room, 1, action=Call(2)).refused is None


def foreign_cursors():
    """Cursors from another room, from a game that was rolled back, and from nowhere."""
    elsewhere = jp.Room(state=jp.new_game(FOUR, seed=1), people=range(4))
    yield Client(0).say(elsewhere, 0).cursor
    for tells in (1, 2):
        room, ada = arranged_room(), Client(0)
        ada.say(room, 0)
        for _ in range(tells):
            ada.say(room, 0.5, action=Fire(0, "nod"))
        yield ada.cursor
    yield from ("", "2", "9.0.0.0", "1.1.1.1", "1.0.0.0\n", "١.0.0.0", "1" * 3_000)  # noqa: RUF001


@pytest.mark.parametrize("cursor", [*foreign_cursors()], ids=lambda cursor: ascii(cursor[:20]))
def test_a_cursor_that_the_room_does_not_know_gets_the_whole_picture_and_plays_nothing(cursor):
    room, ada = arranged_room(), Client(0)
    ada.say(room, 0)
    ada.say(room, 1, action=Fire(0, "cap"))
    assert room.update(0, cursor, 1).frame.news == room.table.news(0)
    for message in ({"action": Fire(0, "cap")}, {"request": "concede"}):
        ada.cursor = cursor
        reply = ada.say(room, 1, **message)
        assert (reply.refused.code, reply.frame.news) == (Reason.STALE_ACTION, room.table.news(0))
    assert (room.table.state.moves, reply.conceding) == (1, set())


FIRE = {"type": "fire", "seat": 0, "tell": "cap"}


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({"cursor": ..., "action": FIRE}, "key: missing"),
        ({"cursor": None, "key": "k", "action": FIRE}, "cursor: missing"),
        ({"key": "k", "action": FIRE}, "cursor: missing"),
        ({"cursor": ..., "request": "concede"}, "key: missing"),
        ({"cursor": ..., "key": "k", "action": FIRE, "request": "concede"}, "not both"),
        ({"cursor": ..., "key": "k", "request": "win"}, "expected one of rematch, concede"),
        ({"cursor": ..., "key": "k", "action": {"type": "deal"}}, "action.type: expected"),
        ({"cursor": ..., "key": "k", "action": {"type": "concede", "team": "B"}}, "action.type"),
        ({"cursor": ..., "key": "k", "actoin": FIRE}, "unknown key 'actoin'"),
        ({"cursor": ..., "key": 7, "action": FIRE}, "key: expected a text of 1 to 100"),
        ({"cursor": 1, "key": "k", "action": FIRE}, "cursor: expected a string"),
    ],
)
@pytest.mark.parametrize("form", [json.dumps, lambda m: json.dumps(m).encode(), dict])
def test_a_bad_message_is_refused_with_its_cause_and_still_gets_its_news(message, words, form):
    room, ada = arranged_room(), Client(0)
    ada.say(room, 0)
    known = message.get("cursor") is ...
    reply = room.receive(0, form(message | ({"cursor": ada.cursor} if known else {})), 1)
    assert (reply.refused.code, words in reply.refused.message) == (Reason.BAD_MESSAGE, True)
    assert (reply.key, len(reply.frame.news)) == (
        "k" if message.get("key") == "k" else None,
        not known,
    )
    assert room.table.state.moves == 0


def test_the_size_limit_is_exact():
    hello, room = '{"cursor": null}', arranged_room()
    assert room.receive(0, hello.ljust(4_000), 0).refused is None
    assert "too long" in room.receive(0, hello.ljust(4_001), 0).refused.message
    assert "too large" in room.receive(0, {"cursor": "x" * 4_001}, 0).refused.message


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from([*FIRE, "card", "sign"]), inner)
    ),
    max_leaves=6,
)
ACTIONS = st.from_type(jp.Action).map(codec.to_data)


@given(st.data())
def test_nothing_that_a_client_sends_raises(data):
    room = arranged_room()
    cursor = Client(0).say(room, 0).cursor
    parts = {
        "cursor": st.just(cursor) | JUNK,
        "key": st.just("k") | JUNK,
        "action": ACTIONS | JUNK,
        "request": st.sampled_from(["rematch", "concede"]) | JUNK,
    }
    message = st.fixed_dictionaries({}, optional=parts)
    text = data.draw(message | message.map(json.dumps) | JUNK | st.binary() | st.just("[" * 3_999))
    reply = room.receive(data.draw(st.sampled_from([0, 1, None])), text, 1)
    assert codec.loads(codec.dumps(reply), jp.Reply) == reply
    assert jp.Room.restore(room.snapshot(), Script()).snapshot() == room.snapshot()


@pytest.mark.parametrize(
    ("seat", "message", "code"),
    [
        (None, {"action": Fire(0, "cap")}, Reason.NO_SEAT),
        (None, {"request": "concede"}, Reason.NO_SEAT),
        (1, {"action": Fire(1, "cap")}, Reason.BOT_SEAT),
        (1, {"request": "concede"}, Reason.BOT_SEAT),
        (2, {"action": Fire(0, "cap")}, Reason.WRONG_SEAT),
        (2, {"action": Pass(2, "2D")}, Reason.NOT_HOLDER),
        (2, {"request": "rematch"}, Reason.GAME_NOT_OVER),
    ],
)
def test_a_client_can_do_only_what_is_its_to_do(seat, message, code):
    room, client = arranged_room(), Client(seat)
    Client(0).say(room, 0), client.say(room, 0)
    reply = client.say(room, 0, **message)
    assert (reply.refused.code, reply.key) == (code, json.loads(client.sent)["key"])
    assert (room.table.state, room.game) == (position(), 1)


def test_an_update_comes_only_when_a_client_would_see_something_and_changes_nothing():
    room, ada = arranged_room(grace=5), Client(0)
    ada.say(room, 0)
    room.advance(4)  # The bots have woken.
    before = room.snapshot()
    assert room.update(0, ada.cursor, 99) is None
    assert room.update(0, None, 4).frame.news == room.table.news(0)
    assert room.snapshot() == before
    ada.say(room, 4)
    room.advance(5)
    update = room.update(0, ada.cursor, 5)
    assert (update.frame.news, update.frame.bot_seats, update.key) == ((), {1, 2, 3}, None)
    assert room.update(0, update.cursor, 5) is None


def test_a_client_that_is_given_another_seat_is_sent_that_seats_view():
    room = arranged_room()
    cursor = Client(0).say(room, 0).cursor
    assert room.update(0, cursor, 0) is None
    assert room.update(2, cursor, 0).frame.view.seat == 2


def test_a_frames_cursor_or_a_made_bot_is_named_as_the_hosts_mistake():
    room = arranged_room()
    with pytest.raises(jp.InvalidValue, match="a Reply's cursor or None, not 1"):
        room.update(0, Client(0).say(room, 0).frame.cursor, 0)
    with pytest.raises(jp.InvalidValue, match=r"must be a class or .* not a Collector object"):
        jp.Room(people=[0], bots=Collector(Random(0)))


def test_a_pause_that_a_client_missed_still_brings_its_countdowns_up_to_date():
    room, watcher = arranged_room(), Client(None)
    Client(0).say(room, 0), watcher.say(room, 0)
    room.pause(1), room.unpause(4)
    assert room.update(None, watcher.cursor, 4).frame.now == 1


def finished_room():
    room, clients = arranged_room(word="J", tags={"seat 0": "Ada"}), [Client(0), Client(2)]
    clients[0].say(room, 0)
    clients[0].say(room, 0, action=Call(0))
    for client in clients:
        assert client.say(room, 5).frame.view.phase is Phase.OVER
    return room, *clients


def test_two_people_who_ask_for_a_rematch_at_once_get_one_and_the_deal_moves_on():
    room, ada, bisi = finished_room()
    old = room.table
    replies = [client.say(room, 3_600, request="rematch") for client in (ada, bisi)]
    replies.append(room.receive(0, ada.sent, 3_600))
    for reply in replies:
        assert (reply.game, reply.refused, reply.ended) == (2, None, old.view(None))
        assert [type(event) for event in reply.frame.news] == [jp.Dealt]
    state = room.table.state
    assert (state.dealer, state.tells, state.rules) == (1, old.state.tells, old.state.rules)
    assert (room.table.bot_seats, room.table.record.tags) == ({1, 3}, {"seat 0": "Ada"})
    assert ada.say(room, 3_601).ended is None


def test_each_rematch_has_deals_of_its_own():
    hands = set()
    for _ in range(2):
        room, ada, _ = finished_room()
        ada.say(room, 9, request="rematch")
        hands.add(room.table.state.hands)
    assert len(hands) == 2


def test_what_was_meant_for_the_last_game_does_nothing_to_this_one():
    room, ada, bisi = finished_room()
    ada.say(room, 9, request="rematch")
    asked, old = ada.sent, bisi.cursor
    for message in ({"action": jp.Suspect(2, 1)}, {"request": "concede"}):
        bisi.cursor = old
        assert bisi.say(room, 9, **message).refused.code is Reason.STALE_ACTION
    room.table.concede(None, 9)
    assert room.receive(0, asked, 10).game == 2


def test_a_game_is_over_at_the_end_of_some_call_so_the_host_can_keep_its_record():
    room, ada = arranged_room(word="J"), Client(0)
    ada.say(room, 0)
    ada.say(room, 0, action=Call(0))
    reply = ada.say(room, 5, request="rematch")
    assert (reply.refused.code, reply.frame.view.phase) == (Reason.GAME_NOT_OVER, Phase.OVER)


def test_a_name_that_changes_after_a_game_is_for_the_next():
    room, ada, _ = finished_room()
    room.update_tags({"seat 2": "Bisi"})
    room = jp.Room.restore(room.snapshot(), Script())
    assert room.table.record.tags == {"seat 0": "Ada"}
    ada.say(room, 9, request="rematch")
    room.update_tags({"seat 0": None})
    assert room.table.record.tags == {"seat 2": "Bisi"}


def test_a_team_concedes_when_all_who_are_present_have_asked_and_only_they_know():
    room = arranged_room(people=[0, 1, 2])
    ada, chidi, bisi, watcher = clients = [Client(seat) for seat in (0, 1, 2, None)]
    for client in clients:
        client.say(room, 0)
    assert ada.say(room, 1, request="concede").conceding == {0}
    assert room.update(2, bisi.cursor, 1).conceding == {0}
    assert [room.update(each.seat, each.cursor, 1) for each in (chidi, watcher)] == [None, None]
    view = bisi.say(room, 2, request="concede").frame.view
    assert (view.winner, view.early_end) == (jp.Team.B, jp.EarlyEnd.CONCEDED)
    assert room.receive(2, bisi.sent, 3).refused is None
    assert chidi.say(room, 3, request="concede").refused.code is Reason.GAME_OVER


@pytest.mark.parametrize(("bisi_stays", "over"), [(45, True), (50, False)])
def test_a_teammate_who_leaves_is_not_waited_for_but_an_old_request_has_lapsed(bisi_stays, over):
    room, ada, bisi = arranged_room(), Client(0), Client(2)
    ada.say(room, 0)
    ada.say(room, 0, request="concede")
    for now in range(5, 100, 5):
        ada.say(room, now)
        if now <= bisi_stays:
            bisi.say(room, now)
    assert (room.table.state.phase is Phase.OVER) == over


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda room: jp.Room(FOUR, people=[0, 2]), "no factory for seat 1"),
        (lambda room: jp.Room(FOUR, people=[4], bots=Collector), "seat must be from 0 to 3"),
        (lambda room: jp.Room(FOUR, people=2, bots=Collector), "people must be a list"),
        (lambda room: jp.Room(FOUR, people=range(4), bots={0: "expert"}), "bot for seat 0"),
        (lambda room: jp.Room(FOUR, people=range(4), grace=-1), "grace"),
        (lambda room: jp.Room(FOUR, people=range(4), pace=20), "pace"),
        (lambda room: jp.Room(jp.Rules(), state=position()), "own rules"),
        (lambda room: jp.Room.restore(room.snapshot()), "no factory for seat 0"),
        (lambda room: jp.Room.restore(room.snapshot(), Collector, reuse=room.table), "reuse"),
        (lambda room: jp.Room(FOUR, range(4)).set_people([0], 0), "no factory for seat 1"),
        (lambda room: room.receive(4, "{}", 0), "seat"),
        (lambda room: room.receive(0, "{}", None), "now"),
        (lambda room: room.update("0", None, 0), "seat"),
    ],
)
def test_the_hosts_own_mistake_is_named(attempt, named):
    with pytest.raises(jp.InvalidValue, match=named):
        attempt(arranged_room())
