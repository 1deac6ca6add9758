"""When bots wake, and what they are told."""

from collections import Counter

import pytest
from support.positions import position
from support.scripted import Script, arranged_table

import jackpot as jp
from jackpot import Call, Fire, Pass, Phase, SetSign, Wait
from jackpot.bots import Collector


def test_a_bot_wakes_a_reaction_time_after_any_news_its_own_included():
    bot = Script(Pass(0, "3C"))
    table = arranged_table({0: bot})
    table.submit(1, Fire(1, "tap"), 10)
    table.advance(99)
    assert bot.times == [1, 2, 11]
    assert [news for _, news in bot.wakes] == [(event,) for event in table.news(0)]
    assert bot.wakes[2][0] == jp.observe(jp.apply(table.state, jp.Tick(), 11), 0)


def test_news_never_postpones_a_pending_wake_nor_hastens_it():
    quiet, noisy = Script(), Script()
    arranged_table({0: quiet}, reaction=(1, 9)).advance(9)
    table = arranged_table({0: noisy}, reaction=(1, 9))
    for step in range(50):
        table.submit(1, SetSign(1, "nod"), step / 100)
    table.advance(9)
    assert noisy.times == quiet.times
    assert len(noisy.wakes[0][1]) == 51


@pytest.mark.parametrize(("news_at", "woken"), [(3, 4), (6.5, 7), (50, 7)])
def test_a_wait_ends_after_its_time_and_a_reaction_or_sooner_on_news(news_at, woken):
    bot = Script(Wait(5))
    table = arranged_table({0: bot})
    table.submit(1, Fire(1, "tap"), news_at)
    table.advance(news_at + 1)
    assert bot.times[:2] == [1, woken]


def test_every_delay_is_at_least_a_millisecond():
    bot = Script(Wait(0), Call(0))
    pace = jp.Pace(reaction=(0, 0), between_rounds=0)
    table = jp.Table(state=position(), bots={0: bot}, pace=pace)
    table.advance(5)
    assert bot.times == [0.001, 0.002, 0.003, 4.004]


def test_a_settlement_wins_a_tie_and_nobody_wakes_between_rounds():
    bot = Script(Wait(2), None)
    table = arranged_table({1: bot})
    table.submit(2, Call(2), 0)
    table.advance(20)
    assert bot.times == [1, 8]
    assert [type(event) for event in bot.wakes[1][1]] == [jp.CallSettled, jp.RoundEnded, jp.Dealt]


def test_bots_that_tie_go_in_a_seeded_order():
    def first(seed):
        table = arranged_table([Script(Fire(seat, "tap")) for seat in range(4)], seed=seed)
        table.advance(1)
        return table.state.tell_log[0].seat

    counts = Counter(map(first, range(200)))
    assert min(counts[seat] for seat in range(4)) > 30
    assert list(map(first, range(9))) == list(map(first, range(9)))


def test_reaction_times_fill_the_paces_range():
    bot = Script(*[Wait(0)] * 500)
    arranged_table({1: bot}, reaction=(0.3, 0.304)).advance(999)
    gaps = {round(b - a, 3) for a, b in zip(bot.times, bot.times[1:], strict=False)}
    assert gaps == {0.3, 0.301, 0.302, 0.303, 0.304}


def test_a_bots_wakes_say_nothing_of_secrets_or_of_other_bots_waits():
    def wakes(sign, other):
        bot = Script()
        table = arranged_table({1: bot, 2: other}, reaction=(0.3, 1.2))
        for now in range(5):
            table.submit(0, SetSign(0, sign), now)
        return bot.wakes

    assert wakes("nod", Script()) == wakes("tap cap", Script(*[Wait(0)] * 20))


def test_each_bot_gets_a_generator_of_its_own():
    draws = []

    def factory(rng):
        draws.append(rng.random())
        return Script()

    for seed in (1, 2, 1):
        jp.Table(jp.Rules(players=4), seed=seed, bots=[factory] * 4)
    assert len(set(draws)) == 8
    assert draws[:4] == draws[8:]


def test_play_can_stop_early_and_show_each_wake():
    wakes, rules = [], jp.Rules(players=4)
    whole = jp.play(rules, [Collector] * 4, seed=1)
    part = jp.play(rules, [Collector] * 4, seed=1, rounds=2, on_wake=lambda *w: wakes.append(w))
    assert (part.final.deals, part.final.phase) == (2, Phase.BETWEEN_ROUNDS)
    assert part.actions == whole.actions[: len(part.actions)]
    assert [(view.clock, answer) for view, _, answer in wakes if answer] == [
        step for step in part.actions if isinstance(step[1], jp.PlayerAction)
    ]


def test_play_can_start_from_a_position():
    record = jp.play(bots=[Collector] * 4, state=position(), rounds=1)
    assert (record.start, record.final.deals, record.final.score) == (position(), 1, (1, 0))
