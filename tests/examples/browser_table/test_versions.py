"""Saved tables of every version. Their tokens are "ngozi" and "tunde". Never regenerate them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.example_client import Visitor, on_a_loop, request
from support.example_server import Host, unable_to_save

import jackpot as jp

SAVED = Path(__file__).parent / "saved"
NAME = "0123456789abcdef"
PATH = f"/tables/{NAME}"


@pytest.fixture
def saved(tmp_path):
    """A table of version 1, in mid-round."""
    return shutil.copytree(SAVED / "version-1", tmp_path / NAME)


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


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
    before = contents(saved)
    async with Host(tmp_path) as host:
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        assert tunde.names == ["Ngozi", "Ada", "Túndé", "Bisi"]
        assert tunde.view["hand"] == ["4C", "3D", "2S", "6S"]
        await tunde.act("call", target=0)
        host.skip(4)
    async with Host(tmp_path, now=host.now) as host:  # Which does not take the folder in again.
        assert (await Visitor.connect(host.url + PATH, "ngozi")).view["score"] == [1, 0]
    assert contents(saved) == before


@on_a_loop
async def test_a_name_that_was_once_allowed_and_a_torn_last_line_still_open(tmp_path, saved):
    edit(saved / "table.json", lambda data: data.replace(b"Ngozi", rb"\u3164"))
    edit(saved / "game-1.jsonl", lambda data: data[:-9])
    async with Host(tmp_path) as host:
        ngozi = await Visitor.connect(host.url + PATH, "ngozi")
        assert (ngozi.view["seat"], ngozi.log[1:]) == (0, ["\u3164 adjusts a cap."])


@on_a_loop
async def test_version_2_opens_between_games(tmp_path):
    """Tunde has changed sides since the game."""
    shutil.copytree(SAVED / "version-2", tmp_path / NAME)
    async with Host(tmp_path) as host:
        assert (await request("GET", f"{host.url}{PATH}/games/1"))[0].status == 200
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        assert (tunde.you, tunde.lobby["options"]["bots"]) == (1, "level3")
        assert [player["jackpots"] for player in tunde.lobby["summary"]["players"]] == [0, 0, 1, 0]
        await tunde.do(request="rematch")
        assert (tunde.reply["game"], tunde.view["seat"], tunde.view["dealer"]) == (2, 1, 1)
        assert (tunde.frame["letters"], tunde.view["sign_changes_left"]) == (["Ọ̀"], [2, 2])


@on_a_loop
async def test_every_past_game_comes_along_and_only_a_finished_one_is_shown(
    tmp_path, saved, caplog
):
    for game in (3, 4):
        shutil.copy(saved / "game-1.jsonl", saved / f"game-{game}.jsonl")
    shutil.copy(SAVED / "version-2" / "game-1.jsonl", saved)
    edit(saved / "table.json", lambda data: data.replace(b'"games": 1', b'"games": 4'))
    async with Host(tmp_path) as host:
        urls = [f"{host.url}{PATH}/games/{game}" for game in (1, 2, 3, 4)]
        assert [(await request("GET", url))[0].status for url in urls] == [200, 404, 404, 404]
        assert (await Visitor.connect(host.url + PATH, "tunde")).reply["game"] == 4
        for game in (1, 3):
            old = jp.Record.loads((saved / f"game-{game}.jsonl").read_bytes())
            assert host.hall.record(NAME, game) == old
    assert "game-2.jsonl, so that game has no replay" in caplog.text


@on_a_loop
async def test_an_old_lobby_is_taken_in_as_soon_as_it_can_be_saved(tmp_path, saved):
    edit(saved / "table.json", lambda data: data.replace(b'"games": 1', b'"games": 0'))
    async with Host(tmp_path) as host:
        with unable_to_save(tmp_path):
            assert await (await Visitor.connect(host.url + PATH)).goodbye() == "cannot_save"
        tunde = await Visitor.connect(host.url + PATH, "tunde")
        assert (tunde.you, tunde.reply) == (2, None)


@on_a_loop
async def test_version_3_opens_in_its_second_game(tmp_path):
    """Bola's token is "bola". She is waiting for a seat, and Femi lost his."""
    with closing(sqlite3.connect(tmp_path / "tables.db")) as db:
        db.executescript((SAVED / "version-3.sql").read_text(encoding="utf-8"))
    async with Host(tmp_path) as host:
        tokens = ("ngozi", "tunde", "bola", "femi")
        ngozi, tunde, bola, femi = [await Visitor.connect(host.url + PATH, t) for t in tokens]
        assert (tunde.reply["game"], tunde.people) == (2, ["Ngozi", None, "Túndé", None])
        assert bola.lobby["waiting"] == [{"name": "Bola", "seat": 1, "for": [0, 2]}]
        assert femi.lobby["notice"] == "Ngozi freed your seat while you were away."
        assert host.hall.record(NAME, 1).final.score == (1, 0)
        await ngozi.act("fire", tell=ngozi.view["tells"][0])
        assert ngozi.view["tells_left"][0] == 4


@pytest.mark.parametrize("name", ["0" * 16, "inner", "inner%2F.", "%00", "x" * 300])
@on_a_loop
async def test_only_a_tables_own_name_finds_it(tmp_path, saved, name):
    saved.rename(tmp_path / "inner")
    async with Host(tmp_path) as host:
        assert await (await Visitor.connect(f"{host.url}/tables/{name}")).goodbye() == "no_table"


@pytest.mark.parametrize(
    ("name", "change", "logged"),
    [
        ("table.json", lambda data: b"", "table.json"),
        ("table.json", lambda data: data[:40], "table.json"),
        (
            "table.json",
            lambda data: data.replace(b'"version": 1', b'"version": 3'),
            "version (1 or 2)",
        ),
        ("table.json", lambda data: data.replace(b'"team"', b'"side"'), "name, team"),
        ("table.json", lambda data: data.replace(b'"players": 4', b'"players": 6'), "players"),
        ("table.json", lambda data: data.replace(b'"games": 1', b'"games": 2'), "game-2.jsonl"),
        ("table.json", lambda data: data.replace(b"T\\u00fand\\u00e9", b"NGOZI"), "same name"),
        ("game-1.jsonl", lambda data: b"", "game-1.jsonl"),
        ("game-1.jsonl", lambda data: data.replace(b'"tell":"cap"}', b"\xff"), "game-1.jsonl"),
        ("game-1.jsonl", lambda data: data.replace(b'"seat":0', b'"seat":9'), "line 2"),
    ],
)
@on_a_loop
async def test_a_damaged_folder_is_kept_and_stops_no_other(
    tmp_path, saved, caplog, name, change, logged
):
    shutil.copytree(saved, tmp_path / ("f" * 16))
    edit(saved / name, change)
    damaged = contents(saved)
    async with Host(tmp_path) as host:
        visitor = await Visitor.connect(host.url + PATH, "ngozi")
        assert await visitor.goodbye() == "damaged"
        assert str(tmp_path) not in visitor.bye["message"]
        assert (await Visitor.connect(f"{host.url}/tables/{'f' * 16}", "ngozi")).you == 0
    assert logged in caplog.text
    assert contents(saved) == damaged
