"""What the server says of a game: who made each move, the summary and the replay."""

import pytest
from support.example_client import (
    Visitor,
    misfire,
    on_a_loop,
    open_table,
    partners,
    request,
    started,
)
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


@on_a_loop
async def test_a_stand_in_is_named_only_where_its_seat_is(tmp_path, monkeypatch):
    monkeypatch.setitem(BOTS, "easy", Busy)
    async with Host(tmp_path, pace=jp.Pace()) as host:
        people = ("Ngozi", "A"), ("Bola", "B"), ("Tunde", "A")
        link, ngozi, bola, tunde = await started(host.url, *people)
        await ngozi.leave(host)
        while not host.room(link).table.state.last_round:
            host.skip(2)
        for seat, visitor in ((1, bola), (2, tunde)):
            await visitor.sync()
            check_frames(visitor.messages, seat, host.room(link).table.record, [ngozi.token])
    assert "Ngozi's stand-in" in tunde.log[1]
    credited = [text.startswith("Ngozi's stand-in ") for text in bola.log[1:6]]
    assert credited == [False, True, True, False, True], bola.log
    async with Host(tmp_path, port=host.port, now=host.now):
        assert (await Visitor.connect(link, bola.token)).log == bola.log


@on_a_loop
async def test_an_idle_pass_is_the_tables(tmp_path):
    async with Host(tmp_path) as host:
        _, ngozi, _ = await partners(host.url)
        await ngozi.act("fire", tell="yawn")
        host.skip(host.settings.pace.idle_pass)
        await ngozi.sync()
    assert ngozi.log[1:] == ["Ngozi yawns.", "The table, for Ngozi, passes 3♣ to Ada."]


@on_a_loop
async def test_only_a_solo_game_waits_for_someone_who_reads_the_help(tmp_path):
    async with Host(tmp_path) as host:
        _, solo = await started(host.url, ("Bola", "A"))
        _, ngozi, _ = await partners(host.url)
        for is_open in (True, False):
            for visitor in (solo, ngozi):
                await visitor.do(type="help", open=is_open)
            host.skip(12)
            paused = [(await visitor.sync()).frame["paused"] for visitor in (solo, ngozi)]
            assert paused == [is_open, False]


@on_a_loop
async def test_a_table_has_the_level_the_word_and_the_sign_budget_that_it_asked_for(tmp_path):
    assert [BOTS[f"level{n}"] for n in (1, 10)] == [level(1), level(10)]
    options = {"bots": " Level7", "word": " ọ̀rẹ́ ", "sign_changes_per_round": 1}
    async with Host(tmp_path) as host:
        link, ngozi, _ = await partners(host.url, **options)
        assert host.hall.bots_for(link[-16:]) == level(7)
        assert ngozi.frame["letters"] == ["Ọ̀", "R", "Ẹ́"]
        await ngozi.act("set_sign", sign=["nod"])
        assert await ngozi.attempt("set_sign", sign=["sip"]) == jp.Reason.NO_SIGN_CHANGES_LEFT


@on_a_loop
async def test_a_game_has_a_summary_and_a_replay_only_once_it_is_over(tmp_path):
    async with Host(tmp_path, new_game=one_letter) as host:
        link, _, tunde = await partners(host.url)

        async def statuses():
            return [(await request("GET", f"{link}/games/{game}"))[0].status for game in (0, 1, 2)]

        assert (tunde.lobby["summary"], await statuses()) == (None, [404, 404, 404])
        await misfire(host, tunde)
        assert [player["misfires"] for player in tunde.lobby["summary"]["players"]] == [0, 0, 1, 0]

        await tunde.do(request="rematch")
        assert (tunde.lobby["summary"], await statuses()) == (None, [404, 200, 404])
        response, page = await request("GET", f"{link}/games/1")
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
        path = (await open_table(host.url)).removeprefix(host.url)
        response, page = await request("GET", host.url + link.format(path))
    assert (response.status, "<title>Jackpot</title>" in page) == (status, True)
