"""Champion beside a person, or a bot of another kind."""

from itertools import pairwise
from random import Random

import pytest

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Expert, Reader
from jackpot.bots.champion import Champion


def answers(bot, record, seat):
    """What a bot would answer after each step of a game, with the same luck as any other."""
    rng = Random(0)
    player = bot(rng)
    for number, (_, _, state) in enumerate(record.steps()):
        rng.seed(number)
        yield state, player.act(jp.observe(state, seat), jp.news(state, seat))


@pytest.mark.parametrize("team", [[Collector], [Expert], [Champion, Champion, Reader]], ids=str)
def test_after_one_lap_it_answers_as_expert_would(team):
    bots = [bot for ours in (Champion, *team) for bot in (ours, Bluffer)]
    record = jp.play(jp.Rules(players=len(bots), max_moves=150), bots, seed=2)
    pairs = zip(answers(Champion, record, 0), answers(Expert, record, 0), strict=True)
    later = [(ours, experts) for (state, ours), (_, experts) in pairs if state.moves > 12]
    assert sum(ours is not None for ours, _ in later) > 10
    assert all(ours == experts for ours, experts in later)
    assert all(len(state.signs[0]) == 1 for _, _, state in record.steps())


@pytest.mark.parametrize("seed", range(4))
def test_it_calls_a_persons_sign_even_while_it_times_its_greeting(seed):
    table = jp.Table(jp.Rules(players=4, in_the_room=True), bots={0: Champion}, seed=seed)
    while table.state.holder is None:
        table.advance(table.next_wakeup)
    now = table.state.clock
    table.submit(2, jp.Fire(2, table.view(2).sign[0]), now)
    table.advance(now + 3)
    assert [event.target for event in table.news(0) if isinstance(event, jp.Called)] == [2]


@pytest.mark.parametrize("players", [4, 8])
def test_when_another_player_takes_a_seat_the_rest_stop_signalling(players):
    rules = jp.Rules(players=players, word="X" * 12)
    table = jp.Table(rules, bots=dict(enumerate([Champion, Bluffer] * (players // 2))), seed=4)
    table.advance(30 * players)
    table.set_bot(2, Collector, 30 * players)
    table.advance(50 * players)
    since = len(table.news(0))
    table.advance(60 * players)
    news = table.news(0)[since:]
    holds = [
        after.at - before.at
        for before, after in pairwise(news)
        if isinstance(before, jp.Passed) and isinstance(after, jp.Passed) and after.seat % 2 == 0
    ]
    assert len(holds) > 5
    assert max(holds) < 1.25
