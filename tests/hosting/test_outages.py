"""A host's clock that starts late, leaps on or steps back."""

import pytest
from support.scripted import Script, arranged_table

import jackpot as jp
from jackpot.bots import Collector

FOUR, NOW = jp.Rules(players=4), 1_798_000_000.5
PACE = jp.Pace(idle_pass=20)


def hosted(**how):
    return jp.Table(FOUR, seed=3, bots=[None] + [Collector] * 3, pace=PACE, **how)


@pytest.mark.parametrize("now", [NOW, 60.001, -NOW])
@pytest.mark.parametrize("bots", [None, [None] + [Collector] * 3, [Collector] * 4])
@pytest.mark.parametrize("stored", [False, True])
def test_a_table_with_no_start_begins_at_the_first_time_that_it_is_given(now, bots, stored):
    table = jp.Table(FOUR, bots=bots, pace=PACE)
    table = jp.Table.restore(table.snapshot(), Collector) if stored else table
    assert table.frame(0, now).now == 0
    table.advance(now)
    assert (table.record.actions, table.game_time(now + 1)) == (((0, jp.Deal()),), 1)


def test_a_position_with_nothing_due_begins_at_the_first_time_too():
    table = jp.Table(state=arranged_table(clock=7).state)
    table.submit(0, jp.Fire(0, "cap"), NOW)
    assert table.state.clock == 7


def test_bots_alone_play_through_any_gap_once_they_have_begun():
    for start, first in ((0, 10**6), (None, 60)):
        table = jp.Table(FOUR, seed=1, bots=[Collector] * 4, start=start)
        table.advance(first)
        table.advance(10**6)
        assert table.record == jp.play(FOUR, [Collector] * 4, seed=1)


FIRST_CALLS = {
    "advance": lambda table, now: table.advance(now),
    "pause": lambda table, now: table.pause(now),
    "unpause": lambda table, now: (table.unpause(now), table.advance(now)),
    "set_bot": lambda table, now: table.set_bot(0, None, now),
    "concede": lambda table, now: table.concede(None, now),
}


@pytest.mark.parametrize("call", FIRST_CALLS.values(), ids=FIRST_CALLS)
@pytest.mark.parametrize("stood_in", [False, True])
def test_after_an_outage_the_game_goes_on_from_its_wakeup_whatever_is_called(call, stood_in):
    table = hosted(start=NOW)
    if stood_in:
        table.set_bot(0, Collector, NOW)
    table.advance(NOW + 25)
    text, wakeup = table.snapshot(), table.next_wakeup
    late, prompt = (jp.Table.restore(text, Collector) for _ in range(2))
    assert late.frame(0, wakeup + 600).now == prompt.frame(0, wakeup).now
    call(late, wakeup + 600), call(prompt, wakeup)
    late.advance(wakeup + 630), prompt.advance(wakeup + 30)
    assert late.record == prompt.record


def test_an_action_after_an_outage_is_in_time_for_the_beat_that_it_would_have_been_late_for():
    table = arranged_table({3: Script()}, outage=60)
    table.submit(2, jp.Call(2), 0)
    table.submit(1, jp.Suspect(1, 0), 900)
    assert (table.state.clock, table.state.score) == (1, (0, 0))


@pytest.mark.parametrize(
    ("outage", "late", "game_time"), [(60, 60, 80), (60, 60.001, 20), (None, 99, 119)]
)
def test_an_outage_is_a_gap_of_more_than_so_long(outage, late, game_time):
    table = arranged_table(idle_pass=20, outage=outage)
    table.advance(20 + late)
    assert table.game_time(20 + late) == game_time


def test_people_may_take_all_day_when_nothing_is_due():
    table = arranged_table(outage=60)
    table.submit(0, jp.Pass(0, "3C"), 86_400)
    assert table.state.clock == 86_400


def test_an_outage_after_a_bots_failure_does_not_turn_game_time_back():
    table = arranged_table({1: Script(KeyError()), 2: Script(jp.Wait(5))}, outage=60)
    with pytest.raises(jp.BotError):
        table.advance(30)
    table.advance(900)
    assert table.game_time(900) == 30


@pytest.mark.parametrize("bots", [[None] + [Collector] * 3, [Collector] * 4])
def test_a_clock_that_steps_far_back_is_tied_afresh(bots):
    jumpy, steady = (jp.Table(FOUR, seed=3, bots=bots, pace=PACE, start=NOW) for _ in range(2))
    for now in (NOW + 10, NOW - 3_590, NOW - 3_560):
        jumpy.advance(now)
    steady.advance(NOW + 40)
    assert (jumpy.record, jumpy.game_time(NOW - 3_560)) == (steady.record, 40)


def test_a_clock_that_is_only_a_little_behind_is_waited_for():
    table = arranged_table(outage=60)
    table.advance(100)
    table.advance(40)
    assert (table.game_time(99), table.game_time(101)) == (100, 101)
