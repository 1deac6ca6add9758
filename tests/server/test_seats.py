"""Seats, tokens, names, and bots that stand in."""

import pytest
from support.example_client import Visitor, eventually, on_a_loop, open_table, partners
from support.example_server import BOTS, Host

import jackpot as jp


def names(frame):
    return [seat["name"] for seat in frame["seats"]]


@on_a_loop
async def test_people_pick_sides_and_bots_fill_the_rest(tmp_path):
    async with Host(tmp_path) as host:
        link = host.url + await open_table(host.url, players=6, in_the_room=True)
        ada = await Visitor.seated(link, "ADA", "A")
        tunde = await Visitor.seated(link, "Tunde", "A")
        assert names(tunde.table) == ["ADA", "Bisi", "Tunde", "Chidi", "Dayo", "Emeka"]

        await ada.send(type="join", name="Ngozi", team="B")
        await ada.until(lambda frame: frame["you"] == 1)
        await ada.send(type="start")
        await tunde.hears("dealt")
        assert names(tunde.table)[:2] == ["Tunde", "Ngozi"]
        assert [seat["bot"] for seat in tunde.table["seats"]] == [False] * 2 + [True] * 4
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
        ("Zainab", "C", "malformed"),
    ],
    ids=ascii,
)
@on_a_loop
async def test_a_refused_join_takes_no_seat(tmp_path, name, team, code):
    async with Host(tmp_path) as host:
        path = await open_table(host.url)
        await Visitor.seated(host.url + path, "Ngozi", "A")
        await Visitor.seated(host.url + path, "Tunde", "A")
        late = await Visitor.connect(host.url + path)
        await late.send(type="join", name=name, team=team)
        assert (await late.next("error"))["code"] == code
        assert len(host.room(path).roster.people) == 2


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
        visitor = await Visitor.seated(host.url + await open_table(host.url), typed, "A")
        assert names(visitor.table)[0] == kept


@on_a_loop
async def test_a_seat_belongs_to_its_token_and_to_one_window(tmp_path):
    async with Host(tmp_path) as host:
        path, _, tunde = await partners(host.url)
        again = await Visitor.connect(host.url + path, tunde.token)
        assert (await again.next("table"))["you"] == 2
        assert again.view == tunde.view
        assert (await tunde.next("bye"))["code"] == "replaced"
        await tunde.closed
        await again.catch_up()
        assert again.table["seats"][2]["away"] is False


@on_a_loop
async def test_anyone_without_the_token_can_only_watch(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, _ = await partners(host.url)
        _, elsewhere, _ = await partners(host.url)
        stored = host.room(path).roster.people[0].token_sha256
        for token in (None, "", ngozi.token[:-1], elsewhere.token, stored, "\ud800"):
            watcher = await Visitor.connect(host.url + path, token)
            assert (await watcher.next("table"))["you"] is None
            assert "hand" not in watcher.view
            await watcher.act("fire", seat=0, tell="cap")
            await watcher.send(type="start")
            await watcher.send(type="join", name="Late", team="B")
            codes = [(await watcher.next("error"))["code"] for _ in range(3)]
            assert codes == ["no_seat", "no_seat", "started"]


@on_a_loop
async def test_a_bot_stands_in_after_the_grace_and_gives_the_seat_back(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, tunde = await partners(host.url)
        await ngozi.leave()
        await tunde.until(lambda frame: frame["seats"][0]["away"])
        host.skip(host.settings.grace - 0.001)
        await tunde.catch_up()
        assert tunde.table["seats"][0]["bot"] is False

        host.skip(3)
        assert (await tunde.hears("passed"))["seat"] == 0
        assert tunde.table["seats"][0]["bot"] is True

        back = await Visitor.connect(host.url + path, ngozi.token)
        assert (await back.next("table"))["seats"][0]["bot"] is False
        await back.act("fire", tell="cap")
        assert (await tunde.hears("fired"))["seat"] == 0


@on_a_loop
async def test_a_table_waits_while_nobody_is_at_it(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, tunde = await partners(host.url)
        watcher = await Visitor.connect(host.url + path)
        await ngozi.leave()
        await tunde.leave()
        await watcher.until(lambda frame: frame["game"]["paused"])
        host.skip(3600)
        back = await Visitor.connect(host.url + path, ngozi.token)
        assert (await back.next("table"))["game"]["paused"] is False
        assert back.view == ngozi.view


@on_a_loop
async def test_a_call_that_lag_made_stale_is_held_back(tmp_path):
    async with Host(tmp_path) as host:
        link = host.url + await open_table(host.url)
        ngozi, bola, tunde = [
            await Visitor.seated(link, *who) for who in (("Ngozi", "A"), ("Bola", "B"), ("T", "A"))
        ]
        await ngozi.send(type="start")
        for visitor in (bola, tunde):
            await visitor.hears("dealt")
        await bola.act("suspect", target=0)
        assert (await bola.hears("suspected"))["caught"]
        await tunde.act("call", target=0)
        assert (await tunde.next("error"))["message"] == jp.Reason.STALE_CALL.message


@on_a_loop
async def test_the_same_people_can_play_again(tmp_path):
    async with Host(
        tmp_path, new_game=lambda _: jp.new_game(jp.Rules(players=4, word="J"))
    ) as host:
        path, ngozi, tunde = await partners(host.url)
        await tunde.send(type="start")
        assert (await tunde.next("error"))["code"] == "started"
        await tunde.act("call", target=0)
        await tunde.hears("called")
        host.skip(4)
        await tunde.hears("game_ended")
        await tunde.send(type="start")
        frame = await ngozi.until(lambda frame: frame["games"] == 2)
        assert [news["event"]["type"] for news in frame["game"]["news"]] == ["dealt"]
        first = (tmp_path / path.rpartition("/")[2] / "game-1.jsonl").read_text()
        assert jp.Record.loads(first).final.winner is jp.Team.B


@on_a_loop
async def test_a_bot_that_fails_does_not_stop_the_game(tmp_path, monkeypatch, caplog):
    class Broken:
        def __init__(self, rng):
            pass

        def act(self, view, news):
            raise RuntimeError

    monkeypatch.setitem(BOTS, "easy", Broken)
    async with Host(tmp_path) as host:
        path, ngozi, _ = await partners(host.url)
        await ngozi.act("pass", card="3C")
        await eventually(lambda: host.room(path).table.state.holder == 1)
        host.skip(host.settings.pace.idle_pass)
        await ngozi.until(lambda frame: frame["game"]["view"]["holder"] == 2)
        assert "A bot failed" in caplog.text
