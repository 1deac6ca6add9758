"""Nothing that was seen is lost: to a kill, a restart, or a disk that takes no more."""

import asyncio
import contextlib
import os
import re
import sqlite3
import subprocess
import sys

import pytest
from support.example_client import (
    OPTIONS,
    Visitor,
    eventually,
    on_a_loop,
    open_table,
    partners,
    request,
)
from support.example_server import ROOT, Host, one_letter, unable_to_save

import jackpot as jp


@contextlib.asynccontextmanager
async def command(folder):
    """The documented command, on the real clock. It is killed without warning at the end."""
    arguments = ["-m", "examples.browser", "--port", "0", "--data", str(folder)]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, cwd=ROOT, stdout=subprocess.PIPE
    )
    try:
        yield re.search(r"http://127\.0\.0\.1:\d+", (await process.stdout.readline()).decode())[0]
    finally:
        process.kill()
        await process.communicate()


@on_a_loop
async def test_a_server_killed_in_mid_round_resumes(tmp_path):
    async with command(tmp_path) as url:
        response, page = await request("GET", url)
        assert "<title>Jackpot</title>" in page
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        link, ngozi, _ = await partners(url)
        await ngozi.act("pass", card=ngozi.view["hand"][0])
        while ngozi.view["passes"] < 2:  # A bot's, on the server's own timer.
            await asyncio.sleep(0.2)
            await ngozi.do()
    await ngozi.closed

    async with command(tmp_path) as url:
        back = await Visitor.connect(f"{url}/tables/{link[-16:]}", ngozi.token)
        assert (back.you, back.frame["paused"]) == (0, False)
        assert back.news[: len(ngozi.news)] == ngozi.news


@on_a_loop
async def test_a_lobby_survives_a_restart(tmp_path):
    async with Host(tmp_path) as host:
        link = await open_table(host.url, players=8, bots="expert")
        ngozi = await Visitor.seated(link, "Ngozi", "B")
    async with Host(tmp_path, port=host.port):
        assert (await Visitor.connect(link, ngozi.token)).lobby == ngozi.lobby


@on_a_loop
async def test_after_a_restart_a_bot_stands_in_for_whoever_does_not_return(tmp_path):
    async with Host(tmp_path) as host:
        link, _, tunde = await partners(host.url)
    async with Host(tmp_path, port=host.port, now=host.now + 30) as host:
        tunde = await Visitor.connect(link, tunde.token)
        assert (tunde.frame["bot_seats"], tunde.frame["now"]) == ([1, 3], 0)
        host.skip(host.settings.grace)
        assert (await tunde.sync()).frame["bot_seats"] == [0, 1, 3]


@on_a_loop
async def test_a_game_waits_while_it_cannot_be_saved_and_then_gets_its_ending(tmp_path, caplog):
    async with Host(tmp_path, new_game=one_letter) as host:
        link, ngozi, tunde = await partners(host.url)
        await tunde.act("call", target=0)
        with unable_to_save(tmp_path):
            assert await ngozi.attempt("fire", tell="cap") == "cannot_save"
            assert await tunde.ask(request="rematch") == "cannot_save"
            assert tunde.messages[-1]["saved"] is False
            host.now += 30
            late = await Visitor.connect(link)
            assert await late.ask(type="join", name="Bola", team="B") == "cannot_save"
            response, _ = await request("POST", f"{host.url}/tables", json=OPTIONS)
            assert (response.status, late.view["phase"], late.you) == (503, "beat", None)
        await ngozi.do()
        assert ngozi.messages[-1]["saved"] is True
        assert (ngozi.frame["now"], ngozi.frame["paused"], ngozi.view["tell_log"]) == (0, False, [])
        host.skip(4)
        await (await tunde.sync()).do(request="rematch")
        assert host.hall.record(link[-16:], 1).final.winner is jp.Team.B
    assert caplog.text.count("cannot be saved, so it waits: database is locked") == 1


@on_a_loop
async def test_what_the_timer_cannot_save_is_not_sent(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url)
        await ngozi.act("pass", card="3C")
        with unable_to_save(tmp_path):
            host.now += 2
            await eventually(lambda: ngozi.messages[-1]["saved"] is False)
            assert ngozi.view["passes"] == 1
        await eventually(lambda: ngozi.view["passes"] == 2)


@pytest.mark.parametrize(
    "damage",
    ["rooms SET snapshot = '{}'", "lobbies SET lobby = '[]'", "lobbies SET version = 4"],
)
@on_a_loop
async def test_a_damaged_row_closes_only_its_own_table(tmp_path, damage, caplog):
    async with Host(tmp_path) as host:
        (link, ngozi, _), (other, bola, _) = [await partners(host.url) for _ in range(2)]
    with contextlib.closing(sqlite3.connect(tmp_path / "tables.db")) as db, db:
        db.execute(f"UPDATE {damage} WHERE name = ?", [link[-16:]])
    async with Host(tmp_path, port=host.port):
        assert await (await Visitor.connect(link, ngozi.token)).goodbye() == "damaged"
        assert (await Visitor.connect(other, bola.token)).view["seat"] == 0
    assert f"Cannot read table {link[-16:]}" in caplog.text


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
@on_a_loop
async def test_the_store_is_private_holds_no_token_and_is_synced_at_each_commit(tmp_path):
    async with Host(tmp_path / "my data?") as host:
        _, ngozi, _ = await partners(host.url)
        with host.hall.engine.connect() as db:
            assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert all(path.stat().st_mode & 0o077 == 0 for path in tmp_path.rglob("*"))
    stored = (tmp_path / "my data?" / "tables.db").read_bytes()
    assert (b"Ngozi" in stored, ngozi.token.encode() in stored) == (True, False)
