"""Leaving, freeing and reclaiming seats, and asking for one during a game."""

from support.example_client import Visitor, misfire, on_a_loop, open_table, partners, started
from support.example_server import Host, one_letter


@on_a_loop
async def test_someone_who_leaves_frees_their_seat_and_their_name(tmp_path):
    async with Host(tmp_path) as host:
        link = await open_table(host.url)
        ngozi = await Visitor.seated(link, "Ngozi", "A")
        await ngozi.do(type="leave")
        assert (ngozi.people, ngozi.lobby["choosing"]) == ([None] * 4, ["Ngozi"])
        assert [await ngozi.ask(type=kind) for kind in ("leave", "start")] == ["no_seat"] * 2
        assert (await Visitor.seated(link, "Ngozi", "A")).you == 0


@on_a_loop
async def test_a_seat_is_reclaimed_or_freed_only_when_out_of_use_and_its_loser_is_told(tmp_path):
    async with Host(tmp_path) as host:
        link = await open_table(host.url)
        ngozi, tunde = [await Visitor.seated(link, name, "A") for name in ("Ngozi", "Tunde")]
        other = await Visitor.connect(link)

        async def try_both():
            asks = (("reclaim", "ngozi"), ("free", "Tunde"))
            return [await other.ask(type=kind, name=name) for kind, name in asks]

        host.skip(20)
        assert await try_both() == ["seat_in_use"] * 2
        for visitor in (ngozi, tunde):
            await visitor.leave(host)
        host.skip(9.999)
        assert await try_both() == ["seat_in_use"] * 2

        host.skip(0.002)
        assert await other.ask(type="join", name="ngozi", team="B") == "name_taken"
        assert await other.ask(type="join", name="Bola", team="A") == "side_full"
        assert other.why == "Team A is full. Free Ngozi's seat first."
        assert await other.ask(type="free", name="Ada") == "no_such_person"
        assert await try_both() == [None, None]
        assert (other.you, other.people) == (0, ["Ngozi", None, None, None])

    async with Host(tmp_path, port=host.port):
        ngozi, tunde = [await Visitor.connect(link, each.token) for each in (ngozi, tunde)]
        assert "said that they were Ngozi took your seat" in ngozi.lobby["notice"]
        assert tunde.lobby["notice"] == "Ngozi freed your seat while you were away."
        assert tunde.lobby["absent"] == []  # Everyone has time to come back after a restart.
        await tunde.do(type="join", name="Tunde", team="B")
        assert tunde.lobby["notice"] is None


@on_a_loop
async def test_no_players_seat_changes_hands_in_a_game(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, tunde = await partners(host.url)
        await ngozi.leave(host)
        host.skip(12)
        spy = await Visitor.connect(link)
        for name in ("Ngozi", "ada"):
            assert await spy.ask(type="join", name=name, team="B") == "name_taken"
        for kind in ("reclaim", "free"):
            assert await spy.ask(type=kind, name="Ngozi") == "started"
        assert await tunde.ask(type="leave") == "started"
        assert await tunde.ask(type="join", name="Tunde", team="B") == "started"
        assert spy.lobby["absent"] == []


@on_a_loop
async def test_a_browsers_tabs_sit_and_leave_together(tmp_path):
    async with Host(tmp_path, max_windows=2) as host:
        link = await open_table(host.url)
        await Visitor.connect(link, name=" Bola ")
        first, second = [await Visitor.connect(link, "one browser") for _ in range(2)]
        assert second.lobby["choosing"] == ["Bola", None]
        await first.do(type="join", name="Ngozi", team="A")
        assert ((await second.sync()).you, second.lobby["choosing"]) == (0, ["Bola"])
        third = await Visitor.connect(link, "one browser")
        assert await first.goodbye() == "replaced"
        await third.do(type="leave")
        assert (await second.sync()).you is None


@on_a_loop
async def test_a_latecomer_sees_no_secret_until_that_sides_people_let_them_in(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, bola = await started(host.url, ("Ngozi", "A"), ("Bola", "B"))
        await ngozi.act("pass", card="3C")
        await (await bola.sync()).act("pass", card="3C")
        host.skip(2)
        late = await Visitor.seated(link, "Femi", "A")
        assert (late.you, "hand" in late.view, late.names[2]) == (2, False, "Ada")
        assert await late.attempt("fire", tell="cap") == "no_seat"
        for visitor in (late, bola):
            assert await visitor.ask(type="let_in", name="Femi") == "not_yours"
        await ngozi.do(type="let_in", name="Femi")
        assert await ngozi.ask(type="let_in", name="Femi") == "not_waiting"
        await (await late.sync()).act("fire", tell="cap")
        assert (late.view["sign"], late.names) == (
            ["cap", "yawn"],
            ["Ngozi", "Bola", "Femi", "Bisi"],
        )
        assert late.log[3].startswith("Femi's stand-in passes")


@on_a_loop
async def test_the_next_game_is_played_by_those_in_the_lobby(tmp_path):
    async with Host(tmp_path, new_game=one_letter) as host:
        link, ngozi, tunde = await partners(host.url)
        late = await Visitor.seated(link, "Bola", "B")
        await misfire(host, tunde)
        await ngozi.do(type="leave")
        assert await ngozi.ask(request="rematch") == "no_seat"
        await tunde.do(type="join", name="Tunde", team="B")
        assert tunde.people == [None, "Bola", None, "Tunde"]
        assert [each["name"] for each in tunde.lobby["summary"]["players"]][::2] == [
            "Ngozi",
            "Tunde",
        ]

        seen = tunde.reply["cursor"]
        await (await late.sync()).do(request="rematch")
        await tunde.do(request="rematch", cursor=seen)
        seats = [(await each.sync()).view.get("seat") for each in (ngozi, late, tunde)]
        assert (seats, late.frame["bot_seats"], late.view["dealer"]) == ([None, 1, 3], [0, 2], 1)
        assert (tunde.reply["game"], tunde.reply["names"][3]) == (2, "Tunde")
