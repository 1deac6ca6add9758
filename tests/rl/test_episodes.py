"""What both environments promise of seeds, copies, resets and bad input."""

import copy
import pickle

import numpy as np
import pytest
from support.learning import FOUR, arranged, same, scramble, scrambled

import jackpot as jp
from jackpot import rl

pytestmark = pytest.mark.parametrize("make", [rl.SeatEnv, rl.parallel_env])


def alone(env):
    return isinstance(env, rl.SeatEnv)


def advance(env, seen):
    """One step: its result, and whether the episode is over."""
    if alone(env):
        result = env.step(scramble(seen, env.action_masks()))
        return result, result[2] or result[3]
    return env.step(scrambled(seen)), not env.agents


def run(env, seen, steps):
    results = []
    for _ in range(steps):
        result, over = advance(env, seen)
        results.append(result)
        seen = env.reset()[0] if over else result[0]
    return results, seen


def finish(env, seen):
    over = False
    while not over:
        (seen, *_), over = advance(env, seen)


def test_a_seed_decides_every_later_episode(make):
    used, fresh = make(FOUR, max_steps=15), make(FOUR, max_steps=15)
    run(used, used.reset()[0], 20)
    a, b = (run(env, env.reset(seed=np.int64(5))[0], 60) for env in (used, fresh))
    assert same(a, b)
    assert not same(a, run(fresh, fresh.reset(seed=6)[0], 60))


def test_unseeded_resets_differ_even_between_copies(make):
    env, deals = make(FOUR), set()
    for each in [env, copy.deepcopy(env), copy.deepcopy(env)] * 2:
        each.reset()
        deals.add(each.record.final.stock)
    assert len(deals) == 6


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_identically(make, clone):
    env = make(jp.Rules(players=6, word="go"), max_steps=40)
    _, seen = run(env, env.reset(seed=3)[0], 17)
    twin = clone(env)
    assert same(run(env, seen, 120), run(twin, seen, 120))
    assert env.record == twin.record


def test_round_episodes_follow_a_game_and_then_open_another(make):
    env, starts = make(jp.Rules(players=4, word="win")), []
    seen, _ = env.reset(seed=4)
    while not starts or env.record.final.deals > 1:
        starts.append((env.record.final.deals, env.record.final.dealer))
        finish(env, seen)
        last, (seen, _) = env.record.final, env.reset()
    assert last.phase is jp.Phase.OVER
    assert starts == [(n + 1, n % 4) for n in range(last.deals)]


def test_a_seed_opens_that_game_even_between_rounds(make):
    env = make(FOUR)
    finish(env, env.reset(seed=4)[0])
    env.reset(seed=9)
    assert env.record.start == jp.new_game(FOUR, seed=9)


def test_a_step_needs_a_running_episode(make):
    env = make(FOUR, max_steps=1)
    wait = 0 if alone(env) else {}
    with pytest.raises(jp.JackpotError, match="call reset"):
        env.step(wait)
    env.reset(seed=0)
    env.step(wait)
    with pytest.raises(jp.JackpotError, match="call reset"):
        env.step(wait)


@pytest.mark.parametrize("action", [-1, 23, 1.0, True, None, "wait", np.array([1, 2])])
def test_a_bad_action_is_named(make, action):
    env = make(FOUR)
    env.reset(seed=0)
    with pytest.raises(jp.InvalidValue, match=r"action.* must be"):
        env.step(action if alone(env) else {"player_0": action})


@pytest.mark.parametrize("action", [np.int8(5), np.array(5)])
def test_numpy_actions_work(make, action):
    env = make(FOUR)
    env.reset(seed=0)
    env.step(action if alone(env) else {"player_0": action})
    assert env.record.final.tells_left[0] == 5


@pytest.mark.parametrize(
    "option",
    [
        {"rules": 4},
        {"episode": "match"},
        {"episode": None},
        {"max_steps": 0},
        {"max_steps": 1.5},
        {"render_mode": "window"},
    ],
)
def test_a_bad_option_is_named(make, option):
    with pytest.raises(jp.InvalidValue, match=f"^{next(iter(option))} must be"):
        make(**option)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be 0 or more"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"options": 3}, "options must be a dict"),
        ({"options": {"state": "2H"}}, "state must be a GameState"),
        ({"options": arranged(rules=jp.Rules(players=4, word="go"))}, "other rules"),
    ],
)
def test_a_bad_reset_loses_nothing(make, arguments, message):
    env = make(FOUR, max_steps=5)
    seen, _ = env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(jp.InvalidValue, match=message):
        env.reset(**arguments)
    assert same(run(env, seen, 8), run(twin, seen, 8))
