"""Leaving, clearing and reclaiming seats, and changing them between games."""

from support.example_client import Visitor, eventually, misfire, on_a_loop, open_table, partners
from support.example_server import Host, one_letter

import jackpot as jp

TOKEN = "made by the browser, and long enough"
SHARED = {"shared": True}


def people(frame):
    return [seat["name"] if seat["person"] else None for seat in frame["seats"]]


@on_a_loop
async def test_someone_who_leaves_frees_their_seat_and_their_name(tmp_path):
    async with Host(tmp_path) as host:
        link = host.url + await open_table(host.url)
        ngozi = await Visitor.seated(link, "Ngozi", "A")
        await ngozi.send(type="leave")
        frame = await ngozi.until(lambda frame: frame["you"] is None)
        assert (people(frame), frame["choosing"]) == ([None] * 4, ["Ngozi"])
        assert await ngozi.refusal(type="leave") == "no_seat"
        assert (await Visitor.seated(link, "Ngozi", "A")).table["you"] == 0
        assert (await (await Visitor.connect(link, ngozi.token)).next("table"))["you"] is None


@on_a_loop
async def test_a_seat_is_reclaimed_or_cleared_only_once_it_is_out_of_use(tmp_path):
    async with Host(tmp_path) as host:
        link = host.url + await open_table(host.url)
        ngozi, tunde = [await Visitor.seated(link, name, "A") for name in ("Ngozi", "Tunde")]
        other = await Visitor.connect(link)

        async def both_are_refused():
            assert await other.refusal(type="join", name="ngozi", team="A") == "name_taken"
            assert await other.refusal(type="clear", name="Tunde") == "seat_in_use"

        host.skip(60)
        await both_are_refused()
        await ngozi.leave()
        await tunde.leave()
        await other.until(lambda frame: frame["seats"][0]["away"] and frame["seats"][2]["away"])
        host.skip(host.settings.grace - 0.001)
        await both_are_refused()

        host.skip(0.002)
        await other.until(lambda frame: frame["seats"][0]["claimable"])
        assert await other.refusal(type="clear", name="Ada") == "no_such_person"
        await other.send(type="join", name="ngozi", team="A")
        await other.send(type="clear", name="Tunde")
        frame = await other.until(lambda frame: people(frame) == ["ngozi", None, None, None])
        assert frame["you"] == 0
        assert (await (await Visitor.connect(link, ngozi.token)).next("table"))["you"] is None


@on_a_loop
async def test_the_lobby_says_unasked_when_a_seat_can_be_claimed(tmp_path):
    async with Host(tmp_path, grace=0.01) as host:
        link = host.url + await open_table(host.url)
        ngozi, tunde = [await Visitor.seated(link, name, "A") for name in ("Ngozi", "Tunde")]
        await ngozi.leave()
        assert not (await tunde.until(lambda f: f["seats"][0]["away"]))["seats"][0]["claimable"]
        host.now += 1
        await tunde.until(lambda frame: frame["seats"][0]["claimable"])


