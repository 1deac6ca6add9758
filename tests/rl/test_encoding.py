"""Version 1 of the encoding. Saved policies depend on it, so no expected value here may change."""

import hashlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.learning import ACTIONS, FOUR, any_rules, arranged, same, scrambled, started, step

import jackpot as jp
from jackpot import rl


def blocks(result, agent):
    numbers = result[0][agent]["observation"]
    return {name: numbers[place].tolist() for name, place in rl.Encoding(FOUR).features.items()}


def test_the_actions():
    encoding = rl.Encoding(jp.Rules(players=6, table_tells=2, max_sign_length=2))
    assert encoding.version == 1
    assert " ".join(encoding.actions) == (
        "wait pass_0 pass_1 pass_2 pass_3 fire_0 fire_1 call_2 call_4 "
        "suspect_1 suspect_3 suspect_5 sign_1 sign_2"
    )


def test_every_block_of_a_position_worked_out_from_the_manual():
    env = started(arranged(stock="QD KS", tells=list(jp.Tell)[:12]), step_seconds=1)
    step(env, "pass_1")  # At 1 s the club sets off round the table.
    step(env, "wait", "pass_0")  # It is the lowest club that seat 1 holds.
    step(env, "fire_0", "wait", "pass_2")
    step(env, "fire_0", "wait", "wait", "pass_0")  # Cap, yawn: seat 0 has signed, at 4 s.
    step(env, "wait", "suspect_3")  # At 5 s it loses two hearts, and holds 3C QD 9H KH KS.
    step(env, "fire_1", "sign_1")
    result = step(env, "call_2", "wait", "fire_0")
    # It is 8 s. Seat 0's suits are hearts, clubs, diamonds, spades, and its tells cap, yawn, ...
    cap, yawn, nothing = [1] + [0] * 11, [0, 1] + [0] * 10, [0] * 12
    expected = {
        "playing": [0],
        "holder": [1, 0, 0, 0],
        "beat": [1, 0],
        "beat_time": [3 / 4],
        "beat_suspects": [1],
        "named": [1],
        "tells_left": [3 / 6, 1, 5 / 6, 1],
        "suspects_left": [1, 1, 1, 1],
        "score": [0, 0],
        "passes": [4 / 240],
        "moves": [10 / 4000],
        "hand": [2 / 5, 1 / 5, 1 / 5, 1 / 5],
        "four": [0],
        "discard": [2 / 13, 0, 0, 0],
        "seen": [2 / 13, 1 / 13, 1 / 13, 1 / 13],
        "given": [0, 1, 0, 0],
        "received": [0, 1, 0, 0],
        "returned": [0, 1, 0, 0],
        "last_given": [0, 1, 0, 0],
        "last_received": [0, 1, 0, 0],
        "pass_recency": [2 / 6],
        "shown": [2 / 5, 1 / 5, 0, 0] + [0] * 12,
        "shown_recency": [2 / 5, 0, 0, 0],
        "caught": [1, 0, 0, 0],
        "sign_length": [0, 1, 0],
        "sign_progress": [0],
        "signed": [0, 0],
        "signed_time": [0, 0],
        "sign_recency": [0, 2 / 4],
        "tell_recency": [2 / 4, 0, 2 / 3, 0],
        "unchecked": [1, 0, 1, 0],
        "giveaway": [1, 0, 0, 0],
        "last_tell": yawn + nothing + cap + nothing,
        "fired": [1 / 6, 2 / 6] + [0] * 22 + [1 / 6] + [0] * 23,
    }
    actual = blocks(result, "player_0")
    assert list(actual) == list(expected)
    for name, numbers in expected.items():
        assert actual[name] == pytest.approx(numbers), name
    partner = blocks(result, "player_2")
    assert (partner["sign_progress"], partner["named"]) == ([0.5], [0])
    assert partner["holder"] == partner["caught"] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("players", "sizes", "digest"),
    [
        (4, (198, 23), "102b87de0b5d67c8"),
        (6, (273, 25), "24e59e665d31b3cb"),
        (8, (348, 27), "8eb8e8533a30f373"),
    ],
)
def test_a_whole_game_encodes_as_it_always_has(players, sizes, digest):
    env = rl.parallel_env(jp.Rules(players=players), episode="game", max_steps=150)
    observations, _ = env.reset(seed=1)
    total = hashlib.sha256()
    while env.agents:
        observations, *_ = env.step(scrambled(observations))
        for seen in observations.values():
            total.update(seen["observation"].astype("<f4").tobytes())
            total.update(seen["action_mask"].tobytes())
    assert (env.encoding.size, len(env.encoding.actions)) == sizes
    assert total.hexdigest()[:16] == digest


def test_the_manual_lists_every_block_in_order():
    page = (Path(__file__).parents[2] / "docs" / "learning.rst").read_text(encoding="utf-8")
    table = page.partition("* - Block")[2].partition("\n\n")[0]
    rows = re.findall(r"\* - (.*)", table)
    assert re.findall(r"``(\w+)``", " ".join(rows)) == list(rl.Encoding().features)


