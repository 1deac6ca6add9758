"""What messages hold, and when they are sent."""

import copy

import pytest
from support.example_client import Visitor, on_a_loop, partners, started
from support.example_server import BOTS, Host
from support.frame_secrets import check_frames

import jackpot as jp
from jackpot.bots import RandomBot


@pytest.mark.parametrize(("players", "bots"), [(4, "random"), (6, "tricky"), (8, "expert")])
@on_a_loop
async def test_no_message_holds_a_secret(tmp_path, monkeypatch, players, bots):
    monkeypatch.setitem(BOTS, "random", RandomBot)
    settings = {"new_game": lambda rules: jp.new_game(rules, seed=players), "grace": 200}
    async with Host(tmp_path, pace=jp.Pace(idle_pass=1), **settings) as host:
        link, *people = await started(host.url, "AA", "BB", players=players, bots=bots)
        watcher = await Visitor.seated(link, "Waiting", "A")
        await people[0].act("set_sign", sign=people[0].view["tells"][:1])
        for _ in range(10):
            host.skip(10, silent=[0, 1, None])
            await watcher.sync()
        for seat, visitor in [*enumerate(people), (None, watcher)]:
            await visitor.sync()
            tokens = [other.token for other in people if other is not visitor]
            check_frames(visitor.messages, seat, host.room(link).table.record, tokens)


@on_a_loop
async def test_the_check_of_messages_can_fail(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, tunde = await partners(host.url)
        record = host.room(link).table.record
    check_frames([tunde.reply], 2, record, [ngozi.token])
    leaks = [
        lambda reply: reply["hints"].update(hint="KH"),
        lambda reply: reply["hints"].update(hint=ngozi.token),
        lambda reply: reply["told"][0].update(text="Team B's sign is sip."),
        lambda reply: reply["frame"]["news"][0].update(signs=[["cap", "yawn"], ["sip"]]),
        lambda reply: reply["frame"]["view"].update(named=0),
        lambda reply: reply.update(next_wakeup=1.0),
    ]
    for leak in leaks:
        leak(reply := copy.deepcopy(tunde.reply))
        with pytest.raises(AssertionError):
            check_frames([reply], 2, record, [ngozi.token])


@on_a_loop
async def test_a_bot_that_wakes_and_does_nothing_sends_no_message(tmp_path):
    async with Host(tmp_path) as host:
        link, ngozi, _ = await partners(host.url)
        heard = len(ngozi.messages)
        assert host.room(link).next_wakeup < host.now + 5
        host.skip(5, silent=[0, 2])
        assert host.room(link).next_wakeup > host.now
        assert len((await ngozi.sync()).messages) == heard + 1