@on_a_loop
async def test_no_seat_changes_hands_in_a_game(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, tunde = await partners(host.url)
        await ngozi.leave()
        await tunde.until(lambda frame: frame["seats"][0]["away"])
        host.skip(60)
        spy = await Visitor.connect(host.url + path)
        assert await spy.refusal(type="join", name="Ngozi", team="A") == "started"
        assert await spy.refusal(type="clear", name="Ngozi") == "started"
        assert await tunde.refusal(type="leave") == "started"
        assert not spy.table["seats"][0]["claimable"]


@on_a_loop
async def test_a_browsers_own_token_finds_a_seat_that_it_never_heard_of(tmp_path):
    async with Host(tmp_path) as host:
        path = await open_table(host.url)
        lost = await Visitor.connect(host.url + path, TOKEN, hello=SHARED)
        await lost.send(type="join", name="Ngozi", team="B")
        await eventually(lambda: host.room(path).roster.people)
        back = await Visitor.connect(host.url + path, TOKEN, hello=SHARED)
        assert (await back.next("table"))["you"] == 1


@on_a_loop
async def test_a_browsers_tabs_sit_and_leave_together(tmp_path):
    async with Host(tmp_path, max_windows=2) as host:
        link = host.url + await open_table(host.url)
        stranger = await Visitor.connect(link, TOKEN.upper(), hello=SHARED | {"name": " Bola "})
        await stranger.next("table")
        first, second = [await Visitor.connect(link, TOKEN, hello=SHARED) for _ in range(2)]
        assert (await second.next("table"))["choosing"] == ["Bola", None]
        await first.send(type="join", name="Ngozi", team="A")
        assert (await second.until(lambda frame: frame["you"] == 0))["choosing"] == ["Bola"]

        third = await Visitor.connect(link, TOKEN, hello=SHARED)
        await first.next("token")
        assert (await first.next("bye"))["code"] == "replaced"
        await third.send(type="leave")
        await second.until(lambda frame: frame["you"] is None)


@on_a_loop
async def test_watchers_give_way_to_someone_who_could_sit(tmp_path):
    async with Host(tmp_path, max_watchers=1) as host:
        link = host.url + await open_table(host.url)
        watcher = await Visitor.connect(link)
        await watcher.next("table")
        for name, team in zip("WXYZ", "AABB", strict=True):
            await Visitor.seated(link, name, team)
        assert (await watcher.next("bye"))["code"] == "crowded"

        await (await Visitor.connect(link)).next("table")
        assert (await (await Visitor.connect(link)).next("bye"))["code"] == "crowded"


@on_a_loop
async def test_between_games_people_join_leave_and_change_sides(tmp_path):
    async with Host(tmp_path, new_game=one_letter) as host:
        path, ngozi, tunde = await partners(host.url)
        late = await Visitor.connect(host.url + path)
        await misfire(host, tunde)
        await late.until(lambda frame: frame["choosing"] == [None])
        await late.send(type="join", name="Bola", team="B")
        await late.next("token")
        await ngozi.send(type="leave")
        await ngozi.until(lambda frame: frame["you"] is None)
        await tunde.send(type="join", name="Tunde", team="B")
        frame = await tunde.until(lambda frame: frame["you"] == 3)
        assert (people(frame), frame["game"]) == ([None, "Bola", None, "Tunde"], None)
        assert [player["name"] for player in frame["summary"]["players"]][::2] == ["Ngozi", "Tunde"]
        move = {"type": "fire", "seat": 3, "tell": "cap"}
        assert await tunde.refusal(type="act", action=move, seen=0) == "not_started"

        await late.send(type="start")
        await late.until(lambda frame: frame["games"] == 2)
        assert (late.view["seat"], late.table["summary"]) == (1, None)
        assert host.room(path).table.bot_seats == {0, 2}


@on_a_loop
async def test_the_deal_moves_on_at_a_rematch(tmp_path):
    async with Host(tmp_path, new_game=jp.new_game) as host:
        _, _, tunde = await partners(host.url, word="J")
        dealers = []
        for games in (2, 3, 4):
            await misfire(host, tunde)
            await tunde.send(type="start")
            dealers.append((await tunde.hears("dealt"))["dealer"])
            assert tunde.table["games"] == games
        assert dealers == [1, 2, 3]


@on_a_loop
async def test_a_rematch_keeps_the_game_that_the_settings_make(tmp_path):
    def seeded(rules):
        return jp.new_game(rules, seed=7)

    async with Host(tmp_path, new_game=seeded) as host:
        _, _, tunde = await partners(host.url, word="J")
        first = tunde.view["hand"]
        await misfire(host, tunde)
        await tunde.send(type="start")
        await tunde.hears("dealt")
    assert (tunde.table["games"], tunde.view["hand"]) == (2, first)


@on_a_loop
async def test_a_game_does_not_wait_again_for_someone_who_left_long_ago(tmp_path):
    async with Host(tmp_path) as host:
        link = host.url + await open_table(host.url)
        ngozi, bola = [await Visitor.seated(link, *who) for who in (("Ngozi", "A"), ("Bola", "B"))]
        await ngozi.leave()
        await bola.until(lambda frame: frame["seats"][0]["away"])
        host.skip(host.settings.grace)
        await bola.send(type="start")
        await bola.hears("dealt")
    assert bola.table["seats"][0]["bot"]