def test_fire_0_signs_whatever_the_sign():
    env = started(arranged(signs=("cap cap yawn", "sip")), step_seconds=3)
    results = [step(env, "fire_0") for _ in range(3)]
    assert [blocks(result, "player_2")["signed"] for result in results] == [[0, 0], [0, 0], [0, 1]]
    later = [blocks(step(env), "player_2") for _ in range(5)]
    assert [seen["signed"][1] for seen in later] == [1, 1, 1, 1, 0]  # Good at 15 s, and not at 18.
    assert [seen["signed_time"][1] for seen in later] == pytest.approx([0.6, 0.4, 0.2, 0, 0])


def test_a_sign_action_draws_a_fresh_sign_of_its_length():
    env = started()
    signs = []
    for name in ["sign_1", "sign_2"] + ["sign_3"] * 5:
        step(env, name)
        signs.append(env.view("player_2").sign)
    assert [len(sign) for sign in signs] == [1, 2, 3, 3, 3, 3, 3]
    assert len(set(signs)) == 7


def test_a_deal_clears_the_memory():
    env = started(episode="game")
    for name in ["pass_1", "fire_0", "suspect_1", "sign_1", "call_2"]:
        result = step(env, name)
    while not result[1]["player_0"]:
        result = step(env)
    seen = blocks(result, "player_0")
    assert seen["score"] == pytest.approx([0, 1 / 7])
    for name in ["given", "shown", "shown_recency", "sign_recency", "unchecked", "fired"]:
        assert not any(seen[name]), name


@pytest.mark.parametrize("origin", [-1e6 - 0.001, 9e11 + 0.007])
def test_the_clocks_origin_does_not_show(origin):
    a, b = started(), started(arranged(clock=origin))
    for name in ["pass_1", "fire_0", "fire_0", "suspect_1", "call_2", "wait"]:
        assert same(step(a, name), step(b, name))


SECRETS = {
    "the other hands": {"hands": ["2H 5H 9H KH 3C", "2C 4C 7C 8C", "AD 3D 4D 5D", "7H 6D 6H 6S"]},
    "the other sign": {"signs": ("cap yawn", "nod nod")},
    "the stock and the seed": {"stock": "AH QH", "seed": 99},
}


@pytest.mark.parametrize("secret", SECRETS)
def test_nothing_that_a_seat_gets_depends_on_a_secret(secret):
    tells = list(jp.Tell)[:12]
    a, b = started(arranged(tells=tells)), started(arranged(tells=tells, **SECRETS[secret]))
    script = [
        ("pass_1",),
        ("wait", "pass_0"),
        ("pass_0", "wait", "sign_2"),  # Seat 0 is refused.
        ("fire_0", "wait", "pass_0"),
        ("wait", "call_2"),
        ("sign_1",),
        ("call_2",),
    ]
    for names in script:
        assert same(*([part["player_0"] for part in step(env, *names)] for env in (a, b)))
        assert a.render() == b.render()
    assert a.record.final != b.record.final


def test_who_called_and_what_the_sign_became_stay_secret():
    a, b = started(), started()
    for one, other in [("sign_1", "sign_3"), ("call_2", "call_2")]:
        first, second = step(a, "wait", one), step(b, "wait", "wait", "wait", other)
        assert same([part["player_0"] for part in first], [part["player_0"] for part in second])
        assert not same(first[0]["player_1"], second[0]["player_1"])


def test_a_seat_among_bots_learns_no_secret_either():
    class PassOnce:
        def __init__(self, rng): ...
        def act(self, view, news):
            return jp.Pass(1, view.hand[0]) if view.holder == view.seat == 1 else None

    tells, results = list(jp.Tell)[:12], []
    for secret in [{}, *SECRETS.values()]:
        env = rl.SeatEnv(FOUR, PassOnce)
        run = [env.reset(seed=3, options=arranged(tells=tells, **secret))]
        for name in ["fire_0", "pass_1", "pass_0", "wait", "sign_2", "call_2", "suspect_1"]:
            run += [env.step(ACTIONS.index(name)), env.render()]
        assert env.view.holder == 2
        results.append(run)
    assert all(same(run, results[0]) for run in results[1:])


@settings(max_examples=30)
@given(any_rules, st.sampled_from([0.001, 0.75, 60]), st.randoms(use_true_random=True))
def test_under_any_rules_the_mask_is_what_the_engine_accepts(rules, seconds, rng):
    env = rl.parallel_env(rules, episode="game", step_seconds=seconds, max_steps=40)
    observations, _ = env.reset(seed=rng.getrandbits(32))
    while env.agents:
        agent, action = rng.choice(env.agents), rng.randrange(len(env.encoding.actions))
        legal = observations[agent]["action_mask"][action]
        observations, *_, infos = env.step({agent: action})
        assert ("reason" not in infos[agent]) == legal
        assert all(seen in env.observation_space(name) for name, seen in observations.items())


@settings(max_examples=30)
@given(any_rules, st.sampled_from(["round", "game"]), st.randoms(use_true_random=True))
def test_a_seat_among_bots_works_under_any_rules(rules, episode, rng):
    env = rl.SeatEnv(rules, seat=rng.randrange(rules.players), episode=episode, max_steps=30)
    assert env.reset(seed=rng.getrandbits(32))[0] in env.observation_space
    for _ in range(60):
        action = rng.randrange(env.action_space.n)
        legal = env.action_masks()[action]
        observation, _, terminated, truncated, info = env.step(action)
        assert ("reason" not in info) == legal
        assert observation in env.observation_space
        if terminated or truncated:
            assert env.reset()[0] in env.observation_space
