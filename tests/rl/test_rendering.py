"""Pictures, and text for people."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.learning import FOUR, HANDS, any_rules, arranged, scramble, started, step

import jackpot as jp
from jackpot import rl

TELLS = list(jp.Tell)[:12]


def seat_0_sees(**changes):
    env = rl.SeatEnv(FOUR, pace=jp.Pace(reaction=(0, 0)), render_mode="rgb_array")
    env.reset(seed=0, options=arranged(tells=TELLS, **changes))
    return env.render()


@pytest.mark.parametrize(
    "change",
    [
        {"hands": ["3H 5H 9H KH 3C", *HANDS[1:]]},
        {"hands": ["2H 5H 9H KH 3S", *HANDS[1:]]},
        {"signs": ("cap nod", "sip")},
    ],
)
def test_a_seats_picture_has_its_ranks_its_suits_and_its_sign(change):
    assert not np.array_equal(seat_0_sees(), seat_0_sees(**change))


def test_a_picture_does_not_depend_on_a_secret():
    others = [HANDS[0], *reversed(HANDS[1:])]
    assert np.array_equal(seat_0_sees(), seat_0_sees(hands=others, signs=("cap yawn", "nod")))


def test_a_spectators_picture_follows_the_round_and_has_no_cards():
    env, twin = (
        started(arranged(hands, tells=TELLS), render_mode="rgb_array", step_seconds=1)
        for hands in (HANDS, [HANDS[0], *reversed(HANDS[1:])])
    )
    pictures = [env.render()]
    assert np.array_equal(pictures[0], twin.render())
    for names in (["fire_0"], ["wait", "wait", "call_2"], []):
        step(env, *names)
        pictures.append(env.render())
    assert len({picture.tobytes() for picture in pictures}) == 4


@settings(max_examples=6, deadline=None)
@given(any_rules, st.sampled_from([0, -1e12, 9e11]))
def test_any_table_fits_the_picture(rules, clock):
    env = rl.SeatEnv(rules, "random", episode="game", max_steps=20, render_mode="rgb_array")
    pictures = [env.render()]
    state = jp.apply(jp.new_game(rules, seed=1), jp.Deal(), clock)
    (observation, _), over = env.reset(seed=1, options={"state": state}), False
    while not over:
        observation, _, *ends, _ = env.step(scramble(observation, env.action_masks()))
        over = any(ends)
    pictures.append(env.render())
    assert {(each.shape, each.dtype.name) for each in pictures} == {((480, 640, 3), "uint8")}
    assert not np.array_equal(*pictures)


@pytest.mark.parametrize(("make", "action"), [(rl.SeatEnv, 5), (rl.parallel_env, {"player_0": 5})])
def test_a_person_is_shown_each_reset_and_step(make, action, capsys):
    shown, quiet, texts = make(FOUR, render_mode="human"), make(FOUR), []
    for act in (lambda env: env.reset(seed=1), lambda env: env.step(action)):
        act(shown), act(quiet)
        texts.append(quiet.render())
    assert shown.render() is None
    assert capsys.readouterr().out.split("\n\n") == [*texts, texts[-1], ""]
