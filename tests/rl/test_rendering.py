"""Pictures, and text for people."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.learning import FOUR, HANDS, any_rules, arranged, scramble, started, step

import jackpot as jp
from jackpot import rl
from jackpot.rl.glyphs import dots
from jackpot.rl.picture import draw

TELLS = list(jp.Tell)[:12]


def shows(picture, text):
    """Whether this text is in the picture, in one colour that its background does not have."""
    colours, ink = picture[::2, ::2].astype(int) @ [65536, 256, 1], dots(text)
    places = np.lib.stride_tricks.sliding_window_view(colours, ink.shape)
    first, second, *_ = map(tuple, np.argwhere(ink))
    blank = tuple(np.argwhere(~ink)[0])
    pen = places[(..., *first)]
    likely = places[(pen == places[(..., *second)]) & (pen != places[(..., *blank)])]
    return ((likely == likely[(..., *first)][:, None, None]) == ink).all(axis=(1, 2)).any()


def seat_0_sees(**changes):
    return draw(jp.observe(arranged(tells=TELLS, **changes)["state"], 0))


def test_a_seats_picture_has_its_cards_and_sign():
    picture = seat_0_sees()
    for text in ["♥", "♣", "K", "cap", "yawn", "seat 3, team b", "tells: 6"]:
        assert shows(picture, text), text
    for text in ["♠", "♦", "sip"]:
        assert not shows(picture, text), text


def test_a_picture_does_not_depend_on_a_secret():
    others = [HANDS[0], *reversed(HANDS[1:])]
    assert np.array_equal(seat_0_sees(), seat_0_sees(hands=others, signs=("cap yawn", "nod")))


def test_a_spectators_picture_follows_the_round_and_has_no_cards():
    env = started(arranged(tells=TELLS), render_mode="rgb_array", step_seconds=1)
    first = env.render()
    kept = first.copy()
    step(env, "fire_0")
    step(env, "wait", "wait", "call_2")
    assert shows(env.render(), "a calls: 3.0 s left")
    assert shows(env.render(), "cap")
    assert not shows(env.render(), "♥")
    while env.agents:
        step(env)
    assert shows(env.render(), "b wins the round")
    assert np.array_equal(first, kept)


def test_every_card_and_tell_can_be_drawn_and_told_apart():
    texts = {*jp.Tell, *(card.symbol[:-1] for card in jp.DECK), *(suit.symbol for suit in jp.Suit)}
    assert len({dots(text).tobytes() for text in texts}) == 16 + 13 + 4


@settings(max_examples=12)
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
