"""Bots that declare which news is worth a wake."""

import pytest
from support.scripted import Script, arranged_table

import jackpot as jp
from jackpot import Call, Fire, Pass, SetSign, Suspect, Wait
from jackpot.hosting.interests import SUBJECTS
from jackpot.views.audiences import ALL, SEEN_BY

STEPS = [
    Pass(0, "3C"),
    Fire(0, "tap"),
    Fire(3, "tap"),
    Suspect(0, 1),
    SetSign(3, "nod"),
    Call(2),
    Suspect(3, 0),
]
"""One at each ten seconds. The bot is in seat 1, and the last step cancels the call."""


def declaring(wake_on, *answers):
    return type("Declaring", (Script,), {"wake_on": wake_on})(*answers)


def wakes_of(bot, restored=False):
    table = arranged_table({1: bot}, beat_length=30)
    for count, action in enumerate(STEPS, 1):
        table = jp.Table.restore(table.snapshot(), bot) if restored else table
        table.submit(action.seat, action, 10 * count)
    table.advance(99)
    return bot.times


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize(
    ("wake_on", "times"),
    [
        (None, [11, 21, 31, 41, 51, 61, 71]),
        ({}, []),
        ({jp.Passed: "me", jp.Fired: " Us"}, [11, 31]),
        ({jp.Passed: "them", jp.Fired: "them", jp.Suspected: "me"}, [21, 41]),
        ({jp.Fired: "anyone", jp.SignChanged: "us", jp.Called: "us"}, [21, 31, 51]),
        ({jp.Called: "them", jp.CallCancelled: "them"}, [61, 71]),
    ],
)
def test_after_its_first_wake_it_is_asked_only_for_that_news(wake_on, times, restored):
    assert wakes_of(declaring(wake_on), restored) == [1, *times]


def test_it_misses_no_news_and_an_action_or_a_wait_wakes_it_as_usual():
    bot = declaring({jp.CallCancelled: "anyone"}, Fire(1, "nod"), Wait(99))
    assert wakes_of(bot) == [1, 2, 11, 71]
    plain = Script(Fire(1, "nod"))
    wakes_of(plain)
    assert sum((news for _, news in bot.wakes), ()) == sum((news for _, news in plain.wakes), ())


def test_a_declaration_is_never_inherited():
    heir = type("Heir", (type(declaring({})),), {})()
    assert wakes_of(heir) == wakes_of(Script())


def test_a_true_declaration_changes_no_game():
    class Plain:
        def __init__(self, rng):
            self.rng = rng

        def act(self, view, news):
            return Pass(view.seat, self.rng.choice(view.hand)) if view.holder == view.seat else None

    class Quiet(Plain):
        wake_on = {jp.Passed: "me"}  # noqa: RUF012

    def game(bot, pace):
        wakes = []
        rules = jp.Rules(passes_per_player=3, max_moves=100)
        return jp.play(
            rules, [bot] * 8, seed=1, pace=pace, on_wake=lambda *_: wakes.append(1)
        ), len(wakes)

    for pace in (jp.Pace(), jp.Pace(reaction=(0.001, 0.003))):  # The second is full of ties.
        (plain, many), (quiet, few) = game(Plain, pace), game(Quiet, pace)
        assert quiet == plain
        assert few < many / 3


def test_a_refused_pass_does_not_put_the_holder_to_sleep():
    table = arranged_table({0: declaring({}, Pass(0, "AS"), Pass(0, "3C"))})
    with pytest.raises(jp.BotError):
        table.advance(9)
    table.advance(9)
    assert table.state.holder == 1


@pytest.mark.parametrize(
    ("wake_on", "words"),
    [
        ([jp.Passed], "must be a dict"),
        ({"passed": "me"}, "classes of event as its keys, not 'passed'"),
        ({jp.Dealt: "me"}, "can give Dealt 'anyone', not 'me'"),
        ({jp.Called: "me"}, "can give Called 'anyone' or 'us' or 'them', not 'me'"),
        ({jp.Passed: True}, "not True"),
    ],
)
def test_a_bad_declaration_is_named(wake_on, words):
    with pytest.raises(jp.BotError, match=f"making the bot for seat 1 failed: wake_on .*{words}"):
        arranged_table({1: declaring(wake_on)})


def test_a_wake_depends_only_on_what_everyone_sees():
    assert all(SEEN_BY[kind][field] == ALL for kind, field in SUBJECTS.items())
