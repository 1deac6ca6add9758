"""Seats that change hands, and tables that come back from a record."""

import pickle
from contextlib import suppress

import pytest
from support.positions import position
from support.scripted import Script, always, arranged_table

import jackpot as jp
from jackpot import Call, Fire, Pass, Phase, Suspect, Wait
from jackpot.bots import Collector, RandomBot


def test_a_bot_takes_over_with_the_seats_past_news_and_gives_it_back():
    table, bot = arranged_table(), Script(Wait(5))
    table.submit(0, Pass(0, "3C"), 1)
    table.set_bot(1, bot, 10)
    table.advance(11)
    assert (bot.times, bot.wakes[0][1], table.bot_seats) == ([11], table.news(1), {1})
    table.set_bot(1, None, 12)
    table.submit(1, Pass(1, "3C"), 30)
    assert (bot.times, table.bot_seats, table.next_wakeup) == ([11], set(), None)


def test_a_takeover_can_wait_in_game_time_and_be_called_off():
    table, bot = arranged_table(), Script()
    table.set_bot(0, bot, 0, after=10)
    table.set_bot(1, bot, 0, after=5)
    table.set_bot(1, None, 4)
    table.submit(0, Fire(0, "tap"), 6)
    table.pause(7)
    table.unpause(107)
    assert (table.bot_seats, table.next_wakeup) == (set(), 110)
    table.advance(200)
    assert (table.bot_seats, bot.times) == ({0}, [11])


def test_the_host_can_replace_a_bot_that_always_crashes_and_play_on():
    table = jp.Table(jp.Rules(players=4), seed=1, bots=[Collector] * 3 + [always(lambda _: 1 / 0)])
    with pytest.raises(jp.BotError) as caught:
        table.advance(60)
    table.set_bot(caught.value.seat, Collector, 60)
    table.advance(10**6)
    assert table.state.winner is not None


def test_a_seat_changes_hands_even_if_another_bot_fails_on_the_way():
    table, bot = arranged_table({1: Script(ValueError())}), Script()
    with pytest.raises(jp.BotError):
        table.set_bot(2, bot, 5)
    table.advance(9)
    assert (table.bot_seats, bot.times) == ({1, 2}, [6])


@pytest.mark.parametrize("bot", [RandomBot, None])
def test_a_takeover_does_not_depend_on_when_advance_was_called(bot):
    def record(*advances):
        crashes_once = Script(None, None, ValueError())
        table = jp.Table(jp.Rules(players=4), seed=7, bots=[Collector] * 3 + [crashes_once])
        for now in advances:
            with suppress(jp.BotError):
                table.advance(now)
        with suppress(jp.BotError):
            table.set_bot(0, bot, 30)
        table.advance(90)
        return table.record

    assert record() == record(30) == record(*range(31))


def test_a_clock_that_steps_back_after_a_resume_counts_as_the_last_one():
    table = jp.Table.resume(jp.Record(position(), [(0, Call(2))]), 1000)
    table.pause(900)
    table.unpause(1010)
    assert table.next_wakeup == 1014


@pytest.mark.parametrize("now", [-77.7, 0, 1_798_000_000])
def test_a_host_killed_in_mid_beat_resumes_on_another_clock_and_the_beat_settles_once(now):
    old, bot = arranged_table(start=500), Script()
    for action, at in [(Fire(0, "cap"), 501), (Fire(0, "yawn"), 502), (Call(2), 503)]:
        old.submit(action.seat, action, at)
    old.submit(1, Suspect(1, 2), 504)
    new = jp.Table.resume(jp.Record.loads(old.record.dumps()), now, bots={3: bot})
    assert (new.cursor, new.state, new.game_time(now)) == (old.cursor, old.state, 4)
    assert all(new.news(seat) == old.news(seat) for seat in (0, 1, 2, 3, None))
    new.advance(now + 2.999)
    assert (new.state.phase, bot.wakes[0][1]) == (Phase.BEAT, old.news(3))
    again = jp.Table.resume(new.record, 9)
    new.advance(now + 60), again.advance(69), old.advance(564)
    assert new.record == again.record == old.record
    assert [type(event) for event in new.news(0)].count(jp.CallSettled) == 1
    assert new.state.score == (1, 0)


