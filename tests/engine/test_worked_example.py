"""The rulebook's worked example, row by row."""

import pytest
from support.positions import (
    FOUR_HEARTS,
    Game,
    cards,
)

import jackpot as jp
from jackpot import (
    Call,
    Fault,
    Outcome,
    Pass,
    Phase,
    Suspect,
    Team,
    Tick,
)

rule = pytest.mark.rule


@pytest.fixture
def signed():
    """A pass brings seat 0 its fourth heart, and it fires cap, then yawn."""
    game = Game(["2H 5H 9H 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S KH"], stock="QS QD")
    return game.do(Pass(3, "KH"), at=1).fire(0, "cap", at=2).fire(0, "yawn", at=3)


@rule("X2", "B5")
def test_they_suspect_you(signed):
    game = signed.do(Call(2), at=10).do(Suspect(1, 0), at=11)
    assert game.discard == cards("2H 5H")
    assert game.hands[0] == cards("3C QD 9H KH QS")
    assert game.kinds() == [jp.Suspected, jp.CallCancelled]
    assert (game.phase, game.score) == (Phase.PLAYING, (0, 0))


@rule("X3", "B6")
def test_they_suspect_your_partner(signed):
    game = signed.do(Call(2), at=10).do(Suspect(1, 2), at=11)
    assert game.suspects_left == (3, 2, 3, 3)
    assert game.do(Tick(), at=14).score == (1, 0)


@rule("B6")
def test_they_suspect_nobody(signed):
    game = signed.do(Call(2), at=10).do(Tick(), at=14)
    assert game.events == (
        jp.CallSettled(14, Team.A, 2, 0, cards(f"3C {FOUR_HEARTS}"), True, None),
        jp.RoundEnded(14, Outcome.JACKPOT, Team.A),
    )
    assert game.score == (1, 0)


@rule("S5", "B6")
def test_you_had_tapped_after_the_yawn(signed):
    game = signed.fire(0, "tap", at=4).do(Call(2), at=10).do(Tick(), at=14)
    assert game.events[0].fault is Fault.NO_SIGN
    assert game.events[1] == jp.RoundEnded(14, Outcome.MISFIRE, Team.B)
    assert game.score == (0, 1)
