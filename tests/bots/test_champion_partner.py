"""Champion beside a person, or a bot of another kind."""

from itertools import pairwise
from random import Random

import pytest

import jackpot as jp
from jackpot.bots import Bluffer, Champion, Collector, Expert, Reader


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


@pytest.mark.parametrize(("players", "person"), [(4, 0), (4, 2), (8, 4)])
def test_beside_a_person_no_seat_sets_the_sign_twice(players, person):
    bots = dict(enumerate([Champion, Reader] * (players // 2))) | {person: Collector}
    table = jp.Table(jp.Rules(players=players), bots=bots, seed=1, start=0)
    table.advance(300)
    changes = [e.seat for e in table.news(person) if isinstance(e, jp.SignChanged) and e.sign]
    assert table.state.moves > 200
    assert len(changes) == len(set(changes))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("players", [4, 8])
def test_when_another_player_takes_a_seat_the_rest_stop_signalling(players, seed):
    rules = jp.Rules(players=players, word="X" * 12)
    table = jp.Table(rules, bots=[Champion, Bluffer] * (players // 2), seed=seed)

    def holds(laps):
        """How long this team holds its cards in the next laps."""
        since, passes = len(table.news(0)), []
        while len(passes) < laps * players:
            table.advance(table.next_wakeup)
            passes = [event for event in table.news(0)[since:] if isinstance(event, jp.Passed)]
        return [b.at - a.at for a, b in pairwise(passes) if b.seat % 2 == 0]

    def share_long(times):
        return sum(time > 1.25 for time in times) / len(times)

    assert share_long(holds(20)) > 0.5
    table.set_bot(2, Collector, table.state.clock)
    holds(18)
    assert share_long(holds(80 // players)) < 0.3  # A beat or a tell delays any bot.
