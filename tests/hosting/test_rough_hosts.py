"""Tables under long leaps, bad clocks, bad factories and calls that overlap."""

import threading
from copy import deepcopy

import pytest
from support.scripted import Script, always, arranged_table

import jackpot as jp
from jackpot import Call, Fire, Pass, SetSign, Wait
from jackpot.arena import BotCrash, match
from jackpot.bots import Collector
from jackpot.hosting import runner

YEARS = 1e8


@pytest.mark.parametrize("answer", [Wait(1), SetSign(1, "nod")], ids=["polls", "changes its sign"])
def test_bots_that_wait_for_a_person_fall_asleep_however_often_the_table_advances(
    answer, monkeypatch
):
    monkeypatch.setattr(runner, "MAX_IDLE_WAKES", 50)
    monkeypatch.setattr(runner, "MAX_WAKES_FOR_A_PERSON", 100)
    bot = always(
        lambda view: (
            answer if view.holder == 0 else Pass(1, view.hand[0]) if view.holder == 1 else None
        )
    )
    leaping, stepping = (arranged_table({1: bot}, seed=0) for _ in range(2))
    for now in range(0, 300, 7):
        stepping = jp.Table.restore(stepping.snapshot(), bot)
        stepping.advance(now)
    for table in (leaping, stepping):
        table.advance(YEARS)
        assert table.next_wakeup is None
        table.submit(0, Pass(0, "3C"), YEARS)
        table.advance(YEARS + 5)
    assert leaping.snapshot() == stepping.snapshot()
    assert leaping.state.holder == 2


def test_a_leap_of_years_returns():
    table = arranged_table(dict.fromkeys([1, 2, 3], always(lambda view: Wait(1))))
    table.advance(YEARS)
    assert table.next_wakeup is None


@pytest.mark.parametrize("failure", [ValueError(), Pass(0, "AS"), "pass"])
def test_a_holder_that_fails_once_is_woken_again(failure):
    table = arranged_table({0: Script(failure, Pass(0, "3C"))})
    with pytest.raises(jp.BotError):
        table.advance(9)
    assert table.next_wakeup == 2
    table.advance(9)
    assert table.state.holder == 1


def test_a_holder_that_always_fails_is_tried_ever_less_often():
    bot = Script(*[ValueError()] * 99)
    table = arranged_table({0: bot})
    while table.next_wakeup <= YEARS:
        table = jp.Table.restore(table.snapshot(), bot)
        with pytest.raises(jp.BotError):
            table.advance(YEARS)
    assert bot.times == [2**n for n in range(27)]


def test_a_pause_and_unpause_mend_a_clock_that_stepped_back():
    table = arranged_table(start=10_000)
    table.submit(2, Call(2), 10_001)
    table.unpause(6_401)  # With no pause, this is just a worker whose clock is behind.
    table.advance(6_410)
    assert table.state.beat
    table.pause(6_410)
    table.unpause(6_410)
    assert (table.game_time(6_411), table.next_wakeup) == (2, 6_414)
    table.advance(6_414)
    assert not table.state.beat


@pytest.mark.parametrize(
    ("made", "words"), [(None, "None: the factory must return its bot"), (7, "no act method")]
)
def test_a_factory_that_gives_no_bot_is_named(made, words):
    def factory(rng):
        return made

    table = arranged_table({1: Collector})
    for attempt in (
        lambda: arranged_table({1: factory}),
        lambda: table.set_bot(1, factory, 0),
        lambda: table.set_bot(1, factory, 0, after=5),
        lambda: jp.Table.resume(table.record, 0, {1: factory}),
        lambda: jp.Table.restore(table.snapshot(), factory).advance(5),
    ):
        with pytest.raises(jp.BotError, match=f"making the bot for seat 1 gave .*{words}"):
            attempt()
    assert table.bot_seats == {1}
    with pytest.raises(BotCrash, match=words):
        match(factory, Collector, games=2)


CALLS = {
    "advance": lambda table: table.advance(9),
    "submit": lambda table: table.submit(0, Fire(0, "cap"), 9),
    "set_bot": lambda table: table.set_bot(1, None, 9),
    "concede": lambda table: table.concede("A", 9),
    "update_tags": lambda table: table.update_tags({"a": "b"}),
    "pause": lambda table: table.pause(9),
    "unpause": lambda table: table.unpause(9),
    "snapshot": lambda table: table.snapshot(),
    "frame": lambda table: table.frame(0, 9),
    "reuse": lambda table: jp.Table.restore(jp.Table().snapshot(), reuse=table),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("threaded", [False, True])
def test_a_call_in_the_middle_of_another_is_refused_and_changes_nothing(call, threaded):
    errors = []

    def meddle():
        with pytest.raises(jp.JackpotError) as caught:
            call(table)
        errors.append(str(caught.value))

    def answer(view):
        if threaded:
            (thread := threading.Thread(target=meddle)).start()
            thread.join()
        else:
            meddle()
        return Fire(1, "tap")

    table, calm = (arranged_table({1: Script(a)}, seed=0) for a in (answer, Fire(1, "tap")))
    for each in (table, calm):
        each.advance(5)
    assert "in the middle of another call" in errors[0]
    assert table.snapshot() == calm.snapshot()


def test_a_copy_that_is_taken_in_the_middle_of_a_call_is_not_busy():
    copies = []
    table = arranged_table({1: always(lambda view: copies.append(deepcopy(table)))})
    table.advance(1)
    assert copies[0].frame(0, 1) == table.frame(0, 1)


def test_a_record_keeps_its_length_and_appending_copies_no_old_action():
    class Watched(list):
        def __getitem__(self, span):
            copied.extend(taken := super().__getitem__(span))
            return taken

    table, copied, file = arranged_table(), [], []
    table._history.log = Watched(table._history.log)
    first = table.record
    for _ in range(50):
        table.submit(0, SetSign(0, "nod"), 0)
        file += table.record.lines(since=len(file))
    assert len(copied) == len(file) == 51
    assert (first.actions, first.final) == ((), first.start)
    assert jp.Record.loads("".join(file)) == table.record
