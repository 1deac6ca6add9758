"""Each impossible position is refused, by the rule that it breaks."""

import math
import pickle

import pytest
from support.forgeries import SOUND, both, fields, inner, signal, sound, tell
from support.positions import cards

import jackpot as jp
from jackpot import Fault, Outcome, Phase, Team, Tell
from jackpot.testing import BrokenRule, check_invariants

PLAYED = sound("second round")
BEAT = sound("called")
QUIET = fields(events=())

FORGERIES = [
    ("E4: early_end", "conceded", fields(phase=Phase.PLAYING)),
    ("E4: early_end", "dealt", fields(early_end=jp.EarlyEnd.ABANDONED)),
    ("E5: winner", "conceded", fields(winner=None)),
    ("E5: winner", "abandoned", fields(winner=Team.A)),
    ("E1: winner", "conceded", fields(early_end=None)),
    ("E1: winner", "won", fields(early_end=jp.EarlyEnd.CONCEDED)),
    ("E3: phase", "drawn", fields(early_end=jp.EarlyEnd.ABANDONED)),
    ("D4: moves", "abandoned undealt", fields(moves=1)),
    ("T2: tells", "dealt", fields(tells=lambda s: s.tells[1:])),
    ("T2: tells", "dealt", fields(tells=lambda s: (*s.tells, s.tells[0]))),
    ("T2: tells", "dealt", fields(tells=lambda s: (*s.tells[1:], s.tells[1]))),
    *[
        ("K1: clock must", "dealt", fields(clock=clock))
        for clock in (0.0005, math.nan, math.inf, -1e12 - 0.001, 1e12 + 4.001, 1e308)
    ],
    ("K1: clock can", "dealt", fields(clock=1e12 + 0.001)),
    ("K1: clock can", "jackpot", fields(clock=1e12 + 0.001)),
    ("K1: clock can", "out of time", fields(phase=Phase.PLAYING)),
    ("K2: started", "dealt", fields(started=False)),
    ("K2: started", "new", fields(clock=1.0)),
    ("T1: hands", "dealt", fields(hands=lambda s: s.hands[:3])),
    ("T1: tells_left", "dealt", fields(tells_left=(6,) * 5)),
    ("T1: suspects_left", "dealt", fields(suspects_left=())),
    *[
        (f"D4: {name} must", "new", fields(**{name: value}))
        for name, value in {
            "phase": Phase.PLAYING,
            "holder": 0,
            "hands": PLAYED.hands,
            "stock": PLAYED.stock,
            "discard": cards("2H"),
            "tell_log": PLAYED.tell_log,
            "tells_left": (6, 6, 6, 5),
            "suspects_left": (3, 3, 3, 4),
            "passes": 1,
            "moves": -1,
            "beat": BEAT.beat,
            "call": BEAT._call,
            "score": (0, 1),
            "last_round": PLAYED._ledger.last_round,
            "winner": Team.A,
            "events": PLAYED.events,
        }.items()
    ],
    ("D4: signs must", "new", signal(1, sign=(Tell.SIP,))),
    ("D2: dealer", "new", fields(dealer=4)),
    ("S6: sign_changes_left", "dealt", fields(sign_changes_left=(1, 1))),
    *(
        ("S6: sign_changes_left", "sign changed to a limit", fields(sign_changes_left=left))
        for left in (None, (-1, 2), (1, 3), (2, 2))
    ),
    ("D4: sign_changes_left", "new with a limit", fields(sign_changes_left=(2, 1))),
    ("D3: events", "dealt with a limit", fields(sign_changes_left=(1, 2))),
    ("S4: events", "last change at once", fields(sign_changes_left=(1, 1))),
    ("D2: dealer", "dealt", fields(dealer=4)),
    ("D2: dealer", "dealt", fields(dealer=-4)),
    ("E2: passes must", "dealt", fields(passes=-4)),
    ("E2: passes must", "dead", fields(passes=5)),
    ("P1: holder", "dealt", fields(holder=None)),
    ("P1: holder", "passed", fields(passes=2)),
    ("D1: hands must", "dealt", fields(hands=lambda s: s.hands[::-1])),
    ("D1: hands, stock", "dealt", fields(stock=lambda s: s.stock[1:])),
    ("D1: hands, stock", "dealt", fields(stock=lambda s: (*s.stock[1:], s.hands[0][0]))),
    ("D1: hands, stock", "dealt", fields(discard=cards("2H 5H"))),
    ("V1: hands", "dealt", fields(hands=lambda s: (*s.hands[:3], s.hands[3][::-1]))),
    ("X2: discard", "dealt", fields(discard=lambda s: s.stock[:1], stock=lambda s: s.stock[1:])),
    ("X1: suspects_left", "dealt", fields(suspects_left=(3, 3, 3, 4))),
    ("X1: suspects_left", "dealt", fields(suspects_left=(-1, 3, 3, 3))),
    ("S1: tell_log", "fired", tell(0, seat=4)),
    ("S1: tell_log", "fired", tell(0, tell=Tell.LEAN)),
    ("S2: tells_left", "fired", fields(tells_left=(5, 6, 6, 6))),
    (
        "S2: tells_left",
        "fired",
        both(inner("rules", tells_per_round=1), fields(tells_left=(-1, 1, 1, 1))),
    ),
    *[("K2: tell_log", "fired", tell(0, at=at)) for at in (2.001, 1.0005, math.nan, -math.inf)],
    ("K2: tell_log", "fired", fields(clock=1.999)),
    ("S3: signs", "dealt", signal(0, sign=())),
    ("S3: signs", "dealt", signal(1, sign=(Tell.SIP,) * 4)),
    ("S3: signs", "dealt", signal(1, sign=(Tell.LEAN,))),
    ("S5: since", "fired", signal(1, since=3)),
    ("S5: since", "fired", signal(1, since=-1)),
    ("S5: signed", "fired", signal(0, since=1)),
    ("S5: signed", "fired", signal(0, signed=())),
    ("S5: signed", "fired", signal(0, signed=(jp.Signed(0, 17.001),))),
    ("S5: signed", "fired", signal(1, signed=(jp.Signed(0, 17.0),))),
    ("E1: score", "dealt", fields(score=(-1, 0))),
    ("E1: score", "won", fields(score=(1, 2))),
    ("E1: winner", "won", fields(winner=None)),
    ("E1: winner", "won", fields(winner=Team.B)),
    ("E1: winner", "won", fields(score=(1, 1))),
    ("E1: winner", "jackpot", fields(winner=Team.A)),
    ("E3: moves must stop", "drawn", fields(moves=3)),
    ("E3: moves must stop", "won by a move", fields(moves=4)),
    ("E3: phase", "drawn", fields(phase=Phase.PLAYING)),
    ("E3: phase", "won", fields(phase=Phase.BETWEEN_ROUNDS)),
    ("E3: phase", "jackpot", fields(phase=Phase.OVER)),
    ("E2: passes at", "dead", fields(phase=Phase.PLAYING)),
    ("E2: passes at", "won", fields(passes=240)),
    ("E1: deals", "dealt", fields(deals=-1)),
    ("E1: deals", "jackpot", fields(score=(1, 1))),
    ("E1: deals", "jackpot", fields(phase=Phase.PLAYING)),
    ("E1: last_round must be set", "jackpot", fields(last_round=None)),
    ("E1: last_round must be set", "dealt", fields(phase=Phase.BETWEEN_ROUNDS)),
    ("E1: last_round must be set", "dealt", fields(last_round=PLAYED._ledger.last_round)),
    ("E1: last_round must agree", "jackpot", inner("last_round", winner=Team.B)),
    ("E1: last_round must agree", "jackpot", inner("last_round", outcome=Outcome.DEAD_DEAL)),
    ("E1: last_round must agree", "dead", inner("last_round", outcome=Outcome.MISFIRE)),
    (
        "E1: last_round must agree",
        "second round",
        inner("last_round", outcome=Outcome.DEAD_DEAL, winner=None),
    ),
    (
        "E1: last_round must agree",
        "won",
        both(fields(deals=2), inner("last_round", outcome=Outcome.DEAD_DEAL, winner=None)),
    ),
    ("E2: last_round", "dead", fields(passes=0)),
    ("E2: last_round", "jackpot", fields(passes=240)),
    *[("K2: last_round", "jackpot", inner("last_round", at=at)) for at in (8.001, 7.0005, 1.999)],
    ("K2: last_round", "dead", inner("last_round", at=-math.inf)),
    ("K2: last_round", "second round", tell(0, at=6.999)),
    *[
        ("E3: moves must count", name, fields(moves=lambda s: s.moves - 1))
        for name in ("dealt", "passed", "fired", "missed", "caught", "called", "jackpot")
    ],
    ("E3: moves must count", "dead twice", fields(moves=7)),
    ("E3: moves must count", "after a dead deal", fields(moves=3)),
    ("E3: moves must count", "second round", fields(deals=10**5000)),
    ("B1: beat and call", "called", fields(phase=Phase.PLAYING)),
    ("B1: beat and call", "called", fields(beat=None)),
    ("B1: beat and call", "called", fields(call=None)),
    ("B1: beat and call", "fired", fields(call=BEAT._call)),
    *[("C1: call", "called", inner("call", target=target)) for target in (1, 2, 4, -2)],
    ("C1: call", "called", inner("call", seat=4)),
    ("C1: call", "called", inner("beat", team=Team.B)),
    ("B3: beat", "called", inner("beat", suspects_left=2)),
    ("B3: beat", "called", inner("beat", suspects_left=-1)),
    *[("K1: beat", "called", inner("beat", ends_at=at)) for at in (6.9995, math.nan, math.inf)],
    ("B1: beat must", "called", inner("beat", ends_at=7.001)),
    ("B1: beat must", "called", fields(clock=7.0)),
    ("C2: call", "called", inner("call", sign_fault=Fault.NO_SIGN)),
    ("C2: call", "called", inner("call", sign_fault=Fault.NO_FOUR)),
    ("C2: call", "called late", inner("call", sign_fault=None)),
    ("C2: call", "called just in time", inner("call", sign_fault=Fault.LATE)),
    ("C2: call", "called in the room", inner("call", sign_fault=Fault.NO_SIGN)),
    ("C2: call", "fired in a beat", inner("call", sign_fault=None)),
]


@pytest.mark.parametrize("name", SOUND)
def test_sound_states_pass_with_their_events_and_without(name):
    check_invariants(sound(name))
    check_invariants(QUIET(sound(name)))


@pytest.mark.parametrize(("words", "name", "spoil"), FORGERIES, ids=[row[0] for row in FORGERIES])
def test_a_forgery_is_refused_by_the_rule_that_it_breaks(words, name, spoil):
    with pytest.raises(BrokenRule) as caught:
        check_invariants(spoil(sound(name)))
    assert str(caught.value).startswith(words)


@pytest.mark.parametrize("fault", [None, Fault.NO_SIGN])
def test_a_tell_at_the_time_of_a_call_may_have_come_before_it_or_after(fault):
    check_invariants(inner("call", sign_fault=fault)(sound("called amid tells")))


def test_the_error_is_ours_and_an_assertion_and_survives_pickling():
    with pytest.raises(AssertionError) as caught:
        check_invariants(fields(dealer=9)(PLAYED))
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, jp.JackpotError)
    assert str(copy) == "D2: dealer must be a seat"


def test_a_view_is_not_a_state():
    with pytest.raises(jp.InvalidValue, match="GameState, not a Observation"):
        check_invariants(jp.observe(PLAYED, 0))
