"""The signing routine and the tell reader."""

from random import Random

import pytest

import jackpot as jp
from jackpot.bots import Signer, TellReader

HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 5D 7D", "6C 6D 6H 6S"]


class Seat:
    """An aid that watches a position from one seat."""

    def __init__(self, aid, seat, sign="cap", **options):
        rules = jp.Rules(players=4, **options)
        self.aid, self.seat = aid, seat
        self.state = jp.arrange(rules, HANDS, signs=(sign, "yawn"), stock="AH QH JH TH 8H 7H")
        self.do()

    def do(self, *actions, gap=1):
        if not actions:
            self.aid.update(self.view, jp.news(self.state, self.seat))
        for action in actions:
            self.state = jp.apply(self.state, action, self.state.clock + gap)
            self.do()
        return self.view

    @property
    def view(self):
        return jp.observe(self.state, self.seat)


def test_the_signer_fires_a_long_sign_once():
    me, fired = Seat(Signer(), 0, "cap cap yawn"), []
    while action := me.aid.sign(me.view):
        fired.append(action.tell)
        me.do(action)
    assert fired == ["cap", "cap", "yawn"]
    assert me.aid.ready(me.view) == me.view.signed != ()
    assert me.aid.sign(me.do(jp.Tick(), gap=15.001)) == jp.Fire(0, "cap")


def test_the_signer_starts_again_when_a_catch_leaves_a_new_four():
    me = Seat(Signer(), 0, "cap yawn")
    view = me.do(jp.Fire(0, "cap"), jp.Suspect(1, 0))
    assert jp.four_in(view.hand)
    assert me.aid.sign(view) == jp.Fire(0, "cap")


def test_the_signer_does_not_begin_a_sign_that_it_cannot_finish():
    me = Seat(Signer(), 0, "cap yawn", tells_per_round=1)
    assert me.aid.sign(me.view) is None


def test_a_partner_is_busy_from_the_first_tell_until_the_sign_is_late():
    me = Seat(Signer(), 0, "cap yawn")
    assert me.aid.busy(me.do(jp.Fire(2, "yawn"))) == ()
    assert me.aid.busy(me.do(jp.Fire(2, "cap"))) == (2,)
    assert me.aid.call(me.view) is None
    assert me.aid.call(me.do(jp.Fire(2, "yawn"))) == jp.Call(0, 2)
    assert me.aid.busy(me.do(jp.Tick(), gap=15)) == (2,)
    assert me.aid.busy(me.do(jp.Tick(), gap=0.001)) == ()


def test_decoys_are_all_different_and_leave_enough_for_the_sign():
    me, fired = Seat(Signer(), 0, "cap yawn"), []
    while action := me.aid.decoy(me.view, Random(0)):
        fired.append(action.tell)
        me.do(action)
    assert len(fired) == len(set(fired) - {"cap", "yawn"}) == 4


def test_there_is_no_decoy_that_would_spoil_a_sign_or_be_part_of_one():
    me = Seat(Signer(), 0)
    assert me.aid.decoy(me.do(jp.Fire(0, "cap")), Random(0)) is None
    me = Seat(Signer(), 0, "cap yawn", table_tells=2)
    assert me.aid.decoy(me.view, Random(0)) is None


def test_the_reader_discounts_tells_fired_after_the_call():
    me = Seat(TellReader(), 1)
    me.do(jp.Fire(0, "cap"), jp.Call(2), jp.Fire(2, "yawn"))
    assert me.aid.named()[0] > 0.95
    assert sum(me.aid.named().values()) == pytest.approx(1)


def test_the_reader_remembers_a_sign_that_a_call_gave_away():
    me = Seat(TellReader(), 1)
    me.do(jp.Fire(0, "cap"), jp.Call(2), jp.Suspect(1, 0), jp.Tick(), gap=3)
    me.do(jp.Fire(0, "yawn"), jp.Fire(2, "cap"), jp.Call(0))
    assert me.aid.named()[2] > 0.8


@pytest.mark.parametrize("signs_first", [True, False])
def test_the_reader_learns_whether_the_signer_fires_first_or_last(signs_first):
    me = Seat(TellReader(), 1, tells_per_round=30, cards_lost=1)
    for attempt in range(6):
        sign, cover = me.state.tells[2 * attempt : 2 * attempt + 2]
        tells = [jp.Fire(0, sign), jp.Fire(2, cover)]
        me.do(jp.SetSign(0, [sign]), gap=5)
        me.do(*(tells if signs_first else tells[::-1]), jp.Call(2), gap=0.5)
        odds = me.aid.named()
        me.do(jp.Suspect(1, 0))
    assert odds[0] > 0.8


def test_a_tell_raises_the_odds_of_a_four_less_each_time_that_it_proves_false():
    me = Seat(TellReader(), 0, suspects_per_round=10)
    quiet, odds = me.aid.fours()[1], []
    for tell in me.state.tells[:5]:
        me.do(jp.Fire(1, tell), gap=10)
        odds.append(me.aid.fours()[1])
        me.do(jp.Suspect(0, 1))
    assert odds == sorted(odds, reverse=True)
    assert quiet * 3 < odds[0] > odds[-1] + 0.1


def test_the_reader_expects_a_call_after_a_tell_until_a_catch_or_a_pause():
    me = Seat(TellReader(), 1)
    assert not me.aid.expects_call()
    for ending, gap in (jp.Tick(), 3), (jp.Suspect(1, 0), 0.1):
        me.do(jp.Fire(0, "cap"))
        assert me.aid.expects_call()
        me.do(ending, gap=gap)
        assert not me.aid.expects_call()


def test_the_reader_takes_only_a_tracker():
    with pytest.raises(jp.InvalidValue, match="CardTracker"):
        TellReader(Random(0))
