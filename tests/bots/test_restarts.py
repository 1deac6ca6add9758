"""A shipped bot's or aid's memory follows from its news, however that is split between wakes."""

from copy import deepcopy
from functools import cache, partial
from random import Random

import pytest
from support.sparring import Rebuilt, rival

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Collector, Expert, Reader, Signer, TellReader, level

SENSIBLE = [Collector, Bluffer, Reader, Expert, level(3), level(6)]


@cache
def busy_game(budget=None):
    """A game with catches, reshuffles, cues, long signs and several rounds."""
    rules = jp.Rules(players=4, cards_lost=4, max_moves=260, sign_changes_per_round=budget)
    bots = [Expert, rival("restless", "hawk"), Expert, rival("long", "thrifty")]
    return jp.play(rules, bots, seed=3)


@pytest.mark.parametrize("budget", [None, 2])
@pytest.mark.parametrize("bot", SENSIBLE)
def test_a_bot_rebuilt_before_every_wake_plays_the_same_game(bot, budget):
    rules = jp.Rules(players=4, max_moves=120, passes_per_player=20, sign_changes_per_round=budget)
    live = jp.play(rules, [bot, Reader] * 2, seed=1)
    assert jp.play(rules, [partial(Rebuilt, factory=bot), Reader] * 2, seed=1) == live
    assert live.final.deals > 1


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_so_does_one_in_a_team_that_cues_by_a_tell(bot):
    def game(first):
        bots = [Collector, Reader, first, Reader, Reader, Reader]
        return jp.play(jp.Rules(players=6, max_moves=150), bots, seed=1)

    assert game(partial(Rebuilt, factory=bot, chance=0.3)) == game(bot)


@pytest.mark.parametrize("bot", SENSIBLE)
def test_so_does_one_at_a_table_that_opened_in_the_middle_of_a_round(bot):
    states = [state for _, _, state in busy_game().steps() if state.tell_log]
    starts = states[3::80] + [state for state in states if state.beat][:1]
    rebuilt = partial(Rebuilt, factory=bot, chance=0.1)
    for seed, start in enumerate(starts):
        play = partial(jp.play, None, state=start, seed=seed, rounds=2)
        assert play([rebuilt, Reader] * 2) == play([bot, Reader] * 2)


def wakes(record, seat, rng, chance):
    """A seat's views and news, cut at random, each with the number of its step."""
    news = []
    for number, (_, _, state) in enumerate(record.steps()):
        news += jp.news(state, seat)
        if rng.random() < chance:
            yield number, jp.observe(state, seat), tuple(news)
            news = []


@pytest.mark.parametrize("budget", [None, 2])
@pytest.mark.parametrize("bot", SENSIBLE)
def test_an_older_copy_catches_up_on_moves_that_it_did_not_choose(bot, budget):
    def answers(chance):
        rng = Random(0)
        player, found = bot(rng), {}
        for number, view, news in wakes(busy_game(budget), 0, Random(1), chance):
            rng.seed(number)
            found[number] = player.act(view, news)
        return found

    every = answers(chance=1)
    for chance in 0.1, 0.5:
        some = answers(chance)
        assert some == {number: every[number] for number in some}
        assert any(some.values())


@pytest.mark.parametrize("tracker_first", [False, True])
def test_the_aids_say_exactly_the_same_however_the_news_is_split(tracker_first):
    def sayings(chance):
        signer, cards, found = Signer(), CardTracker(), {}
        reader = TellReader(cards)
        for number, view, news in wakes(busy_game(), 0, Random(2), chance):
            if tracker_first:
                cards.update(view, news)
                cards.odds(1)
            if number % 7 == 0:
                signer, cards, reader, news = deepcopy((signer, cards, reader, news))
            signer.update(view, news)
            reader.update(view, news)
            odds = [cards.odds(seat, cards=3) for seat in range(4)]
            reading = reader.named(), reader.fours(), reader.expects_call()
            found[number] = odds, cards.known, reading, signer.ready(view), signer.busy(view)
        return found

    every = sayings(chance=1)
    for chance in 0.02, 0.3:
        some = sayings(chance)
        assert len(some) > 2
        assert some == {number: every[number] for number in some}


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_a_new_generator_does_not_change_how_long_a_four_is_held(bot):
    hands = ["2H 5H 9H KH", "AS 4D 7C 8C 3C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    state = jp.arrange(jp.Rules(players=4), hands)
    view, news = jp.observe(state, 0), jp.news(state, 0)
    (answer,) = {bot(Random(seed)).act(view, news) for seed in range(5)}
    assert isinstance(answer, jp.Wait)


def test_a_table_of_shipped_bots_restored_again_and_again_plays_the_live_game():
    rules, bots = jp.Rules(players=4, max_moves=150), [Expert, Reader, Expert, Bluffer]
    live = jp.Table(rules, seed=2, bots=bots)
    text, now = live.snapshot(), 0
    while live.state.phase is not jp.Phase.OVER:
        now += 2
        live.advance(now)
        restored = jp.Table.restore(text, bots=dict(enumerate(bots)))
        restored.advance(now)
        text = restored.snapshot()
    assert restored.record == live.record
    assert live.state.deals > 1
