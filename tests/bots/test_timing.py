"""A spectator with a stopwatch learns neither whom a call names nor who holds a four."""

from functools import partial

import pytest
from support.stopwatch import Stopwatch, best

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Expert, Reader, Timing, level

FOUR = jp.Rules(players=4)
HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
CASES = 12  # A rule that applied less often than this may have been lucky.


class Timed:
    """Any bot, with the mend put on as a user would."""

    def __init__(self, rng, factory):
        self.bot, self.timing = factory(rng), Timing()

    def act(self, view, news):
        self.timing.update(view, news)
        return self.timing.hide(view, self.bot.act(view, news))


def leaks(bots, games, seats=range(4), pace=jp.Pace()):
    """The surest rule for calls, if it beats 70%, and for passes, if it is all but proof."""
    watch = Stopwatch((jp.play(FOUR, bots, seed=seed, pace=pace) for seed in range(games)), seats)
    assert len(watch.calls) > 3 * CASES
    calls = best(watch.rules_for_calls(), cases=CASES)
    passes = best(watch.rules_for_passes(), cases=CASES)
    found = {"calls": calls and calls.share > 0.7, "passes": passes.share > 0.9}
    return {kind for kind in found if found[kind]}


@pytest.mark.parametrize(
    ("bot", "games"), [(Reader, 12), (Expert, 4), (level(3), 6), (level(4), 6), (level(7), 3)]
)
def test_no_rule_of_timing_gives_away_a_reader_or_a_level_that_covers(bot, games):
    assert not leaks([bot] * 4, games)


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_nor_beside_a_plain_partner(bot):
    assert not leaks([bot, Bluffer, Collector, Bluffer], 12, seats=[0])


@pytest.mark.parametrize("reaction", [(0.05, 0.2), (0.5, 0.5), (1, 2)])
def test_nor_at_another_pace(reaction):
    assert not leaks([Reader] * 4, 6, pace=jp.Pace(reaction=reaction))


@pytest.mark.parametrize("bot", [Collector, Bluffer])
def test_the_search_finds_both_leaks_in_a_plain_bot_and_timing_mends_them(bot):
    assert leaks([bot] * 4, 20) == {"calls", "passes"}
    assert not leaks([partial(Timed, factory=bot)] * 4, 20)


def test_the_search_finds_the_leak_in_a_reader_without_timing(monkeypatch):
    monkeypatch.setattr(Timing, "hide", lambda self, view, answer: answer)
    assert "calls" in leaks([Reader] * 4, 4)


def hidden(answer, *actions, now=1, hands=HANDS, **options):
    rules = jp.Rules(players=len(hands), **options)
    table, timing = jp.Table(state=jp.arrange(rules, hands, signs=("cap", "sip"))), Timing()
    for action in actions:
        table.submit(action.seat, action, 1)
    table.advance(now)
    view = table.view(answer.seat)
    timing.update(view, table.news(answer.seat))
    return timing.hide(view, answer)


def test_a_call_waits_for_stillness_unless_that_could_make_it_late():
    call, sign = jp.Call(2, 0), jp.Fire(0, "cap")
    assert hidden(call, sign) == jp.Wait(0.55)
    assert hidden(call, sign, call_window=3) is call


def test_a_call_in_a_larger_team_does_not_wait():
    call, hands = jp.Call(2, 0), [*HANDS, "7D 7H 7S 9C", "8D 8H 8S TC"]
    assert hidden(call, jp.Fire(0, "cap"), hands=hands) is call


def test_a_holder_with_a_four_passes_before_it_signs_unless_a_partner_has_just_fired():
    sign = jp.Fire(0, "cap")
    assert hidden(sign) == jp.Pass(0, "3C")
    assert hidden(sign, jp.Fire(2, "sip")) is sign


@pytest.mark.parametrize(("gap", "sure"), [(0.1, True), (0.6, False)])
def test_a_reader_sees_that_one_who_acted_just_before_a_call_did_not_make_it(gap, sure):
    table = jp.Table(state=jp.arrange(FOUR, HANDS, signs=("cap", "sip")))
    table.submit(2, jp.Fire(2, "sip"), 1)
    table.submit(0, jp.Fire(0, "cap"), 1.5)
    table.submit(2, jp.Call(2), 1.5 + gap)
    reader = jp.bots.TellReader()
    reader.update(table.view(1), table.news(1))
    assert (reader.named()[0] > 0.9) == sure
