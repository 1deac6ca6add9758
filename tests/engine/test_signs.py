"""Tells and signs (S)."""

from itertools import permutations
from random import Random

import pytest
from support.positions import Game

import jackpot as jp
from jackpot import (
    Call,
    Fire,
    Pass,
    Reason,
    SetSign,
    Suspect,
    Team,
)

rule = pytest.mark.rule


@rule("S1")
def test_anyone_fires_at_any_time_in_a_round_and_all_see_it():
    game = Game().fire(3, "tap", at=1).do(Call(0), at=2).fire(0, "wink", at=3)
    log = (jp.Fired(1, 3, jp.Tell.TAP), jp.Fired(3, 0, jp.Tell.WINK))
    assert {game.view(seat).tell_log for seat in range(4)} == {log}
    assert {game.news(seat) for seat in (0, 1, 2, 3, None)} == {log[1:]}


@rule("S1", "T2")
def test_only_the_tables_tells_can_be_fired():
    assert Game().refuses(Fire(0, "lean")) is Reason.TELL_NOT_ON_TABLE


@rule("S2")
def test_six_tells_a_player_a_round():
    game = Game().fire(1, "tap " * 6).fire(2, "tap")
    assert game.view(0).tells_left == (6, 0, 5, 6)
    assert game.refuses(Fire(1, "tap")) is Reason.NO_TELLS_LEFT


@rule("S3")
def test_a_sign_is_one_to_three_of_the_tables_tells():
    game = Game()
    assert game.refuses(SetSign(0, [])) is Reason.SIGN_LENGTH
    assert game.refuses(SetSign(0, "sip tap cap nod")) is Reason.SIGN_LENGTH
    assert game.refuses(SetSign(0, "sip lean")) is Reason.TELL_NOT_ON_TABLE
    assert game.do(SetSign(1, "tap tap nod")).signs == (("cap", "yawn"), ("tap", "tap", "nod"))


@rule("S3")
def test_a_sign_may_be_longer_than_the_tells_left():
    assert Game(tells_per_round=1).do(SetSign(0, "nod nod nod")).signs[0] == ("nod",) * 3


@rule("S3", "S4")
def test_the_other_team_learns_only_that_the_sign_changed():
    game = Game().do(SetSign(2, "nod"), at=1)
    assert game.news(0) == game.news(2) == (jp.SignChanged(1, Team.A, 2, ("nod",)),)
    assert game.news(1) == game.news(None) == (jp.SignChanged(1, Team.A, None, None),)
    assert [game.view(seat).sign for seat in range(4)] == [("nod",), ("sip",)] * 2


@rule("S4")
@pytest.mark.parametrize("seat", [0, 1])
def test_neither_team_changes_its_sign_while_a_call_is_on_the_table(seat):
    game = Game().do(Call(2))
    assert game.refuses(SetSign(seat, "nod")) is Reason.SIGN_IN_BEAT
    assert not game.view(seat).may_set_sign
    assert game.do(Suspect(1, 0)).view(seat).may_set_sign


@rule("S4", "S5")
def test_setting_the_same_sign_again_is_a_change():
    game = Game().fire(0, "cap yawn").fire(1, "sip").do(SetSign(2, "cap yawn"))
    assert game.kinds() == [jp.SignChanged]
    assert (game.signed(0), game.signed(1)) == ([], [1])


@rule("S5")
@pytest.mark.parametrize(
    ("sign", "fired", "signed"),
    [
        ("cap yawn", "cap yawn", True),
        ("cap yawn", "tap cap cap yawn", True),
        ("cap yawn", "cap yawn tap cap yawn", True),
        ("cap yawn", "yawn", False),
        ("cap yawn", "yawn cap", False),
        ("cap yawn", "cap tap yawn", False),
        ("cap yawn", "cap yawn tap", False),
        ("cap yawn", "cap yawn yawn", False),
        ("cap cap", "cap", False),
        ("cap cap", "cap cap cap", True),
    ],
)
def test_a_player_has_signed_when_their_latest_tells_are_the_sign(sign, fired, signed):
    assert Game(signs=(sign, "sip")).fire(2, fired).signed() == [2] * signed


@rule("S5")
def test_other_players_tells_neither_spoil_nor_complete_a_sign():
    assert Game().fire(0, "cap").fire(2, "tap").fire(1, "nod").fire(0, "yawn").signed() == [0]
    assert Game().fire(0, "cap").fire(2, "yawn").signed() == []
    assert Game().fire(2, "cap yawn").fire(0, "cap yawn").fire(1, "tap").signed() == [0, 2]
    assert Game().fire(1, "cap yawn").signed() == []


@rule("S5", "K2")
def test_tells_count_only_after_the_sign_was_set_by_the_order_of_actions():
    change = SetSign(2, "cap yawn")
    assert Game().fire(0, "cap").do(change).fire(0, "yawn").signed() == []
    assert Game().do(change).fire(0, "cap yawn").signed() == [0]


@rule("S5")
def test_the_tells_may_be_any_time_apart_and_come_before_the_four():
    game = Game(["2H 5H 9H 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S KH"])
    game.fire(0, "cap", at=1).fire(0, "yawn", at=900).do(Pass(3, "KH"), Call(2), at=901)
    assert game.settle().won


@rule("S5")
def test_spoiling_ones_own_sign_leaves_a_partners_alone():
    game = Game().fire(0, "cap yawn").fire(2, "cap yawn").fire(0, "tap")
    assert game.signed() == [2]


@rule("S5")
@pytest.mark.parametrize("order", list(permutations([1, 3, 5, 7])))
def test_those_who_have_signed_are_in_seat_order_whoever_signs_or_spoils_first(order):
    game = Game(players=8)
    for count, seat in enumerate(order, 1):
        assert game.fire(seat, "sip").signed(1) == sorted(order[:count])
    for count, seat in enumerate(order, 1):
        assert game.fire(seat, "tap").signed(1) == sorted(order[count:])


@rule("S6")
def test_sign_changes_have_no_limit_by_default():
    game = Game().do(*[SetSign(0, "nod")] * 101)
    assert game.view(0).may_set_sign
    assert game.view(0).sign_changes_left is jp.spectate(game.state).sign_changes_left is None


@rule("S6", "D3")
@pytest.mark.parametrize("side", [0, 1])
def test_a_team_shares_its_changes_in_plain_sight_until_the_next_deal(side):
    game = Game(sign_changes_per_round=2)
    assert game.refuses(SetSign(side, [])) is Reason.SIGN_LENGTH
    game.do(SetSign(side, "nod"), SetSign(side + 2, "nod"))
    assert game.refuses(SetSign(side, "cap")) is Reason.NO_SIGN_CHANGES_LEFT
    assert [game.view(seat).may_set_sign for seat in range(4)] == [side == 1, side == 0] * 2
    left = (2, 0) if side else (0, 2)
    assert game.view(1).sign_changes_left == jp.spectate(game.state).sign_changes_left == left
    assert jp.imagine(game.view(0), Random(0)).sign_changes_left == left
    assert game.misfire(0).do(jp.Deal()).sign_changes_left == (2, 2)


@rule("S6")
def test_with_no_changes_the_dealt_sign_stands():
    assert Game(sign_changes_per_round=0).refuses(SetSign(0, "nod")) is Reason.NO_SIGN_CHANGES_LEFT
    assert jp.new_game(jp.Rules(sign_changes_per_round=3)).sign_changes_left == (3, 3)
