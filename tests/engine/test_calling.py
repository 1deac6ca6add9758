"""Calling (C) and the beat (B)."""

import pytest
from support.forgeries import sound
from support.positions import (
    HANDS,
    ORIGINS,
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
    Reason,
    Suspect,
    Team,
    Tick,
)

rule = pytest.mark.rule
origins = pytest.mark.parametrize("origin", ORIGINS)


@rule("C1")
def test_a_call_names_a_teammate():
    game = Game(players=6)
    assert game.refuses(Call(2, 2)) is Reason.TARGET_IS_SELF
    assert game.refuses(Call(2, 1)) is Reason.NOT_A_TEAMMATE
    assert game.refuses(Call(2)) is Reason.TARGET_NEEDED
    assert game.do(Call(2, 4)).events == (jp.Called(0, Team.A, 4, 2, 4),)


@rule("C1")
def test_at_a_table_of_four_the_name_may_be_left_out():
    assert Game().do(Call(3)).state == Game().do(Call(3, 1)).state


@rule("C2")
@origins
@pytest.mark.parametrize(("called", "fault"), [(1.1, None), (16.1, None), (16.101, Fault.LATE)])
def test_a_sign_is_good_for_exactly_fifteen_seconds(origin, called, fault):
    game = Game(origin=origin).fire(0, "cap", at=0).fire(0, "yawn", at=1.1)
    assert game.view(2).signed == (jp.Signed(0, game.time(16.1)),)
    settled = game.do(Call(2), at=called).settle()
    assert (settled.won, settled.fault) == (fault is None, fault)


@rule("C2")
def test_tells_after_the_call_neither_spoil_nor_mend_it():
    assert Game().fire(0, "cap yawn").do(Call(2)).fire(0, "tap").settle().won
    assert Game().fire(0, "cap").do(Call(2)).fire(0, "yawn").settle().fault is Fault.NO_SIGN


@rule("C2")
def test_it_is_the_named_player_who_must_have_signed():
    assert Game().fire(2, "cap yawn").do(Call(2)).settle().fault is Fault.NO_SIGN


@rule("C2")
def test_the_window_keeps_running_through_a_beat():
    game = Game([HANDS[0], "7C 8C 9C TC", *HANDS[2:]]).fire(0, "cap yawn", at=0)
    game.do(Call(3), at=12).do(Suspect(0, 1), at=15.5).do(Call(2))
    assert game.settle().fault is Fault.LATE


@rule("C3", "B6")
@pytest.mark.parametrize(
    ("target", "tells", "at", "fault"),
    [
        (2, "", 1, Fault.NO_FOUR),
        (2, "cap yawn", 1, Fault.NO_FOUR),
        (2, "cap yawn", 99, Fault.NO_FOUR),
        (0, "cap", 99, Fault.NO_SIGN),
        (0, "cap yawn", 99, Fault.LATE),
    ],
)
def test_a_bad_call_is_accepted_and_misfires(target, tells, at, fault):
    game = Game().fire(target, tells).do(Call(2 - target), at=at)
    assert game.phase is Phase.BEAT
    assert game.settle().fault is fault
    assert game.events[1] == jp.RoundEnded(at + 4, Outcome.MISFIRE, Team.B)


@rule("B6")
def test_the_callers_own_four_counts_for_nothing():
    game = Game().fire(0, "cap yawn").fire(2, "cap yawn").do(Call(0))
    assert game.settle() == jp.CallSettled(4, Team.A, 0, 2, cards(HANDS[2]), False, Fault.NO_FOUR)


@rule("C4")
def test_in_the_room_the_four_alone_decides():
    assert Game(in_the_room=True).do(Call(2)).settle().won
    game = Game(in_the_room=True).fire(2, "cap yawn")
    assert game.signed() == [2]
    assert game.do(Call(0)).settle().fault is Fault.NO_FOUR


@rule("C5")
def test_one_call_at_a_time():
    game = Game().do(Call(2))
    assert {game.refuses(Call(seat)) for seat in range(4)} == {Reason.CALL_IN_BEAT}


@rule("B1")
def test_nobody_passes_in_a_beat():
    assert Game().do(Call(1)).refuses(Pass(0, "3C")) is Reason.PASS_IN_BEAT