def test_the_countdowns_resume_from_the_last_action():
    table, pace = arranged_table(), jp.Pace(idle_pass=10)
    table.submit(0, Pass(0, "3C"), 1)
    table.submit(0, Fire(0, "tap"), 5)
    assert jp.Table.resume(table.record, 100, pace=pace).next_wakeup == 106
    table.submit(0, Call(0), 5)
    table.advance(10)
    assert jp.Table.resume(table.record, 100).next_wakeup == 103


@pytest.mark.parametrize("seconds", [0, 30])
def test_a_record_knows_its_pace_and_which_seats_need_bots(seconds):
    pace = jp.Pace(idle_pass=20, between_rounds=1)
    table = jp.Table(jp.Rules(players=4), seed=1, bots=[None] + [Collector] * 3, pace=pace)
    table.advance(seconds)
    record = jp.Record.loads(table.record.dumps())
    for bots, seat in ((None, 1), ({1: Collector, 3: Collector}, 2)):
        with pytest.raises(jp.InvalidValue, match=f"no factory for seat {seat}.*{seat}: None"):
            jp.Table.resume(record, 0, bots)
    for bots, seats in ((Collector, {1, 2, 3}), ({1: Collector, 2: None, 3: None}, {1})):
        resumed = jp.Table.resume(record, 0, bots)
        assert (resumed.pace, resumed.bot_seats) == (pace, seats)
        assert resumed.record.lines()[: len(record.lines())] == record.lines()
        assert jp.Table.resume(resumed.record, 0, Collector).bot_seats == seats


def test_a_seat_that_a_person_has_taken_stays_theirs_before_they_have_acted():
    table = arranged_table({1: Script(Fire(1, "tap")), 3: Script()})
    table.set_bot(1, None, 2)
    for record in (
        jp.Record.loads(table.record.dumps()),
        jp.Table.restore(table.snapshot(), Collector).record,
        pickle.loads(pickle.dumps(table.record)),
    ):
        assert (record.bot_seats, record.taken_over) == ({1, 3}, {1})
        assert jp.Table.resume(record, 0, Collector).bot_seats == {3}


def test_a_seat_needs_a_bot_if_one_was_the_last_to_play_it_unless_the_game_is_over():
    table = arranged_table({1: Script()})
    table.set_bot(1, None, 0)
    table.submit(1, Fire(1, "tap"), 0)
    table.set_bot(2, Script(Fire(2, "tap")), 0)
    table.advance(5)
    assert jp.Table.resume(table.record, 0, Collector).bot_seats == {2}
    table.concede(None, 5)
    assert jp.Table.resume(table.record, 0).state.phase is Phase.OVER


def test_another_pace_is_written_into_the_record():
    record, pace = arranged_table().record, jp.Pace(idle_pass=3)
    file = record.lines()
    file += jp.Table.resume(record, 0, pace=pace).record.lines(since=len(file))
    assert jp.Table.resume(jp.Record.loads("".join(file)), 0).pace == pace


def test_a_bot_in_a_seat_that_a_person_has_taken_is_a_stand_in():
    table = arranged_table({1: Script(Fire(1, "tap"))})
    table.set_bot(1, None, 2)
    table.set_bot(1, Script(Fire(1, "tap")), 3)
    table.advance(5)
    assert table.record.sources == ("bot", "stand_in")


def test_a_table_survives_pickle_in_mid_game():
    table = jp.Table(jp.Rules(players=4), seed=1, bots=[Collector, RandomBot] * 2)
    table.advance(30)
    twin = pickle.loads(pickle.dumps(table))
    table.advance(10**6), twin.advance(10**6)
    assert twin.record == table.record
