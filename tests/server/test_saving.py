"""Tables on disk: a kill, a torn line, damage, and the files of every version."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.example_client import OPTIONS, Visitor, on_a_loop, open_table, partners, request
from support.example_server import ROOT, Host

import jackpot as jp

SAVED = Path(__file__).parent / "saved" / "version-1"
TABLE_ID = "0123456789abcdef"
PATH = f"/tables/{TABLE_ID}"


@pytest.fixture
def saved(tmp_path):
    """A table in mid-round, whose tokens are "ngozi" and "tunde". Never regenerate its files."""
    return shutil.copytree(SAVED, tmp_path / TABLE_ID)


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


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
async def test_a_server_killed_in_mid_round_resumes(tmp_path, saved):
    async with command(tmp_path) as url:
        response, page = await request("GET", url)
        assert "<title>Jackpot</title>" in page
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        new_path, bola, _ = await partners(url)
        ngozi = await Visitor.connect(url + PATH, "ngozi")
        await Visitor.connect(url + PATH, "tunde")
        await ngozi.next("table")
        await ngozi.act("pass", card="3C")
        await ngozi.until(lambda frame: frame["game"]["view"]["holder"] == 2)  # The alarm rang.

    async with command(tmp_path) as url:
        for path, before in ((new_path, bola), (PATH, ngozi)):
            back = await Visitor.connect(url + path, before.token)
            frame = await back.next("table")
            assert (frame["you"], frame["game"]["paused"]) == (0, False)
            games = [frame["game"] for frame in before.frames if frame.get("game")]
            heard = [news for game in games for news in game["news"]]
            assert frame["game"]["news"][: len(heard)] == heard
        assert back.view["hand"] == ["2H", "5H", "9H", "KH"]
        await back.act("fire", tell="wink")
        assert (await back.hears("fired"))["tell"] == "wink"


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda data: data, id="as saved"),
        pytest.param(lambda data: b"\xef\xbb\xbf" + data, id="byte-order mark"),
        pytest.param(lambda data: data.replace(b"\n", b"\r\n") + b"\r\n", id="Windows line ends"),
        pytest.param(lambda data: data.replace(b'"easy"', b'" Easy "'), id="as typed"),
        pytest.param(bytes.rstrip, id="no last newline"),
    ],
)
@on_a_loop
async def test_version_1_opens_and_plays_on(tmp_path, saved, change):
    for path in saved.iterdir():
        edit(path, change)
    async with Host(tmp_path) as host:
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        frame = await tunde.next("table")
        assert [seat["name"] for seat in frame["seats"]] == ["Ngozi", "Ada", "Túndé", "Bisi"]
        assert tunde.view["hand"] == ["4C", "3D", "2S", "6S"]
        await tunde.act("call", target=0)
        await tunde.hears("called")
        host.skip(4)
        assert (await tunde.hears("round_ended"))["outcome"] == "jackpot"
    assert jp.Record.loads((saved / "game-1.jsonl").read_bytes()).final.score == (1, 0)


@on_a_loop
async def test_version_1_is_upgraded_when_its_seats_change(tmp_path, saved):
    edit(saved / "table.json", lambda data: data.replace(b"Ngozi", rb"\u3164"))  # Once allowed.
    edit(saved / "game-1.jsonl", lambda data: data.replace(b'"JACKPOT"', b'"J"'))
    async with Host(tmp_path) as host:
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        await tunde.next("table")
        await tunde.act("call", target=0)
        await tunde.hears("called")
        host.skip(4)
        await tunde.send(type="join", name="Tunde", team="B")
        await tunde.until(lambda frame: frame["you"] == 1)
    upgraded = json.loads((saved / "table.json").read_text())
    assert (upgraded["version"], upgraded["reseated"]) == (2, True)
    assert upgraded["options"]["sign_changes_per_round"] is None
    async with Host(tmp_path) as host:
        frame = await (await Visitor.connect(host.url + PATH, "tunde")).next("table")
    assert (frame["you"], frame["game"]) == (1, None)
    played = [player["name"] for player in frame["summary"]["players"]]
    assert played == ["\u3164", "Ada", "Túndé", "Bisi"]


@on_a_loop
async def test_version_2_opens_between_games(tmp_path):
    """Its tokens are "ngozi" and "tunde", who has changed sides. Never regenerate its files."""
    shutil.copytree(SAVED.with_name("version-2"), tmp_path / TABLE_ID)
    async with Host(tmp_path, new_game=jp.new_game) as host:
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        frame = await tunde.next("table")
        assert (frame["you"], frame["game"], frame["options"]["bots"]) == (1, None, "level3")
        assert [player["jackpots"] for player in frame["summary"]["players"]] == [0, 0, 1, 0]
        await tunde.send(type="start")
        assert (await tunde.hears("dealt"))["dealer"] == 1
        assert tunde.table["game"]["letters"] == ["Ọ̀"]
        assert tunde.view["sign_changes_left"] == [2, 2]


@on_a_loop
async def test_a_torn_last_line_loses_only_itself(tmp_path, saved):
    edit(saved / "game-1.jsonl", lambda data: data[:-9])
    async with Host(tmp_path) as host:
        ngozi = await Visitor.connect(host.url + PATH, "ngozi")
        await ngozi.next("table")
        assert [fired["tell"] for fired in ngozi.view["tell_log"]] == ["cap"]
        await ngozi.act("fire", tell="wink")
        await ngozi.hears("fired")
        assert (
            jp.Record.loads((saved / "game-1.jsonl").read_bytes()) == host.room(PATH).table.record
        )


@on_a_loop
async def test_after_a_restart_a_bot_stands_in_for_whoever_does_not_return(tmp_path, saved):
    async with Host(tmp_path) as host:
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        assert (await tunde.next("table"))["seats"][0]["bot"] is False
        host.skip(host.settings.grace)
        assert (await tunde.next("table"))["seats"][0]["bot"] is True


@on_a_loop
async def test_a_lobby_survives_a_restart(tmp_path):
    async with Host(tmp_path) as host:
        path = await open_table(host.url, players=8, bots="expert")
        ngozi = await Visitor.seated(host.url + path, "Ngozi", "B")
    assert (await ngozi.next("bye"))["code"] == "restarting"
    async with Host(tmp_path) as host:
        back = await Visitor.connect(host.url + path, ngozi.token)
        assert await back.next("table") == ngozi.table


@pytest.mark.parametrize(
    ("name", "change", "logged"),
    [
        ("table.json", lambda data: b"", "table.json"),
        ("table.json", lambda data: data[:40], "table.json"),
        ("table.json", lambda data: data.replace(b'"version": 1', b'"version": 3'), "version 3"),
        ("table.json", lambda data: data.replace(b'"team"', b'"side"'), "name, team"),
        ("table.json", lambda data: data.replace(b'"players": 4', b'"players": 6'), "players"),
        ("table.json", lambda data: data.replace(b'"games": 1', b'"games": 2'), "game-2.jsonl"),
        ("table.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "reseated"),
        ("table.json", lambda data: data.replace(b"T\\u00fand\\u00e9", b"NGOZI"), "same name"),
        ("game-1.jsonl", lambda data: b"", "game-1.jsonl"),
        ("game-1.jsonl", lambda data: data.replace(b'"tell":"cap"}', b"\xff"), "game-1.jsonl"),
        ("game-1.jsonl", lambda data: data.replace(b'"seat":0', b'"seat":9'), "line 2"),
    ],
)
@on_a_loop
async def test_a_damaged_table_is_kept_and_stops_no_other(
    tmp_path, saved, caplog, name, change, logged
):
    shutil.copytree(saved, tmp_path / ("f" * 16))
    edit(saved / name, change)
    damaged = contents(saved)
    async with Host(tmp_path) as host:
        visitor = await Visitor.connect(host.url + PATH, "ngozi")
        bye = await visitor.next("bye")
        assert bye["code"] == "damaged"
        assert str(tmp_path) not in bye["message"]
        other = await Visitor.connect(f"{host.url}/tables/{'f' * 16}", "ngozi")
        assert (await other.next("table"))["you"] == 0
    assert logged in caplog.text
    assert contents(saved) == damaged


@on_a_loop
async def test_play_goes_on_while_the_disk_fails_and_the_record_catches_up(tmp_path, caplog):
    async with Host(tmp_path / "data") as host:
        path, ngozi, _ = await partners(host.url)
        (tmp_path / "data").rename(tmp_path / "unplugged")
        await ngozi.act("fire", tell="cap")
        await ngozi.hears("fired")
        assert "could not be saved" in caplog.text
        assert ngozi.table["saved"] is False

        (tmp_path / "unplugged").rename(tmp_path / "data")
        await ngozi.act("fire", tell="yawn")
        await ngozi.hears("fired")
        assert ngozi.table["saved"] is True
        [file] = tmp_path.glob("data/*/game-1.jsonl")
        assert jp.Record.loads(file.read_bytes()) == host.room(path).table.record


@on_a_loop
async def test_a_failed_save_is_tried_again_though_nothing_happens(tmp_path):
    async with Host(tmp_path / "data", save_again_after=0.01, max_tables=1) as host:
        ngozi = await Visitor.connect(host.url + await open_table(host.url))
        (tmp_path / "data").rename(tmp_path / "unplugged")
        await ngozi.send(type="join", name="Ngozi", team="A")
        await ngozi.next("token")
        await ngozi.until(lambda frame: not frame["saved"])
        host.skip(host.settings.abandoned_after)
        _, text = await request("POST", f"{host.url}/tables", json=OPTIONS)
        assert json.loads(text)["code"] == "full"  # To put it away would be to lose it.

        (tmp_path / "unplugged").rename(tmp_path / "data")
        await ngozi.until(lambda frame: frame["saved"])
        [file] = tmp_path.glob("data/*/table.json")
        assert "Ngozi" in file.read_text()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
@on_a_loop
async def test_files_are_private_and_hold_no_token(tmp_path):
    async with Host(tmp_path / "data") as host:
        _, ngozi, _ = await partners(host.url)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert sorted(path.name for path in files) == ["game-1.jsonl", "table.json"]
    assert all(ngozi.token not in path.read_text() for path in files)
    assert all(path.stat().st_mode & 0o077 == 0 for path in tmp_path.rglob("*"))
