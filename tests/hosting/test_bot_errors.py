"""Bots that go wrong."""

import pickle
import sys

import pytest
from support.scripted import Script, always, arranged_table

import jackpot as jp
from jackpot import Fire, Pass, SetSign, Wait
from jackpot.bots import Collector


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (KeyError("AS"), "raised KeyError"),
        (lambda view: sys.exit("AS"), "called sys.exit"),
        (Pass(1, "AS"), "Only the player with five cards"),
        (Pass(0, "AS"), "your own seat"),
        (jp.Deal(), "Only the host"),
        ("AS", "an action, a Wait or None"),
        (lambda view: lambda: "AS", "an action, a Wait or None"),
    ],
)
def test_a_failure_is_reported_with_all_that_the_bot_had_and_no_secret_in_words(answer, words):
    bot = Script(answer)
    table = arranged_table({1: bot})
    with pytest.raises(jp.BotError, match=f"Script in seat 1, at 1.0 s.*{words}") as caught:
        table.advance(5)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.seat, (error.view, error.news)) == (1, bot.wakes[0])
        assert error.record == table.record
        assert "AS" not in str(error) + repr(error)
        if isinstance(answer, jp.Action):
            assert error.answer == answer
    assert caught.value.__cause__ is not None


def test_a_failed_bot_wakes_again_on_the_next_news_and_the_others_carry_on():
    bot, other = Script(ValueError()), Script(Wait(3), Fire(2, "tap"))
    table = arranged_table({1: bot, 2: other})
    with pytest.raises(jp.BotError):
        table.advance(20)
    table.advance(20)
    assert (bot.times, table.state.tell_log[0].at) == ([1, 6], 5)


def test_an_action_is_not_applied_if_a_bot_fails_on_the_way_to_it():
    table = arranged_table({1: Script(ValueError())})
    with pytest.raises(jp.BotError):
        table.submit(0, Pass(0, "3C"), 2)
    assert table.state.passes == 0
    table.submit(0, Pass(0, "3C"), 2)
    assert table.state.passes == 1


def test_a_factory_that_raises_is_a_bot_error():
    with pytest.raises(jp.BotError, match="making the bot for seat 2 raised TypeError") as caught:
        arranged_table({2: lambda: None})
    assert caught.value.seat == 2


@pytest.mark.parametrize(
    "answer",
    [
        lambda view: None,
        lambda view: Wait(1),
        lambda view: Wait(1e12),
        lambda view: SetSign(view.seat, view.tells[0]) if view.may_set_sign else None,
    ],
    ids=["never passes", "waits for ever", "waits past the end of time", "changes its sign"],
)
def test_play_ends_even_if_a_bot_never_moves_the_game_on(answer):
    with pytest.raises(jp.BotError, match="never passes") as caught:
        jp.play(jp.Rules(players=4), [Collector, always(answer)] * 2, seed=1)
    assert caught.value.seat == caught.value.record.final.holder
    assert caught.value.seat in (1, 3)


def test_a_long_advance_ends_too_but_a_slow_person_is_no_error():
    poller = always(lambda view: Wait(0))
    with pytest.raises(jp.BotError, match="never passes"):
        arranged_table({0: poller}).advance(1e9)
    table = arranged_table({1: poller})
    table.advance(60_000)
    assert table.next_wakeup == 60_001
