"""Stalled lines, repeated messages, other sites' pages, and how sockets close."""

import socket

import aiohttp
import pytest
from aiohttp import WSCloseCode
from support.example_client import Visitor, eventually, on_a_loop, open_table, partners
from support.example_server import Host, Rate, settings
from support.stalling_proxy import StallingProxy


def test_a_silent_line_is_noticed_within_the_grace(tmp_path):
    defaults = settings.Settings(tmp_path)
    assert 1.5 * defaults.patience < defaults.grace


@on_a_loop
async def test_the_grace_of_a_stalled_player_runs_from_their_last_word(tmp_path):
    async with Host(tmp_path) as host, StallingProxy(host.port) as proxy:
        path, ngozi, tunde = await partners(host.url)
        # Only the next socket is impatient, so that a busy machine cannot cut off the others.
        host.hall.settings = settings.Settings(tmp_path, patience=1)
        stalled = await Visitor.connect(proxy.url + path, ngozi.token)
        await stalled.next("table")
        proxy.stall()
        await tunde.until(lambda frame: frame["seats"][0]["away"])
        assert not stalled.closed.done()

        table = host.room(path).table
        host.skip(host.settings.grace - 1.5 - 0.001)
        assert 0 not in table.bot_seats
        host.skip(0.001)
        assert 0 in table.bot_seats


@on_a_loop
async def test_a_socket_that_was_given_up_in_a_stall_is_no_error(tmp_path, caplog):
    async with Host(tmp_path) as host:
        path = await open_table(host.url)
        handshake = (
            f"GET {path}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        # This blocks the server's loop, so the request and the close reach it together.
        with socket.create_connection(("127.0.0.1", host.port)) as line:
            line.sendall(handshake.encode())
        await Visitor.seated(host.url + path, "Ngozi", "A")
    assert caplog.text == ""


@on_a_loop
async def test_a_move_that_arrives_twice_is_played_once(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url)
        fire = {"type": "fire", "seat": 0, "tell": "cap"}
        for key in ("first", "first", "second"):
            await ngozi.send(type="act", action=fire, seen=1, key=key)
            assert await ngozi.next("done") == {"type": "done", "key": key}
        assert ngozi.view["tells_left"][0] == 4
        await ngozi.send(type="act", action=fire | {"seat": 1}, seen=1, key="third")
        assert (await ngozi.next("error"))["key"] == "third"


@on_a_loop
async def test_pings_are_answered_and_have_a_limit_of_their_own(tmp_path):
    async with Host(tmp_path, message_rate=Rate(burst=3, per_second=0)) as host:
        _, _, tunde = await partners(host.url)
        for _ in range(3):
            await tunde.socket.send_str('{"type":"ping"}')
            await tunde.next("pong")
        await tunde.act("fire", tell="cap")
        await tunde.hears("fired")
        await tunde.socket.send_str('{"type":"ping"}')
        assert (await tunde.next("bye"))["code"] == "too_fast"


@on_a_loop
async def test_another_sites_page_gets_no_socket(tmp_path, caplog):
    async with Host(tmp_path, origins=("https://Cards.example/",)) as host:
        link = host.url + await open_table(host.url)
        for origin in ("https://other.example", "null", "http://127.0.0.1", f"{host.url}.example"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await Visitor.connect(link, origin=origin)
        assert "'https://other.example'. See --origin." in caplog.text
        for origin in (host.url, "https://cards.example", None):
            await (await Visitor.connect(link, origin=origin)).next("table")


@on_a_loop
async def test_a_socket_closes_with_a_code_that_fits_the_cause(tmp_path):
    async with Host(tmp_path, max_watchers=0) as host:
        path = await open_table(host.url)
        (tmp_path / ("f" * 16)).mkdir()
        (tmp_path / ("f" * 16) / "table.json").touch()
        ngozi = await Visitor.seated(host.url + path, "Ngozi", "A")
        await ngozi.send(type="start")
        await eventually(lambda: host.room(path).playing)
        codes = {
            ngozi: WSCloseCode.OK,
            await Visitor.connect(host.url + path): WSCloseCode.TRY_AGAIN_LATER,
            await Visitor.connect(f"{host.url}/tables/none"): WSCloseCode.POLICY_VIOLATION,
            await Visitor.connect(f"{host.url}/tables/{'f' * 16}"): WSCloseCode.INTERNAL_ERROR,
        }
        again = await Visitor.connect(host.url + path, ngozi.token)
        await again.next("table")
        for visitor in codes:
            await visitor.closed
    await again.closed
    assert {visitor: visitor.socket.close_code for visitor in codes} == codes
    assert again.socket.close_code == WSCloseCode.SERVICE_RESTART
