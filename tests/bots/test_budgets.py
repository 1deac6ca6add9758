"""The shipped bots under a limit on sign changes."""

import pytest
from support.sparring import RUNGS

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Bluffer, Collector, Expert, Reader

HANDS = ["2H 5H 9H KH", "AS 4D 7C 8C 3C", "2D 3D 4S 5S", "6C 6D 6H 6S"]


def changes_in(record):
    """Each sign change, with the state that it led to."""
    return [(act, state) for _, act, state in record.steps() if isinstance(act, jp.SetSign)]


@pytest.mark.parametrize("budget", [0, 1, 2, 3, 9, 10, 11, 12, 100])
def test_any_budget_is_played_without_a_misfire(budget):
    players = (4, 6, 8)[budget % 3]
    rules = jp.Rules(players=players, sign_changes_per_round=budget, max_moves=800)
    record = jp.play(rules, [Expert, Reader] * (players // 2), seed=budget)
    events = [event for _, _, state in record.steps() for event in state.events]
    assert {event.won for event in events if isinstance(event, jp.CallSettled)} == {True}


@pytest.mark.parametrize("budget", [1, 2, 3])
@pytest.mark.parametrize("bot", [Reader, Expert])
def test_a_small_budget_goes_on_one_hello_each_and_then_on_cues_for_fours(bot, budget):
    rules = jp.Rules(sign_changes_per_round=budget, word="X" * 12)
    changes = changes_in(jp.play(rules, [bot, Collector] * 4, seed=1))
    hellos, cues = changes[:4], changes[4:]
    assert [hello.seat for hello, _ in hellos] == [0, 2, 4, 6]
    assert len(cues) >= 3
    assert all(jp.four_in(state.hands[cue.seat]) for cue, state in cues)


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_a_partner_answers_the_last_change_of_a_round(bot):
    state = jp.arrange(jp.Rules(players=4, sign_changes_per_round=3), HANDS)
    table = jp.Table(state=state, seed=0)
    for seat in 0, 2:
        table.submit(seat, jp.SetSign(seat, state.signs[0]), 0)  # Its hello.
        table.set_bot(seat, bot, 0)
    table.advance(10)
    news = table.news(2)
    _, _, cue = [event for event in news if isinstance(event, jp.SignChanged)]
    (call,) = [event for event in news if isinstance(event, jp.Called)]
    assert {e.seat for e in news if isinstance(e, jp.Fired) and cue.at < e.at < call.at} == {0, 2}


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_with_no_change_left_a_four_is_still_signed_within_a_lap(bot):
    state = jp.arrange(jp.Rules(players=4, sign_changes_per_round=0), HANDS, signs=("cap", "sip"))
    table = jp.Table(state=state, bots={0: bot}, seed=0, pace=jp.Pace(reaction=(0.1, 0.1)))
    table.advance(3)
    assert [signed.seat for signed in table.view(0).signed] == [0]


@pytest.mark.parametrize("bot", [Reader, Expert])
def test_a_lone_bot_leaves_a_small_budget_to_its_partner(bot):
    rules = jp.Rules(players=4, sign_changes_per_round=2, word="JACKPOTJACKPOT")
    record = jp.play(rules, [bot, Collector, Bluffer, Collector], seed=1)
    assert len([a for _, a in record.actions if isinstance(a, jp.Call) and a.target == 0]) > 4
    assert len(changes_in(record)) == 1


@pytest.mark.parametrize("budget", [0, 1])
@pytest.mark.parametrize(("a", "b"), RUNGS)
def test_the_ladder_keeps_its_order(a, b, budget):
    assert match(a, b, games=2, rules=jp.Rules(players=6, sign_changes_per_round=budget)).wins == 2
