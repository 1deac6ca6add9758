"""The quick way through a game of bots, against the plain one, which ``on_wake`` takes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scripted import always

import jackpot as jp
from jackpot.bots import Bluffer, Collector, RandomBot, Reader


class Dozer(Collector):
    """Declares what wakes it, and sometimes waits too."""

    wake_on = Collector.wake_on

    def act(self, view, news):
        return super().act(view, news) or (jp.Wait(2) if self._rng.random() < 0.3 else None)


def logged(factory, log):
    class Logged(factory):
        def act(self, view, news):
            log.append((view, news))
            return super().act(view, news)

    if "wake_on" in vars(factory):
        Logged.wake_on = factory.wake_on
    return Logged


@settings(max_examples=60)
@given(
    bots=st.lists(st.sampled_from([Collector, Dozer, Bluffer, Reader, RandomBot]), min_size=8),
    players=st.sampled_from([4, 6, 8]),
    pace=st.sampled_from([jp.Pace(), jp.Pace(reaction=(0, 0)), jp.Pace(idle_pass=0.6)]),
    passes=st.sampled_from([2, 60]),
    rounds=st.sampled_from([None, 1, 2]),
    seed=st.integers(0, 1000),
)
def test_each_bot_is_asked_just_the_same(bots, players, pace, passes, rounds, seed):
    def game(on_wake):
        log, rules = [], jp.Rules(players=players, passes_per_player=passes, max_moves=80)
        table = [logged(bot, log) for bot in bots[:players]]
        record = jp.play(rules, table, seed=seed, pace=pace, rounds=rounds, on_wake=on_wake)
        return record, record.sources, log

    assert game(None) == game(lambda *wake: None)


@pytest.mark.parametrize(
    "answer",
    [
        lambda view: 1 / (3 - view.passes) and jp.legal_actions(view)[0],
        lambda view: jp.Pass(view.seat, view.hand[0]),
        lambda view: jp.Pass(view.holder, view.hand[0]),
        lambda view: jp.Deal(),
        lambda view: "QH",
        lambda view: None,
        lambda view: jp.Wait(1),
    ],
)
def test_each_failure_is_just_the_same(answer, monkeypatch):
    monkeypatch.setattr("jackpot.hosting.runner.MAX_IDLE_WAKES", 50)

    def failure(on_wake):
        with pytest.raises(jp.BotError) as caught:
            jp.play(jp.Rules(players=4), [always(answer)] * 4, seed=1, on_wake=on_wake)
        error = caught.value
        return str(error), error.view, error.news, error.answer, error.record, type(error.__cause__)

    assert failure(None) == failure(lambda *wake: None)
