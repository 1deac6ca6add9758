"""Bad messages, and the limits on size, rate and tables."""

import asyncio
import json

import pytest
from aiohttp import WSCloseCode
from support.example_client import (
    OPTIONS,
    Visitor,
    eventually,
    on_a_loop,
    open_table,
    partners,
    request,
)
from support.example_server import NO_LIMIT, Host, Rate


def act(**action):
    return {"action": action}


BAD_TEXTS = ["", "{", "null", "[" * 1000, "{}", '{"type": ["join"]}', b"\xff"]
BAD_TEXTS += ['{"cursor": null, "key": 7}', '{"cursor": null, "request": "concede"}']
BAD_MESSAGES = [
    ({"type": "hello", "token": None}, "bad_message"),
    ({"type": "join", "name": 7, "team": "A"}, "bad_message"),
    ({"type": "free", "name": None}, "bad_message"),
    ({"type": "help", "open": "yes"}, "bad_message"),
    ({"action": "pass"}, "bad_message"),
    ({"request": ["rematch"]}, "bad_message"),
    ({"request": "rematch"}, "game_not_over"),
    (act(), "bad_message"),
    (act(type="deal"), "bad_message"),
    (act(type="pass", seat=0, card="\ud800"), "bad_message"),
    (act(type="pass", seat=0, card="3C") | {"cursor": "x"}, "stale_action"),
    (act(type="pass", seat=0, card="AS"), "card_not_held"),
    (act(type="fire", seat=2, tell="cap"), "wrong_seat"),
]


@on_a_loop
async def test_a_bad_message_is_refused_and_harms_nobody(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        heard = len(tunde.messages)
        for text in BAD_TEXTS:
            assert await ngozi.say(text) == "bad_message", text
        for message, code in BAD_MESSAGES:
            assert await ngozi.ask(**message) == code, message
        await ngozi.act("pass", card="3C")
        await eventually(lambda: tunde.view["holder"] == 1)
        assert len(tunde.messages) == heard + 1


@pytest.mark.parametrize("text", ["hello", '{"cursor": null}', '{"token": 1}', '{"token": ""}'])
@on_a_loop
async def test_a_bad_hello_is_sent_away(tmp_path, text):
    async with Host(tmp_path) as host:
        visitor = await Visitor.connect(await open_table(host.url), hello=False)
        await visitor.socket.send_str(text)
        assert await visitor.goodbye() == "bad_message"
        assert visitor.socket.close_code == WSCloseCode.POLICY_VIOLATION


@on_a_loop
async def test_a_client_that_never_says_hello_is_closed(tmp_path):
    async with Host(tmp_path, patience=0.05) as host:
        visitor = await Visitor.connect(await open_table(host.url), hello=False)
        await visitor.closed
        assert all("bye" in message for message in visitor.messages)


@on_a_loop
async def test_a_client_that_answers_no_ping_is_closed(tmp_path):
    async with Host(tmp_path, patience=0.5) as host:
        await (await Visitor.connect(await open_table(host.url), autoping=False)).closed
        await eventually(lambda: not host.hall.clients)


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        ({"json": OPTIONS | {"players": 5}}, 400, "players must be 4, 6 or 8, not 5"),
        ({"json": OPTIONS | {"in_the_room": "no"}}, 400, "in_the_room must be"),
        ({"json": OPTIONS | {"bots": "hard"}}, 400, "not 'hard'"),
        ({"json": OPTIONS | {"bots": "level11"}}, 400, "not 'level11'"),
        ({"json": OPTIONS | {"word": "R2D2"}}, 400, "word must be 1 to 16 letters"),
        ({"json": OPTIONS | {"sign_changes_per_round": -1}}, 400, "sign_changes_per_round must"),
        ({"json": {}}, 400, "players, in_the_room and bots"),
        ({"data": b"\xff", "headers": {"Content-Type": "application/json"}}, 400, "bad_message"),
        ({"data": json.dumps(OPTIONS)}, 415, "application/json"),
        ({"json": OPTIONS | {"bots": "x" * 2000}}, 413, "1024"),
    ],
)
@on_a_loop
async def test_bad_options_open_no_table(tmp_path, body, status, says):
    async with Host(tmp_path) as host:
        response, text = await request("POST", f"{host.url}/tables", **body)
        assert (response.status, says in text) == (status, True), text
        with host.hall.engine.connect() as db:
            assert db.exec_driver_sql("SELECT * FROM lobbies").all() == []


@on_a_loop
async def test_only_a_message_past_the_limit_closes_a_socket_and_only_its_own(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        assert await ngozi.say('{"cursor": null}'.ljust(1024)) is None
        await ngozi.socket.send_str('{"cursor": null}'.ljust(1025))
        await ngozi.closed
        assert ngozi.socket.close_code == WSCloseCode.MESSAGE_TOO_BIG
        await tunde.act("fire", tell="cap")


@on_a_loop
async def test_too_many_messages_end_a_connection_and_a_new_one_does_not_reset_the_count(tmp_path):
    async with Host(tmp_path, message_rate=Rate(burst=6, per_second=1)) as host:
        link, _, tunde = await partners(host.url)
        assert [await tunde.attempt("fire", tell="cap") for _ in range(4)] == [None] * 3 + [
            "too_fast"
        ]
        assert await (await Visitor.connect(link, tunde.token)).goodbye() == "too_fast"
        host.now += 1
        assert (await Visitor.connect(link, tunde.token)).you == 2


@on_a_loop
async def test_the_oldest_watcher_gives_way_and_no_player_does(tmp_path):
    async with Host(tmp_path, max_watchers=1) as host:
        link, ngozi, _ = await partners(host.url)
        first, second = [await Visitor.connect(link) for _ in range(2)]
        assert await first.goodbye() == "replaced"
        assert (await Visitor.connect(link, ngozi.token)).you == 0
        assert ((await second.sync()).bye, (await ngozi.sync()).bye) == (None, None)


@on_a_loop
async def test_sign_changes_have_a_limit_of_their_own_which_counts_no_refusal(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        tells = ("lean", "sip", "tap", "nod", "wink")
        codes = [await ngozi.attempt("set_sign", sign=[tell]) for tell in tells]
        assert codes == ["tell_not_on_table", None, None, None, "too_many_signs"]
        await tunde.act("set_sign", sign=["cap"])
        host.skip(5)
        await ngozi.act("set_sign", sign=["wink"])


@on_a_loop
async def test_a_client_that_takes_nothing_is_cut_off_and_holds_up_nobody(tmp_path, monkeypatch):
    async with Host(tmp_path, max_backlog=5, sign_rate=NO_LIMIT) as host:
        link, ngozi, tunde = await partners(host.url)
        # This is what a send does once the peer's window and our buffers are full.
        stuck = host.hall.visitors(link[-16:])[1].send.__self__._socket
        monkeypatch.setattr(stuck, "send_str", lambda text: asyncio.Event().wait())
        for _ in range(7):
            await ngozi.act("set_sign", sign=["sip"])
        await tunde.closed
        await eventually(lambda: ngozi.lobby["seats"][2]["away"])


@on_a_loop
async def test_tables_cannot_be_opened_without_end(tmp_path):
    async with Host(tmp_path, table_rate=Rate(burst=1, per_second=1)) as host:
        await open_table(host.url)
        response, text = await request("POST", f"{host.url}/tables", json=OPTIONS)
        assert (response.status, json.loads(text)["code"]) == (503, "busy")
        host.skip(1)
        await open_table(host.url)
