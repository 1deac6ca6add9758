"""Repeated messages, other sites' pages, and how sockets close."""

import socket

import aiohttp
import pytest
from aiohttp import WSCloseCode
from support.example_client import Visitor, on_a_loop, open_table, partners
from support.example_server import Host


@on_a_loop
async def test_a_socket_that_was_given_up_in_a_stall_is_no_error(tmp_path, caplog):
    async with Host(tmp_path) as host:
        link = await open_table(host.url)
        handshake = (
            f"GET /tables/{link[-16:]}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        # This blocks the server's loop, so the request and the close reach it together.
        with socket.create_connection(("127.0.0.1", host.port)) as line:
            line.sendall(handshake.encode())
        await Visitor.seated(link, "Ngozi", "A")
    assert caplog.text == ""


@on_a_loop
async def test_a_move_that_arrives_again_after_a_restart_is_played_once(tmp_path):
    fire = {"type": "fire", "seat": 0, "tell": "cap"}
    async with Host(tmp_path) as host:
        link, ngozi, _ = await partners(host.url)
        message = {"action": fire, "cursor": ngozi.reply["cursor"], "key": "first"}
        await ngozi.do(**message)
    async with Host(tmp_path, port=host.port) as host:
        ngozi = await Visitor.connect(link, ngozi.token)
        await ngozi.do(**message)
        assert ngozi.view["tells_left"][0] == 5


@on_a_loop
async def test_another_sites_page_gets_no_socket(tmp_path, caplog):
    async with Host(tmp_path, origins=("https://Cards.example/",)) as host:
        link = await open_table(host.url)
        for origin in ("https://other.example", "null", "http://127.0.0.1", f"{host.url}.example"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await Visitor.connect(link, origin=origin)
        assert "'https://other.example'. See --origin." in caplog.text
        for origin in (host.url, "https://cards.example", None):
            assert (await Visitor.connect(link, origin=origin)).lobby


@on_a_loop
async def test_a_socket_closes_with_a_code_that_fits_the_cause(tmp_path):
    (tmp_path / ("f" * 16)).mkdir()
    (tmp_path / ("f" * 16) / "table.json").touch()
    async with Host(tmp_path, max_windows=1) as host:
        link, ngozi, _ = await partners(host.url)
        codes = {
            ngozi: WSCloseCode.OK,
            await Visitor.connect(f"{host.url}/tables/none"): WSCloseCode.POLICY_VIOLATION,
            await Visitor.connect(f"{host.url}/tables/{'f' * 16}"): WSCloseCode.INTERNAL_ERROR,
        }
        again = await Visitor.connect(link, ngozi.token)
        for visitor in codes:
            await visitor.closed
    assert await again.goodbye() == "restarting"
    assert {visitor: visitor.socket.close_code for visitor in codes} == codes
    assert again.socket.close_code == WSCloseCode.SERVICE_RESTART
