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
from support.example_server import Host, Rate

import jackpot as jp

NO_LIMIT = Rate(burst=10**6, per_second=0)


def act(seen=0, **action):
    return json.dumps({"type": "act", "action": action, "seen": seen})


BAD_MESSAGES = {
    "": "malformed",
    "{": "malformed",
    "null": "malformed",
    "[" * 1000: "malformed",
    "{}": "malformed",
    '{"type": ["act"]}': "malformed",
    '{"type": "hello", "token": null}': "malformed",
    '{"type": "join", "name": 7, "team": "A"}': "malformed",
    '{"type": "act", "action": "pass", "seen": 0}': "malformed",
    '{"type": "clear", "name": null}': "malformed",
    '{"type": "help", "open": "yes"}': "malformed",
    '{"type": "act", "action": {"type": "pass", "card": "3C"}, "seen": 1, "key": 7}': "malformed",
    act(): "malformed",
    act(type="pass", seat=0, card="1X"): "malformed",
    act(type="pass", seat=0, card="\ud800"): "malformed",
    act(type="pass", seat=float("nan"), card="3C"): "malformed",
    act(type="pass", seat=0, card="3C", seen=-1): "malformed",
    act(type="pass", seat=0, card="3C", seen=10**400): "malformed",
    act(type="pass", seat=0, card="AS"): "card_not_held",
    act(type="fire", seat=2, tell="cap"): "wrong_seat",
    act(type="deal"): "host_action",
}


@on_a_loop
async def test_a_bad_message_gets_an_error_and_harms_nobody(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        heard = len(tunde.frames)
        for text, code in BAD_MESSAGES.items():
            await ngozi.socket.send_str(text)
            assert (await ngozi.next("error"))["code"] == code, text
        await ngozi.socket.send_bytes(b"\xff")
        assert (await ngozi.next("error"))["code"] == "malformed"

        await ngozi.act("pass", card="3C")
        await tunde.hears("passed")
        assert len(tunde.frames) == heard + 1


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        '{"type": "start"}',
        '{"type": "hello", "token": 1}',
        '{"type": "hello", "token": "short", "shared": true}',
    ],
)
@on_a_loop
async def test_a_bad_hello_is_sent_away(tmp_path, text):
    async with Host(tmp_path) as host:
        visitor = await Visitor.connect(host.url + await open_table(host.url), hello=False)
        await visitor.socket.send_str(text)
        assert (await visitor.next("bye"))["code"] == "malformed"
        await visitor.closed
        assert visitor.socket.close_code == WSCloseCode.POLICY_VIOLATION


@on_a_loop
async def test_a_client_that_never_says_hello_is_closed(tmp_path):
    async with Host(tmp_path, patience=0.05) as host:
        visitor = await Visitor.connect(host.url + await open_table(host.url), hello=False)
        await visitor.closed
        assert all(frame["type"] == "bye" for frame in visitor.frames)


@on_a_loop
async def test_a_client_that_answers_no_ping_is_closed(tmp_path):
    async with Host(tmp_path, patience=0.3) as host:
        path = await open_table(host.url)
        await (await Visitor.connect(host.url + path, autoping=False)).closed
        await eventually(lambda: not host.room(path).clients)


@pytest.mark.parametrize("table_id", ["0" * 16, "inner", "inner%2F.", "%00", "x" * 300])
@on_a_loop
async def test_only_a_tables_own_id_finds_it(tmp_path, table_id):
    async with Host(tmp_path) as host:
        path = await open_table(host.url)
        (tmp_path / path.rpartition("/")[2]).rename(tmp_path / "inner")
        visitor = await Visitor.connect(f"{host.url}/tables/{table_id}")
        assert (await visitor.next("bye"))["code"] == "no_table"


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
        ({"data": b"\xff", "headers": {"Content-Type": "application/json"}}, 400, "malformed"),
        ({"data": json.dumps(OPTIONS)}, 415, "application/json"),
        ({"json": OPTIONS | {"bots": "x" * 2000}}, 413, "1024"),
    ],
)
@on_a_loop
async def test_bad_options_open_no_table(tmp_path, body, status, says):
    async with Host(tmp_path) as host:
        response, text = await request("POST", f"{host.url}/tables", **body)
        assert (response.status, says in text) == (status, True), text
        assert list(tmp_path.iterdir()) == []


