"""Seats, tokens, names, and bots that stand in."""

import hashlib

import pytest
from support.example_client import Visitor, on_a_loop, open_table, partners, started
from support.example_server import BOTS, Host


@on_a_loop
async def test_people_pick_sides_and_bots_fill_the_rest(tmp_path):
    async with Host(tmp_path) as host:
        link = await open_table(host.url, players=6, in_the_room=True)
        ada, tunde = [await Visitor.seated(link, name, "A") for name in ("ADA", "Tunde")]
        assert tunde.names == ["ADA", "Bisi", "Tunde", "Chidi", "Dayo", "Emeka"]
        assert await ada.attempt("fire", tell="cap") == "not_started"
        await ada.do(type="join", name="Ngozi", team="B")
        await ada.do(type="start")
        assert await tunde.ask(type="start") == "started"
        assert tunde.people == [None, "Ngozi", "Tunde", None, None, None]
        assert tunde.frame["bot_seats"] == [0, 3, 4, 5]
        assert tunde.view["rules"]["in_the_room"] is True


@pytest.mark.parametrize(
    ("name", "team", "code"),
    [
        ("Zainab", "A", "side_full"),
        (" ngozi ", "B", "name_taken"),
        ("", "B", "bad_name"),
        ("\u200d \u200d", "B", "bad_name"),
        ("x" * 21, "B", "bad_name"),
        ("a\x1b[2J", "B", "bad_name"),
        ("\u202eidihC", "B", "bad_name"),
        ("\ud800", "B", "bad_name"),
        ("\u3164", "B", "bad_name"),
        ("\u2800 \ufe0f", "B", "bad_name"),
        ("\u0301\u034f", "B", "bad_name"),
        ("\U000e0041", "B", "bad_name"),
        ("Ngozi\u3164", "B", "name_taken"),
        ("Zainab", "C", "bad_message"),
    ],
    ids=ascii,
)
@on_a_loop
async def test_a_refused_join_takes_no_seat(tmp_path, name, team, code):
    async with Host(tmp_path) as host:
        link = await open_table(host.url)
        for who in ("Ngozi", "Tunde"):
            await Visitor.seated(link, who, "A")
        late = await Visitor.connect(link)
        assert await late.ask(type="join", name=name, team=team) == code
        assert late.people == ["Ngozi", None, "Tunde", None]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Ada \t Obi\n", "Ada Obi"), ("Ade\u0301", "Ad\xe9"), ("<b>Ada</b>", "<b>Ada</b>")]
    + [
        (name, name) for name in ("Bisi 🩷", "🩷", "👩\u200d🍳", "🏴\U000e0067\U000e0062\U000e007f")
    ],
    ids=ascii,
)
@on_a_loop
async def test_names_are_tidied_and_otherwise_kept(tmp_path, typed, kept):
    async with Host(tmp_path) as host:
        _, visitor = await started(host.url, (typed, "A"))
        assert (visitor.names[0], visitor.view["seat"]) == (kept, 0)


@on_a_loop
async def test_anyone_without_the_token_can_only_watch(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, _ = await partners(host.url)
        _, elsewhere, _ = await partners(host.url)
        stored = hashlib.sha256(ngozi.token.encode()).hexdigest()
        for token in (ngozi.token[:-1], elsewhere.token, stored, "\ud800"):
            watcher = await Visitor.connect(link, token)
            assert (watcher.you, "hand" in watcher.view) == (None, False)
            assert await watcher.attempt("fire", seat=0, tell="cap") == "no_seat"
            assert await watcher.ask(request="concede") == "no_seat"


@on_a_loop
async def test_a_bot_stands_in_for_a_silent_page_whose_socket_is_open(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, tunde = await partners(host.url)
        host.skip(9.999, silent=[0])
        assert (await tunde.sync()).frame["bot_seats"] == [1, 3]
        host.skip(3, silent=[0])
        assert (await tunde.sync()).log[1].startswith("Ngozi's stand-in passes")
        assert tunde.lobby["seats"][0]["away"]
        await ngozi.act("fire", tell="cap")
        assert ngozi.frame["bot_seats"] == [1, 3]


@on_a_loop
async def test_a_game_waits_from_the_moment_that_its_last_player_leaves(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, tunde = await partners(host.url)
        watcher = await Visitor.connect(link)
        await ngozi.act("pass", card="3C")
        for visitor in (ngozi, tunde):
            await visitor.leave(host)
        host.skip(30)
        assert (await watcher.sync()).frame["paused"]
        back = await Visitor.connect(link, ngozi.token)
        assert (back.frame["paused"], back.view) == (False, ngozi.view)


@on_a_loop
async def test_a_bot_that_fails_does_not_stop_the_game(tmp_path, monkeypatch, caplog):
    class Broken:
        def __init__(self, rng):
            pass

        def act(self, view, news):
            raise RuntimeError

    monkeypatch.setitem(BOTS, "easy", Broken)
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url)
        await ngozi.act("pass", card="3C")
        host.skip(14)
        assert (await ngozi.sync()).view["holder"] == 2
        assert "is replaced" in caplog.text
