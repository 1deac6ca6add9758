"""What frames hold, and when they are sent."""

import copy

import pytest
from support.example_client import Visitor, on_a_loop, open_table, partners
from support.example_server import BOTS, Host, Rate
from support.frame_secrets import check_frames

import jackpot as jp
from jackpot.bots import RandomBot


@pytest.mark.parametrize(("players", "bots"), [(4, "random"), (6, "tricky"), (8, "expert")])
@on_a_loop
async def test_no_frame_holds_a_secret(tmp_path, monkeypatch, players, bots):
    monkeypatch.setitem(BOTS, "random", RandomBot)
    async with Host(
        tmp_path,
        new_game=lambda rules: jp.new_game(rules, seed=players),
        pace=jp.Pace(idle_pass=1),
        message_rate=Rate(burst=1000, per_second=0),
    ) as host:
        path = await open_table(host.url, players=players, bots=bots)
        people = [await Visitor.seated(host.url + path, team, team) for team in "AB"]
        watcher = await Visitor.connect(host.url + path)
        await people[0].send(type="start")
        await people[0].hears("dealt")
        await people[0].act("set_sign", sign=people[0].view["tells"][:1])
        await people[0].hears("sign_changed")
        for _ in range(100):
            host.skip(1.5)
            await watcher.catch_up()
        for seat, visitor in [*enumerate(people), (None, watcher)]:
            await visitor.catch_up()
            tokens = [other.token for other in people if other is not visitor]
            check_frames(visitor.frames, seat, host.room(path).table.record, tokens)


@on_a_loop
async def test_the_check_of_frames_can_fail(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, tunde = await partners(host.url)
        record = host.room(path).table.record
    check_frames(tunde.frames, 2, record, [ngozi.token])
    leaks = [
        lambda game: game["choices"].update(hint="KH"),
        lambda game: game["choices"].update(hint=ngozi.token),
        lambda game: game["news"][0].update(text="Team B's sign is sip."),
        lambda game: game["news"][0]["event"].update(signs=[["cap", "yawn"], ["sip"]]),
        lambda game: game["view"].update(named=0),
        lambda game: game.update(next_wakeup=1.0),
    ]
    for leak in leaks:
        frame = copy.deepcopy(tunde.table)
        leak(frame["game"])
        with pytest.raises(AssertionError):
            check_frames([frame], 2, record, [ngozi.token])


@on_a_loop
async def test_a_bot_that_wakes_and_does_nothing_sends_no_frame(tmp_path):
    async with Host(tmp_path) as host:
        path, ngozi, _ = await partners(host.url)
        table, heard = host.room(path).table, len(ngozi.frames)
        idle_pass_at = table.frame(None, table.next_wakeup).idle_pass_at
        assert table.game_time(table.next_wakeup) < idle_pass_at
        host.skip(5)
        assert table.game_time(table.next_wakeup) == idle_pass_at
        await ngozi.catch_up()
        assert [frame["type"] for frame in ngozi.frames[heard:]] == ["error"]