@on_a_loop
async def test_a_message_that_is_too_long_closes_only_its_own_socket(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        await ngozi.socket.send_str(" " * (host.settings.max_message_bytes + 1))
        await ngozi.closed
        assert ngozi.socket.close_code == WSCloseCode.MESSAGE_TOO_BIG
        await tunde.act("fire", tell="cap")
        await tunde.hears("fired")


@on_a_loop
async def test_too_many_messages_end_a_connection_and_a_new_one_does_not_reset_the_count(tmp_path):
    async with Host(tmp_path, message_rate=Rate(burst=3, per_second=1)) as host:
        path, _, tunde = await partners(host.url)
        for _ in range(4):
            await tunde.act("fire", tell="cap")
        assert (await tunde.next("bye"))["code"] == "too_fast"
        assert tunde.view["tells_left"][2] == 3

        again = await Visitor.connect(host.url + path, tunde.token)
        assert (await again.next("bye"))["code"] == "too_fast"
        host.skip(1)
        again = await Visitor.connect(host.url + path, tunde.token)
        assert (await again.next("table"))["you"] == 2


@on_a_loop
async def test_watchers_are_limited_and_cannot_keep_a_player_out(tmp_path):
    async with Host(tmp_path, max_watchers=1) as host:
        path, ngozi, _ = await partners(host.url)
        watcher = await Visitor.connect(host.url + path)
        await watcher.next("table")
        second = await Visitor.connect(host.url + path)
        assert (await second.next("bye"))["code"] == "crowded"
        back = await Visitor.connect(host.url + path, ngozi.token)
        assert (await back.next("table"))["you"] == 0

        for _ in range(host.settings.message_rate.burst):
            await watcher.catch_up()
        await watcher.send(type="start")
        assert (await watcher.next("bye"))["code"] == "too_fast"


@on_a_loop
async def test_sign_changes_have_a_limit_of_their_own(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        for tell in ("sip", "tap", "nod", "wink"):
            await ngozi.act("set_sign", sign=[tell])
        assert (await ngozi.next("error"))["code"] == "too_many_signs"
        assert ngozi.view["sign"] == ["nod"]
        await tunde.act("set_sign", sign=["cap"])
        assert (await ngozi.hears("sign_changed"))["sign"] == ["cap"]
        host.skip(5)
        await ngozi.act("set_sign", sign=["wink"])
        assert (await ngozi.hears("sign_changed"))["sign"] == ["wink"]


@on_a_loop
async def test_a_refused_sign_change_is_not_counted(tmp_path):
    async with Host(tmp_path, sign_rate=Rate(burst=1, per_second=0)) as host:
        _, ngozi, _ = await partners(host.url)
        for _ in range(2):
            await ngozi.act("set_sign", sign=["lean"])  # It is not one of this table's tells.
            assert (await ngozi.next("error"))["code"] != "too_many_signs"
        await ngozi.act("set_sign", sign=["nod"])
        assert (await ngozi.hears("sign_changed"))["sign"] == ["nod"]


@on_a_loop
async def test_a_client_that_takes_nothing_is_cut_off_and_holds_up_nobody(tmp_path, monkeypatch):
    async with Host(tmp_path, max_backlog=5, sign_rate=NO_LIMIT) as host:
        path, ngozi, tunde = await partners(host.url)
        # This is what a send does once the peer's window and our buffers are full.
        stuck = host.room(path).clients[1]._socket
        monkeypatch.setattr(stuck, "send_str", lambda text: asyncio.Event().wait())
        for _ in range(7):
            await ngozi.act("set_sign", sign=["sip"])
            await ngozi.hears("sign_changed")
        await tunde.closed
        await ngozi.until(lambda frame: frame["seats"][2]["away"])


@on_a_loop
async def test_an_abandoned_table_gives_up_its_place_and_its_link_still_works(tmp_path):
    async with Host(tmp_path, max_tables=1) as host:
        path, ngozi, tunde = await partners(host.url)
        response, text = await request("POST", f"{host.url}/tables", json=OPTIONS)
        assert (response.status, json.loads(text)["code"]) == (503, "full")

        await ngozi.leave()
        await tunde.leave()
        await eventually(lambda: not host.room(path).clients)
        host.skip(host.settings.abandoned_after)
        idle = await Visitor.seated(host.url + await open_table(host.url), "Bola", "A")
        back = await Visitor.connect(host.url + path, ngozi.token)
        assert (await back.next("bye"))["code"] == "full"

        host.skip(host.settings.abandoned_after)
        back = await Visitor.connect(host.url + path, ngozi.token)
        await back.next("table")
        assert back.view == ngozi.view
        assert (await idle.next("bye"))["code"] == "put_away"


@on_a_loop
async def test_a_finished_table_gives_up_its_place_once_it_is_empty(tmp_path):
    short = jp.new_game(jp.Rules(players=4, max_moves=1))
    async with Host(tmp_path, max_tables=1, new_game=lambda _: short) as host:
        path, ngozi, tunde = await partners(host.url)
        await ngozi.act("suspect", target=1)
        await ngozi.hears("game_ended")
        response, _ = await request("POST", f"{host.url}/tables", json=OPTIONS)
        assert response.status == 503
        await ngozi.leave()
        await tunde.leave()
        await eventually(lambda: not host.room(path).clients)
        assert await open_table(host.url) != path
