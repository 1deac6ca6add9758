"""One seat among bots, in training and then at a table."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
from support.learning import ACTIONS, FOUR, arranged, same, scramble, scrambled

import jackpot as jp
from jackpot import arena, rl
from jackpot.bots import Bluffer, Collector, RandomBot
from jackpot.hosting import runner

INSTANT = jp.Pace(reaction=(0, 0), between_rounds=0)
SHORT = jp.Rules(players=4, passes_per_player=2)


def watched(log):
    def policy(observation, mask):
        log.append((observation, mask))
        return scramble(observation, mask)

    return policy


def actions_of(record, seat):
    return [(at, action) for at, action in record.actions if getattr(action, "seat", None) == seat]


def uniform(observation, mask):
    return np.ones(len(mask))


@pytest.mark.parametrize("episode", ["round", "game"])
@pytest.mark.parametrize(
    ("players", "seat", "pace"),
    [
        (4, 0, jp.Pace()),
        (4, 1, INSTANT),
        (6, 3, jp.Pace(reaction=(1, 1))),
        (8, 6, jp.Pace(idle_pass=1)),
    ],
)
def test_the_bot_replays_a_training_game_exactly(episode, players, seat, pace):
    rules, in_training, at_table = jp.Rules(players=players, word="win"), [], []
    env = rl.SeatEnv(rules, Bluffer, seat=seat, episode=episode, pace=pace)
    observation, _ = env.reset(seed=11)
    total = 0
    while env.view.phase is not jp.Phase.OVER:
        action = watched(in_training)(observation, env.action_masks())
        observation, reward, terminated, *_ = env.step(action)
        total += reward
        if terminated and env.view.phase is not jp.Phase.OVER:
            observation, _ = env.reset()
    bots = [Bluffer] * players
    bots[seat] = rl.as_bot(watched(at_table))
    record = jp.play(rules, bots, seed=11, pace=pace)
    assert record == env.record
    assert same(in_training, at_table)
    assert total == env.view.score[env.view.team] - env.view.score[env.view.team.other]


def test_a_masked_sign_uses_up_the_same_chance_in_training_and_at_a_table():
    rules = jp.Rules(players=4, word="go")
    env = rl.SeatEnv(rules, seat=3, episode="game", pace=jp.Pace(idle_pass=2))
    env.reset(seed=2)
    reasons = []
    while env.view.phase is not jp.Phase.OVER:
        reasons.append(env.step(22)[4].get("reason"))
    bots = [Collector] * 3 + [rl.as_bot(lambda observation, mask: 22)]
    assert jp.Reason.SIGN_IN_BEAT in reasons
    assert jp.play(rules, bots, seed=2, pace=jp.Pace(idle_pass=2)) == env.record


def test_the_bot_sees_what_the_parallel_environment_showed():
    env = rl.parallel_env(jp.Rules(players=6), episode="game", max_steps=150)
    observations, _ = env.reset(seed=5)
    shown, log, heard = [], [], 0
    bot = rl.as_bot(watched(log), patience=1000)(Random(0))
    while env.agents:
        table = jp.Table.resume(env.record, 0, dict.fromkeys(range(env.record.start.rules.players)))
        bot.act(env.view("player_3"), table.news(3, since=heard))
        heard = table.cursor
        shown.append(tuple(observations["player_3"].values()))
        observations, *_ = env.step(scrambled(observations))
    assert env.record.final.deals > 1
    assert same(shown, log)


def test_a_fixed_reaction_time_gives_the_parallel_environments_slices():
    clocks = []
    jp.play(
        FOUR,
        [rl.as_bot(scramble)] * 4,
        seed=1,
        pace=jp.Pace(reaction=(0.5, 0.5)),
        rounds=1,
        on_wake=lambda view, news, answer: view.seat == 2 and clocks.append(view.clock),
    )
    assert len(clocks) > 5
    assert clocks == [0.5 * (n + 1) for n in range(len(clocks))]


def test_a_bot_that_is_used_again_sees_its_new_seat():
    logs = [], []
    used, fresh = (rl.as_bot(watched(log))(Random(0)) for log in logs)
    used.act(jp.observe(arranged()["state"], 0), ())
    for rules in (FOUR, jp.Rules(players=4, max_moves=9)):
        state = jp.apply(arranged(rules=rules)["state"], jp.Fire(0, "cap"), 1)
        for bot in (used, copy.deepcopy(fresh)):
            bot.act(jp.observe(state, 1), jp.news(state, 1))
    assert same(logs[0][1:], logs[1])


def test_instant_reactions_do_not_fill_a_beat_with_steps():
    log, state = [], jp.apply(arranged()["state"], jp.Call(0), 0)
    bot = rl.as_bot(lambda *seen: log.append(seen) or 0)
    jp.Table(state=state, bots={1: bot}, pace=INSTANT).advance(4)
    assert len(log) == 32  # Two in each quarter of a second.


@pytest.mark.parametrize("name", ["wait", "sign_1", "fire_3"])
def test_a_policy_that_never_passes_cannot_stall_a_game(name):
    bot = rl.as_bot(lambda observation, mask: ACTIONS.index(name), patience=8)
    state = arranged(rules=SHORT)["state"]
    record = jp.play(None, [bot] * 4, state=state, pace=jp.Pace(reaction=(1, 1)), rounds=1)
    assert record.final.passes == 8
    passes = [entry for entry in actions_of(record, 0) if isinstance(entry[1], jp.Pass)]
    assert passes[0] == (9, jp.Pass(0, "3C"))


@pytest.mark.parametrize("answer", [ACTIONS.index("pass_3"), np.eye(23)[4], [0] * 23])
def test_a_masked_answer_is_a_wait(answer):
    table = jp.Table(state=arranged()["state"], bots={0: rl.as_bot(lambda *_: answer)})
    table.advance(5)
    assert not table.record.actions
    assert table.next_wakeup <= 6.2


@pytest.mark.parametrize(
    "answer",
    [23, -1, 0.5, None, (np.array(1), None), np.ones(22), -np.ones(23), [np.nan] * 23, ["a"] * 23],
)
def test_a_malformed_answer_is_a_bot_error_that_says_why(answer):
    with pytest.raises(jp.BotError) as caught:
        jp.play(FOUR, [rl.as_bot(lambda *_: answer)] * 4, seed=0)
    assert isinstance(caught.value.__cause__, jp.InvalidValue)
    assert "policy" in str(caught.value.__cause__)


def test_probabilities_are_drawn_from_among_the_legal_actions():
    odds = np.zeros(23)
    odds[[ACTIONS.index(name) for name in ("sign_1", "sign_2", "pass_0")]] = 0.1, 0.3, 0.6
    table = jp.Table(state=arranged()["state"], bots={1: rl.as_bot(lambda *_: odds)}, seed=0)
    for now in range(0, 201, 50):
        table.advance(now)
    lengths = [len(action.sign) for _, action in table.record.actions]
    assert len(lengths) > 200
    assert 0.65 < lengths.count(2) / len(lengths) < 0.85


def test_a_pickled_factory_plays_the_same_match_on_any_executor():
    bot = rl.as_bot(uniform)
    options = {"games": 4, "rules": jp.Rules(players=4, word="go")}
    here = arena.match([bot, Collector], RandomBot, **options)
    with ThreadPoolExecutor(2) as pool:
        copied = pickle.loads(pickle.dumps(bot))
        there = arena.match([copied, Collector], RandomBot, executor=pool, **options)
    assert [game.moves for game in here.games] == [game.moves for game in there.games]


@pytest.mark.parametrize("arguments", [{"policy": 3}, {"policy": uniform, "patience": 0}])
def test_as_bot_names_a_bad_argument(arguments):
    with pytest.raises(jp.InvalidValue, match=f"^{list(arguments)[-1]} must be"):
        rl.as_bot(**arguments)


@pytest.mark.parametrize(
    ("arguments", "seat"),
    [
        ({}, 0),
        ({"seat": 3}, 3),
        ({"bots": [Collector, RandomBot, None, RandomBot]}, 2),
        ({"bots": {0: Collector, 2: Collector, 3: Bluffer}}, 1),
        ({"bots": [Collector, Bluffer] * 2, "seat": 1}, 1),
    ],
)
def test_the_learners_seat(arguments, seat):
    env = rl.SeatEnv(FOUR, **arguments)
    env.reset(seed=0)
    assert env.view.seat == seat
    assert f"Seat {seat} holds {env.view.hand[0]}" in env.render()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seat": 4}, "seat must be from 0 to 3"),
        ({"seat": -1}, "seat must be from 0 to 3"),
        ({"bots": {1: Collector, 2: Collector}}, "seat 3 has none"),
        ({"bots": [Collector] * 3}, "a list of 4"),
        ({"bots": [None, 3, Collector, Collector]}, "the bot for seat 1"),
        ({"pace": 1}, "pace must be a Pace"),
    ],
)
def test_bad_seating_is_refused_at_once(arguments, message):
    with pytest.raises(jp.InvalidValue, match=message):
        rl.SeatEnv(FOUR, **arguments)


def test_a_learner_that_only_waits_is_truncated_and_never_blamed(monkeypatch):
    monkeypatch.setattr(runner, "MAX_IDLE_WAKES", 5)
    env = rl.SeatEnv(FOUR, max_steps=30, pace=jp.Pace())
    env.reset(seed=0, options=arranged())
    assert [env.step(0)[1:4] for _ in range(30)] == [(0, False, False)] * 29 + [(0, False, True)]


def test_a_round_that_ends_before_the_first_wake_is_paid_by_the_first_step():
    class Hasty:
        def __init__(self, rng): ...
        def act(self, view, news):
            return jp.Call(1) if view.seat == 1 and not view.beat else None

    env = rl.SeatEnv(jp.Rules(players=4, beat_length=0.5), Hasty, pace=jp.Pace(reaction=(1, 99)))
    next(seed for seed in range(50) if env.reset(seed=seed) and env.view.last_round)
    assert env.step(0)[1:4] == (1, True, False)


def test_another_bots_failure_ends_the_episode():
    class Broken:
        def __init__(self, rng): ...
        def act(self, view, news):
            return 1 / (not view.tell_log) and None

    env = rl.SeatEnv(FOUR, Broken, pace=jp.Pace(reaction=(1, 1)))
    env.reset(seed=0)
    with pytest.raises(jp.BotError, match="ZeroDivisionError"):
        [env.step(5) for _ in range(2)]
    with pytest.raises(jp.JackpotError, match="call reset"):
        env.step(0)
    assert env.reset()[0] in env.observation_space


@pytest.mark.parametrize("options", [{}, {"pace": {"reaction": [2, 4]}}])
def test_stalling_does_not_pay_by_default(options):
    env, rewards = rl.SeatEnv(jp.Rules(players=4), **options), []
    for seed in range(10):
        env.reset(seed=seed)
        while not any((step := env.step(0))[2:4]):
            pass
        rewards.append(step[1])
    assert rewards == [-1] * 10
    made = zip(env.record.actions, env.record.sources, strict=True)
    assert {action.seat for (_, action), source in made if source == "idle"} == {0}
