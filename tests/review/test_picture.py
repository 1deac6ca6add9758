"""A position as SVG."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from support.positions import position
from support.replays import NASTY_NAMES, SIGN, game

import jackpot as jp
from jackpot import review
from jackpot.bots import Expert


def texts_in(picture):
    found = ElementTree.fromstring(picture).findall(".//{*}text")
    return [(text.text or "").replace("\u2068", "").replace("\u2069", "") for text in found]


def cards_in(picture):
    """The cards that lie face up. Each is a rank, in the colour of its suit."""
    suits = {"#0b6b35": "C", "#1456c8": "D", "#c8202c": "H", "#1c1a26": "S"}
    faces = re.findall(r'>(\w+)</text><path d="[^"]+" fill="(#\w+)"', picture)
    return {jp.Card.parse(rank + suits[colour]) for rank, colour in faces}


def test_a_state_shows_every_hand_and_a_view_only_its_own():
    state = position(players=8)
    assert cards_in(review.svg(state)) == {card for hand in state.hands for card in hand}
    assert cards_in(review.svg(jp.observe(state, 5))) == set(state.hands[5])
    assert cards_in(review.svg(jp.spectate(state))) == set()


def test_a_commentators_view_shows_every_hand_both_signs_and_the_caller():
    state = game(*SIGN, jp.Call(2)).final
    picture = review.svg(jp.reveal(state))
    assert cards_in(picture) == {card for hand in state.hands for card in hand}
    secrets = {"sign: cap, yawn", "sign: sip", "Seat 2 calls for Seat 0: 4.0 s left"}
    assert secrets <= set(texts_in(picture))


def test_a_sign_and_a_caller_show_to_those_who_know_them():
    state = game(*SIGN, jp.Call(2)).final
    secrets = ["sign: cap, yawn", "signed", "Seat 2 calls for Seat 0: 4.0 s left", "sign: sip"]
    views = [state, *(jp.observe(state, seat) for seat in range(3)), jp.spectate(state)]
    shown = [[n for n, s in enumerate(secrets) if s in texts_in(review.svg(v))] for v in views]
    assert shown == [[0, 1, 2, 3], [0, 1], [3], [0, 1, 2], []]


def test_a_sign_that_has_run_out_says_so():
    texts = texts_in(review.svg(game(*SIGN, jp.Tick()).final))
    assert "too late" in texts
    assert "signed" not in texts


def test_every_moment_of_a_game_can_be_drawn_and_a_view_depends_on_no_secret():
    record = jp.play(jp.Rules(players=6, word="A"), [Expert] * 6, seed=1)
    for state in (record.start, *(state for _, _, state in record.steps())):
        view = jp.observe(state, 1)
        assert review.svg(view) == review.svg(jp.observe(jp.imagine(view, Random(0)), 1))
        assert len(cards_in(review.svg(state))) == sum(map(len, state.hands))
    assert f"Team {record.final.winner} has won the game" in texts_in(review.svg(record.final))


def test_names_stay_text_and_pictures_share_nothing():
    state = position(players=8)
    plain, named = (
        [(each.tag, each.attrib) for each in ElementTree.fromstring(review.svg(state, n)).iter()]
        for n in (None, NASTY_NAMES)
    )
    assert plain == named
    assert {tag.rpartition("}")[2] for tag, _ in plain} == {"svg", "title", "rect", "text", "path"}
    assert not any({"id", "class", "style"} & attributes.keys() for _, attributes in plain)


def test_a_notebook_gets_the_same_picture_and_a_repr_no_secret():
    state = position()
    for value in (state, jp.observe(state, 1), jp.spectate(state)):
        assert value._repr_svg_() == review.svg(value)
    assert not any(str(card) in repr(state) for hand in state.hands for card in hand)


def test_bad_arguments_are_named():
    with pytest.raises(jp.InvalidValue, match="a state or a view, not a Record"):
        review.svg(game())
    with pytest.raises(jp.InvalidValue, match="each of the 4 seats"):
        review.svg(position(), ["Ada"])