@rule("B1")
@origins
def test_a_beat_is_over_at_exactly_four_seconds_whatever_a_failed_suspect_does(origin):
    game = Game(origin=origin).do(Call(2), at=1.1)
    assert jp.next_deadline(game.state) == game.time(5.1)
    assert game.refuses(Suspect(1, 0), at=5.1) is Reason.BETWEEN_ROUNDS
    assert game.do(Suspect(1, 2), Tick(), at=5.099).phase is Phase.BEAT
    assert game.do(Tick(), at=5.1).phase is Phase.BETWEEN_ROUNDS
    assert jp.next_deadline(game.state) is None


@rule("B2")
def test_only_the_caller_is_told_who_called_and_for_whom():
    game = Game(players=6).do(Call(2, 4), at=1)
    assert game.news(2) == (jp.Called(1, Team.A, 5, 2, 4),)
    for seat in (0, 1, 3, 4, 5, None):
        assert game.news(seat) == (jp.Called(1, Team.A, 5, None, None),)
    assert [game.view(seat).named for seat in range(6)] == [None, None, 4, None, None, None]
    assert jp.spectate(game.state).beat == jp.Beat(Team.A, 5, 1)


@rule("B3")
def test_the_other_team_has_one_suspect_between_them_from_their_own_three():
    game = Game().do(Call(2), Suspect(3, 2))
    assert (game.suspects_left, game.beat.suspects_left) == ((3, 3, 3, 2), 0)
    assert game.refuses(Suspect(1, 0)) is Reason.NO_BEAT_SUSPECTS_LEFT


@rule("B3")
def test_a_player_with_no_suspects_cannot_use_the_beats():
    game = Game(suspects_per_round=1).do(Suspect(1, 2), Call(2))
    assert game.refuses(Suspect(1, 0)) is Reason.NO_SUSPECTS_LEFT
    assert game.do(Suspect(3, 0)).phase is Phase.PLAYING


@rule("B3")
def test_the_beats_suspects_are_an_option():
    game = Game(suspects_per_beat=2).do(Call(2), Suspect(1, 2), Suspect(1, 2))
    assert game.refuses(Suspect(3, 0)) is Reason.NO_BEAT_SUSPECTS_LEFT
    none = Game(suspects_per_beat=0).do(Call(2))
    assert none.refuses(Suspect(3, 0)) is Reason.NO_BEAT_SUSPECTS_LEFT


@rule("B4")
def test_the_calling_team_may_not_suspect_until_its_beat_is_over():
    game = Game().do(Call(2))
    assert game.refuses(Suspect(0, 1)) is game.refuses(Suspect(2, 1)) is Reason.OWN_BEAT
    assert game.do(Suspect(1, 0), Suspect(0, 1)).suspects_left == (2, 3, 3, 3)


@rule("B5")
def test_catching_the_named_player_cancels_even_a_call_that_would_misfire():
    game = Game().do(Call(2), at=1).do(Suspect(1, 0), at=2)
    assert game.news(3)[1] == jp.CallCancelled(2, Team.A, 0)
    assert (game.phase, game.beat, game.view(2).named) == (Phase.PLAYING, None, None)
    assert game.do(Tick(), at=9).score == (0, 0)


@rule("B5")
def test_after_a_cancelled_call_the_sign_stays_fired_and_a_new_four_can_be_called():
    game = Game(stock="AH QH").fire(0, "cap yawn").do(Call(2), Suspect(1, 0))
    assert game.phase is Phase.PLAYING
    assert game.do(Call(2), at=1).settle().won


@rule("B5", "B3")
def test_catching_the_caller_leaves_the_call_standing_and_uses_the_beats_suspect():
    game = Game([*HANDS[:2], "2D 3D 5D 7D", HANDS[3]]).fire(0, "cap yawn")
    game.do(Call(2), Suspect(1, 2))
    assert game.events[0].caught
    assert game.suspects_left == (3, 3, 3, 3)
    assert game.refuses(Suspect(1, 0)) is Reason.NO_BEAT_SUSPECTS_LEFT
    assert game.settle().won


@rule("B6")
def test_all_learn_who_called_but_only_the_calling_team_learns_the_fault():
    game = Game().fire(0, "cap yawn").do(Call(2), at=20)
    game.settle()
    seen = [game.news(seat)[0] for seat in (0, 2, 1, 3, None)]
    assert {(event.seat, event.target, event.hand) for event in seen} == {(2, 0, game.hands[0])}
    assert [event.fault for event in seen] == [Fault.LATE] * 2 + [None] * 3


@rule("B6")
def test_the_other_team_learns_all_of_a_settlement_but_the_fault():
    state = sound("no sign")
    assert jp.news(state, 1)[0] == jp.CallSettled(4, jp.Team.A, 2, 0, state.hands[0], False, None)
