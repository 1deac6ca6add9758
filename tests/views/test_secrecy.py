"""Who sees what (V)."""

import pytest
from support.forgeries import sound
from support.positions import (
    HANDS,
    Game,
    player_actions,
    position,
)

import jackpot as jp
from jackpot import (
    Call,
    Deal,
    Fire,
    Pass,
    Phase,
    SetSign,
    Suspect,
)

rule = pytest.mark.rule


@rule("V1")
def test_a_spectator_sees_the_public_facts():
    game = Game().misfire(1)
    ended = game.events[1]
    game.do(Deal()).fire(3, "tap").pass_on().do(Suspect(0, 3), Call(1), at=9)
    view = jp.spectate(game.state)
    assert type(view) is jp.PublicView
    assert (view.score, view.deals, view.dealer, view.holder) == ((1, 0), 2, 1, 2)
    assert (view.passes, view.moves, view.clock, view.phase) == (1, 5, 9, Phase.BEAT)
    assert (view.tells_left, view.suspects_left) == ((6, 6, 6, 5), (2, 3, 3, 3))
    assert (view.stock_size, view.last_round, view.winner) == (35, ended, None)
    assert (view.rules, view.tells, view.tell_log) == (game.rules, game.tells, game.tell_log)


@rule("V1")
def test_a_deal_shows_each_seat_its_own_hand_and_sign():
    game = Game()
    assert game.news(1) == (jp.Dealt(0, 0, (None, game.hands[1], None, None), (None, ("sip",))),)
    assert game.news(2)[0].signs == (("cap", "yawn"), None)
    assert game.news(None) == (jp.Dealt(0, 0, (None,) * 4, (None, None)),)


@rule("V1")
@pytest.mark.parametrize("card", ["2C", "5C", "2D", "5D", "2H", "5H", "2S", "AS"])
def test_hands_are_always_sorted(card):
    game = Game([f"KH {card} 9H QH JH", "4S 4H 4D 4C", "7S 7H 7D 7C", HANDS[3]]).do(Pass(0, card))
    for hand in game.hands:
        assert list(hand) == sorted(hand, key=lambda held: (held.suit, held.rank))


@rule("V1", "V2")
def test_games_that_differ_only_in_a_seats_secrets_look_the_same_to_it():
    """Seat 1 cannot tell a call that wins the game from one that does not."""
    others = ["2H 3D 4S 5S 3C", HANDS[1], "7D 8D 9S TS", HANDS[3], "JC JD JH JS", "QC QD QH QS"]
    one = Game(players=6, word="J", seed=1)
    two = Game(others, players=6, word="J", seed=2, signs=("nod", "sip"))
    steps = [
        (Pass(0, "3C"), Pass(0, "3C")),
        (SetSign(0, "tap"), SetSign(4, "wink nod")),
        (Pass(1, "3C"), Pass(1, "3C")),
        (Pass(2, "2D"), Pass(2, "TS")),
        (Fire(0, "tap"), Fire(0, "tap")),
        (Call(2, 0), Call(0, 4)),
    ]
    probes = [*player_actions(one, 1), Suspect(1, 0), *(Pass(1, card) for card in jp.DECK)]
    for first, second in steps:
        one.do(first), two.do(second)
        assert one.view(1) == two.view(1)
        assert one.news(1) == two.news(1)
        for clock in (0, 4):
            for probe in probes:
                assert jp.refusal(one.state, probe, clock) == jp.refusal(two.state, probe, clock)
    assert (one.settle().won, two.settle().won) == (True, False)


@rule("V1")
def test_a_states_repr_holds_no_secret():
    state = position(seed=987654321)
    assert repr(state) == "<GameState playing: 4 players, deal 1, score 0-0, move 0, clock 0.0>"


@rule("V1")
def test_a_debugger_that_prints_a_states_private_parts_shows_no_secret():
    state = sound("called")
    for part in (state._ledger, state._signals[0], state._call):
        assert repr(part) == object.__repr__(part)


def test_a_notebook_draws_a_state_or_a_view_from_only_what_it_holds():
    state = position()
    for value in (state, jp.observe(state, 1), jp.spectate(state)):
        assert value._repr_svg_() == jp.review.svg(value)
