"""What a view says that its seat can do."""

import pytest
from support.forgeries import SOUND, sound
from support.positions import Game
from support.properties import every_action

import jackpot as jp
from jackpot import Call, Fire, Pass, SetSign, Suspect, Tick


def test_the_holder_may_pass_fire_call_and_suspect():
    game = Game(players=6)
    assert jp.legal_actions(game.view(0)) == (
        *(Pass(0, card) for card in game.hands[0]),
        *(Fire(0, tell) for tell in game.tells),
        *(Call(0, 2), Call(0, 4)),
        *(Suspect(0, 1), Suspect(0, 3), Suspect(0, 5)),
    )


def test_a_beat_leaves_tells_and_the_other_teams_suspect():
    game = Game(tells_per_round=1).fire(0, "tap").fire(1, "tap").do(Call(2))
    assert jp.legal_actions(game.view(0)) == ()
    assert jp.legal_actions(game.view(1)) == (Suspect(1, 0), Suspect(1, 2))
    assert {type(action) for action in jp.legal_actions(game.view(2))} == {Fire}


@pytest.mark.parametrize("word", ["J", "JACKPOT"])
def test_nothing_is_legal_outside_a_round(word):
    view = Game(word=word).misfire(0).view(0)
    assert (jp.legal_actions(view), view.may_set_sign) == ((), False)


@pytest.mark.parametrize(
    ("sign", "fired", "rest"),
    [
        ("cap yawn", "", "cap yawn"),
        ("cap yawn", "tap cap", "yawn"),
        ("cap yawn", "cap tap", "cap yawn"),
        ("cap yawn", "cap yawn", ""),
        ("cap cap nod", "cap cap cap", "nod"),
        ("cap cap nod", "nod cap", "cap nod"),
    ],
)
def test_tells_to_sign_is_the_rest_of_the_sign(sign, fired, rest):
    game = Game(signs=(sign, "sip")).fire(0, fired).fire(2, "cap")
    assert jp.tells_to_sign(game.view(0)) == tuple(rest.split())


def test_a_late_or_changed_sign_must_be_fired_again():
    game = Game(signs=("cap nod cap", "sip")).fire(0, "cap nod cap")
    assert jp.tells_to_sign(game.do(Tick(), at=15).view(0)) == ()
    assert jp.tells_to_sign(game.do(Tick(), at=15.001).view(0)) == ("nod", "cap")
    assert jp.tells_to_sign(game.do(SetSign(2, "cap nod")).view(0)) == ("cap", "nod")


@pytest.mark.rule("C2")
def test_a_sign_is_in_time_to_the_last_millisecond_of_its_window():
    game = Game().fire(0, "cap yawn").fire(2, "cap yawn", at=1)
    first, second = game.view(0).signed
    assert jp.signed_in_time(game.do(Tick(), at=15).view(2)) == (first, second)
    assert jp.signed_in_time(game.do(Tick(), at=15.001).view(2)) == (second,)
    with pytest.raises(jp.InvalidValue, match=r"not a GameState$"):
        jp.signed_in_time(game.state)


@pytest.mark.parametrize("name", SOUND)
def test_the_listed_actions_are_those_that_are_not_refused(name):
    state = sound(name)
    for seat in range(state.rules.players) if state.clock <= 1e12 else ():
        tried = [a for a in every_action(state, seat) if type(a) is not jp.SetSign]
        legal = {a for a in tried if not jp.refusal(state, a, state.clock)} - {jp.Call(seat)}
        assert set(jp.legal_actions(jp.observe(state, seat))) == legal
