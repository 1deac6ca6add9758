"""A state's events must be one step, and the one that led to it."""

import math

import pytest
from support.forgeries import both, event, fields, inner, signal, sound
from support.positions import cards

import jackpot as jp
from jackpot import Fault, Outcome, Team, Tell
from jackpot.testing import BrokenRule, check_invariants

ORDER, DATE = "K3: events must be those", "K3: events must be dated"
DEALT, PASSED, FIRED = "D3: events has a Dealt", "P1: events has a Passed", "S1: events has a Fired"
CHANGED, CALLED = "S4: events has a SignChanged", "C1: events has a Called"
SUSPECTED, RESHUFFLED = "X2: events has a Suspected", "X4: events has a Reshuffled"
CANCELLED, SETTLED = "B5: events has a CallCancelled", "B6: events has a CallSettled"
ROUND, GAME = "E1: events has a RoundEnded", "E3: events has a GameEnded"

REDEALT = fields(events=lambda s: (jp.Dealt(s.clock, s.dealer, s.hands, s.signs),))
WON_BY_A_TELL = fields(events=lambda s: (s.tell_log[-1], jp.GameEnded(2.0, Team.A)), clock=2.0)


def then(make):
    return fields(events=lambda s: (*s.events, make(s.clock)))


EARLY = jp.GameEnded(2.0, None, jp.EarlyEnd.ABANDONED)

FORGERIES = [
    (ORDER, "fired", fields(events=lambda s: s.events * 2)),
    (ORDER, "jackpot", fields(events=lambda s: s.events[::-1])),
    (ORDER, "won", fields(events=lambda s: s.events[:2])),
    (ORDER, "fired", then(lambda at: jp.GameEnded(at, None))),
    (DATE, "passed", event(at=0.999)),
    (DATE, "passed", event(at=math.nan)),
    (DATE, "jackpot", event(at=8.0)),
    (DATE, "dealt on", event(2, at=7.0)),
    (DEALT, "dealt", event(dealer=1)),
    (DEALT, "dealt", event(hands=(None,) * 4)),
    (DEALT, "dealt", event(signs=(None, None))),
    *[(DEALT, name, REDEALT) for name in ("passed", "fired", "caught", "missed")],
    (DEALT, "after a dead deal", both(signal(0, sign=(Tell.SIP,) * 2), REDEALT)),
    (PASSED, "passed", event(seat=1, to=2, card=cards("2D")[0])),
    (PASSED, "passed", event(seat=4)),
    (PASSED, "passed", event(card=None)),
    (PASSED, "passed", event(card=cards("2H")[0])),
    (FIRED, "fired", event(seat=1)),
    (FIRED, "dealt", fields(events=(jp.Fired(0.0, 0, Tell.SIP),))),
    *[(CHANGED, "sign changed", event(seat=seat)) for seat in (None, 1, 4, -2)],
    (CHANGED, "sign changed", event(sign=None)),
    (CHANGED, "sign changed", signal(0, since=1)),
    (CALLED, "called", event(seat=0, target=2)),
    (CALLED, "called", event(team=Team.B)),
    (CALLED, "called", inner("beat", suspects_left=0)),
    (CALLED, "called", inner("beat", ends_at=6.999)),
    *[(CALLED, "lapsed", event(seat=seat)) for seat in (None, 0, 1, 4)],
    (CALLED, "lapsed", event(target=None)),
    *[(CALLED, "lapsed", event(ends_at=at)) for at in (7.001, 7.0001, math.nan)],
    *[(SUSPECTED, "missed", event(seat=seat)) for seat in (0, 5, -1)],
    (SUSPECTED, "missed", event(target=4)),
    (SUSPECTED, "missed", event(hand=cards("5S 4S 3D 2D"))),
    (SUSPECTED, "missed", event(hand=cards("2D 3D 4S 6S"), drawn=cards("5S"))),
    (SUSPECTED, "missed", event(caught=True)),
    (SUSPECTED, "missed", event(drawn=None)),
    (SUSPECTED, "caught", event(lost=cards("9H KH"))),
    (SUSPECTED, "caught", event(drawn=cards("2S"))),
    (SUSPECTED, "caught", event(hand=cards("2H 5H 9H KH"), drawn=cards("3C 2S 3S"))),
    (SUSPECTED, "caught", fields(discard=cards("5H 2H"))),
    (RESHUFFLED, "missed", then(jp.Reshuffled)),
    (
        RESHUFFLED,
        "reshuffled",
        fields(discard=lambda s: s.stock[:4] + s.discard, stock=lambda s: s.stock[4:]),
    ),
    (CANCELLED, "missed", then(lambda at: jp.CallCancelled(at, Team.A, 2))),
    (CANCELLED, "cancelled", event(1, team=Team.B)),
    (CANCELLED, "cancelled", event(1, target=2)),
    *[(SETTLED, "jackpot", event(seat=seat)) for seat in (0, 1, 4)],
    (SETTLED, "dealt on", event(seat=1, target=3)),
    (SETTLED, "dealt on", event(hand=cards("KH 9H 5H 2H"))),
    (SETTLED, "dealt on", event(hand=cards("2H 3H 4H 5H 6H 7H"))),
    (SETTLED, "jackpot", event(hand=cards("2H 5H 9H KH"))),
    (SETTLED, "jackpot", event(fault=Fault.LATE)),
    (SETTLED, "jackpot", event(1, outcome=Outcome.MISFIRE)),
    (SETTLED, "no sign", event(fault=None)),
    (SETTLED, "no sign", event(fault=Fault.NO_FOUR)),
    (SETTLED, "no sign", inner("rules", in_the_room=True)),
    (SETTLED, "no four", event(fault=Fault.LATE)),
    (ROUND, "jackpot", inner("last_round", outcome=Outcome.MISFIRE)),
    (ROUND, "dead", event(1, winner=Team.A)),
    (GAME, "won", event(2, winner=Team.B)),
    (GAME, "conceded", event(winner=Team.A)),
    (GAME, "abandoned", event(early_end=None)),
    (GAME, "abandoned", fields(clock=2.0, events=lambda s: (s.tell_log[-1], EARLY))),
    (GAME, "drawn", fields(events=lambda s: s.events[1:])),
    (GAME, "drawn", event(1, winner=Team.A)),
    (GAME, "won", both(WON_BY_A_TELL, inner("last_round", at=2.0))),
]


@pytest.mark.parametrize(("words", "name", "spoil"), FORGERIES, ids=[row[0] for row in FORGERIES])
def test_a_forged_event_is_refused_by_the_rule_that_it_breaks(words, name, spoil):
    with pytest.raises(BrokenRule) as caught:
        check_invariants(spoil(sound(name)))
    assert str(caught.value).startswith(words)
