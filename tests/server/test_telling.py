"""What the server says of a game: who made each move, the summary and the replay."""

import pytest
from support.example_client import Visitor, misfire, on_a_loop, open_table, partners, request
from support.example_server import BOTS, Host, one_letter
from support.frame_secrets import check_frames

import jackpot as jp
from jackpot.bots import level


class Busy:
    """A bot that, in seat 0 alone, changes the sign, fires it, passes and then calls."""

    def __init__(self, rng):
        self.moves = [jp.SetSign(0, ["nod"]), jp.Fire(0, "nod"), jp.Pass(0, "3C"), jp.Call(0, 2)]

    def act(self, view, news):
        return self.moves.pop(0) if view.seat == 0 and self.moves else None


def log(visitor):
    games = [frame["game"] for frame in visitor.frames if frame.get("game")]
    return [news["text"] for game in games for news in game["news"]][1:]


@on_a_loop
async def test_a_stand_in_is_named_only_where_its_seat_is(tmp_path, monkeypatch):
    monkeypatch.setitem(BOTS, "easy", Busy)
    async with Host(tmp_path, pace=jp.Pace()) as host:
        path = await open_table(host.url)
        ngozi, bola, tunde = [
            await Visitor.seated(host.url + path, *who)
            for who in (("Ngozi", "A"), ("Bola", "B"), ("Tunde", "A"))
        ]
        await ngozi.send(type="start")
        await ngozi.leave()
        await bola.until(lambda frame: frame["seats"][0]["away"])
        while not host.room(path).table.state.last_round:
            host.skip(1)
        for seat, visitor in ((1, bola), (2, tunde)):
            await visitor.catch_up()
            check_frames(visitor.frames, seat, host.room(path).table.record, [ngozi.token])
    assert "Ngozi's stand-in" in log(tunde)[0]
    credited = [text.startswith("Ngozi's stand-in ") for text in log(bola)[:5]]
    assert credited == [False, True, True, False, True], log(bola)

    async with Host(tmp_path) as host:
        back = await Visitor.connect(host.url + path, bola.token)
        await back.next("table")
    assert log(back)[:5] == log(bola)[:5]


@on_a_loop
async def test_an_idle_pass_is_the_tables(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url)
        await ngozi.act("fire", tell="yawn")
        await ngozi.hears("fired")
        host.skip(host.settings.pace.idle_pass)
        await ngozi.hears("passed")
    assert log(ngozi) == ["Ngozi yawns.", "The table, for Ngozi, passes 3♣ to Ada."]


@on_a_loop
async def test_only_a_solo_game_waits_for_someone_who_reads_the_help(tmp_path):
    async with Host(tmp_path) as host:
        solo = await Visitor.seated(host.url + await open_table(host.url), "Bola", "A")
        await solo.send(type="start")
        await solo.hears("dealt")
        _, ngozi, _ = await partners(host.url)
        for is_open in (True, False):
            for visitor in (solo, ngozi):
                await visitor.send(type="help", open=is_open)
                await visitor.catch_up()
            assert (solo.table["game"]["paused"], ngozi.table["game"]["paused"]) == (is_open, False)


@on_a_loop
async def test_a_table_has_the_level_the_word_and_the_sign_budget_that_it_asked_for(tmp_path):
    assert [BOTS[f"level{n}"] for n in (1, 10)] == [level(1), level(10)]
    options = {"bots": " Level7", "word": " ọ̀rẹ́ ", "sign_changes_per_round": 1}
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url, **options)
        assert ngozi.table["options"]["bots"] == "level7"
        assert ngozi.table["game"]["letters"] == ["Ọ̀", "R", "Ẹ́"]
        for tell in ("nod", "sip"):
            await ngozi.act("set_sign", sign=[tell])
        assert (await ngozi.next("error"))["code"] == jp.Reason.NO_SIGN_CHANGES_LEFT


@on_a_loop
async def test_a_game_has_a_summary_and_a_replay_only_once_it_is_over(tmp_path):
    async with Host(tmp_path, new_game=one_letter) as host:
        path, _, tunde = await partners(host.url)

        async def statuses():
            urls = [f"{host.url}{path}/games/{game}" for game in (0, 1, 2)]
            return [(await request("GET", url))[0].status for url in urls]

        assert (tunde.table["summary"], await statuses()) == (None, [404, 404, 404])
        await misfire(host, tunde)
        summary = tunde.table["summary"]
        assert (summary["winner"], summary["score"], summary["rounds"]) == ("B", [0, 1], 1)
        assert [player["misfires"] for player in summary["players"]] == [0, 0, 1, 0]

        await tunde.send(type="start")
        await tunde.hears("dealt")
        assert await statuses() == [404, 200, 404]
        response, page = await request("GET", f"{host.url}{path}/games/1")
        assert "Tunde" in page
        assert 'http-equiv="Content-Security-Policy"' in page
        assert response.headers.getall("Content-Security-Policy") == ["frame-ancestors 'none'"]


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ("{}/", 200),
        ("{}/games/1/", 404),
        ("{}/x", 404),
        ("/tables/", 404),
        ("/tables/x/games/1", 404),
    ],
)
@on_a_loop
async def test_a_link_that_is_nearly_right_gets_the_page(tmp_path, link, status):
    async with Host(tmp_path) as host:
        response, page = await request("GET", host.url + link.format(await open_table(host.url)))
    assert (response.status, "<title>Jackpot</title>" in page) == (status, True)
