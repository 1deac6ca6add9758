"""The dial. tests/measure/ladder.py plays enough games to measure each step."""

import pickle
from random import Random

import pytest
from support.sparring import Beginner

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Collector, Reader, level
from jackpot.testing import check_bot

LEVELS = range(1, 11)
FOUR = jp.Rules(players=4)


@pytest.mark.parametrize("n", LEVELS)
def test_a_level_is_a_value_that_survives_a_pickle(n):
    copy = pickle.loads(pickle.dumps(level(n)))
    assert {copy, level(n)} == {level(n)}
    assert (repr(copy), copy.__name__) == (f"level({n})", f"level{n}")
    assert isinstance(copy(Random(0)), jp.Bot)


@pytest.mark.parametrize("n", [0, 11, -1, 10**5000, True, 3.0, "3", None], ids=lambda n: type(n))
def test_anything_off_the_dial_is_refused(n):
    with pytest.raises(jp.InvalidValue, match="from 1 to 10"):
        level(n)


@pytest.mark.parametrize("n", [1, 3, 5, pytest.param(7, marks=pytest.mark.slow)])
def test_a_level_keeps_the_contract(n):
    check_bot(level(n))
    check_bot(level(n), games=2, restarts=True)


@pytest.mark.parametrize("players", [4, 8])
def test_a_slow_beginner_beats_the_first_level(players):
    rules = jp.Rules(players=players)
    assert match(Beginner, level(1), games=30, rules=rules, in_process=True).wins > 15


@pytest.mark.parametrize("n", [3, 5, 7, 9])
def test_a_level_takes_most_rounds_but_not_all_from_the_one_two_below(n):
    result = match(level(n), level(n - 2), games=8, rules=FOUR)
    assert result.a.rounds_won > result.b.rounds_won > 0


@pytest.mark.parametrize("n", LEVELS)
def test_a_level_never_misfires_and_explains_each_answer(n):
    class Asked:
        def __init__(self, rng):
            self.bot = level(n)(rng)

        def act(self, view, news):
            answer = self.bot.act(view, news)
            assert bool(self.bot.explain()) == (answer is not None)
            return answer

    record = jp.play(jp.Rules(players=6), [Collector, *[Asked] * 5], seed=n, rounds=3)
    events = [event for _, _, state in record.steps() for event in state.events]
    assert {event.won for event in events if isinstance(event, jp.CallSettled)} == {True}


@pytest.mark.parametrize("n", [1, 4])
def test_a_low_level_never_sets_the_sign(n):
    record = jp.play(FOUR, [level(n)] * 4, seed=1)
    assert not [action for _, action in record.actions if isinstance(action, jp.SetSign)]


def test_a_low_level_that_inherits_a_seat_from_a_reader_answers_its_own_cue():
    hands = ["2H 5H 9H KH", "AS 4D 7C 8C 3C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    table = jp.Table(state=jp.arrange(FOUR, hands, signs=("cap", "sip")), bots={2: Reader}, seed=0)
    table.submit(0, jp.SetSign(0, ["cap"]), 0)
    table.set_bot(0, level(1), 0)
    table.advance(20)
    assert table.state.score == (1, 0)
