"""What is particular to the environment in which every seat learns."""

import pytest
from support.learning import FOUR, arranged, same, scrambled, started, step

import jackpot as jp
from jackpot import rl


def finish(env):
    while env.agents:
        result = step(env)
    return result


@pytest.mark.parametrize(("tells", "reward"), [(2, 1.0), (1, -1.0)])
def test_a_round_pays_the_team_that_wins_it(tells, reward):
    env = started()
    for _ in range(tells):
        step(env, "fire_0")
    assert set(step(env, "wait", "wait", "call_2")[1].values()) == {0}
    observations, rewards, terminated, truncated, _ = finish(env)
    assert list(rewards.values()) == [reward, -reward] * 2
    assert (set(terminated.values()), set(truncated.values())) == ({True}, {False})
    assert observations["player_0"]["action_mask"].tolist() == [1] + [0] * 22


def test_a_dead_deal_pays_nothing():
    env = started(rules=jp.Rules(players=4, passes_per_player=1))
    for seat in range(4):
        _, rewards, terminated, *_ = step(env, *["wait"] * seat, "pass_0")
    assert (set(rewards.values()), set(terminated.values())) == ({0}, {True})


def test_a_game_pays_its_letters_and_its_record_replays():
    env = rl.parallel_env(jp.Rules(players=4, word="win"), episode="game")
    observations, _ = env.reset(seed=2)
    total = 0
    while env.agents:
        observations, rewards, *_ = env.step(scrambled(observations))
        total += rewards["player_0"]
    final = jp.Record.loads(env.record.dumps()).final
    assert final == env.record.final
    assert final.phase is jp.Phase.OVER
    assert total == final.score[0] - final.score[1] != 0


def test_in_a_collision_the_seed_picks_the_winner_and_the_loser_is_told_why():
    winners = []
    for seed in range(40):
        infos = step(started(seed=seed), *["call_2"] * 4)[4]
        (winner,) = [agent for agent, info in infos.items() if not info]
        assert [info for info in infos.values() if info] == [{"reason": "call_in_beat"}] * 3
        winners.append(winner)
    assert len(set(winners)) == 4


def test_the_order_of_the_dict_does_not_matter():
    actions = {f"player_{seat}": 17 for seat in range(4)}
    assert same(started().step(actions), started().step(dict(reversed(actions.items()))))


def test_a_masked_pass_fails_even_if_the_fifth_card_arrives_first():
    for seed in range(8):
        env = started(seed=seed)
        assert step(env, "pass_1", "pass_0")[4]["player_1"] == {"reason": jp.Reason.NOT_HOLDER}
        assert env.view("player_1").passes == 1


def test_a_suit_that_is_not_held_cannot_be_passed():
    assert step(started(), "pass_2")[4]["player_0"] == {"reason": jp.Reason.CARD_NOT_HELD}


def test_waiting_is_truncated():
    env = started(max_steps=5, step_seconds=2)
    _, _, terminated, truncated, _ = finish(env)
    assert (set(terminated.values()), set(truncated.values())) == ({False}, {True})
    assert env.view("player_0").clock == 12  # The first look is one slice after the deal.


def test_it_renders_what_a_spectator_sees():
    env = started(arranged(), render_mode="ansi")
    step(env, "pass_1")
    assert env.render().splitlines() == [
        "1.50 s, deal 1, score 0-0, playing",
        "Seat 0 (A): tells 6, suspects 3",
        "Seat 1 (B): tells 6, suspects 3, holder",
        "Seat 2 (A): tells 6, suspects 3",
        "Seat 3 (B): tells 6, suspects 3",
        "Seat 0 passes a card to Seat 1.",
    ]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"player_0": 1, "player_1": 23}, "action of player_1 must be from 0 to 22, not 23"),
        ({"player_0": 1, "player_4": 0}, "'player_4' is not an agent"),
        ([1, 0, 0, 0], "dict by agent"),
    ],
)
def test_bad_actions_change_nothing(actions, message):
    env = started()
    with pytest.raises(jp.InvalidValue, match=message):
        env.step(actions)
    assert same(step(env, "pass_1", "call_2"), step(started(), "pass_1", "call_2"))


@pytest.mark.parametrize("seconds", [0, -1, 61, float("nan"), "1"])
def test_a_bad_slice_is_refused(seconds):
    with pytest.raises(jp.InvalidValue, match="step_seconds"):
        rl.parallel_env(FOUR, step_seconds=seconds)
