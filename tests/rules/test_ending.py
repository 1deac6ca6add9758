"""Ending (E)."""

import pytest
from support.forgeries import sound
from support.positions import (
    ORIGINS,
    Game,
    player_actions,
)

import jackpot as jp
from jackpot import (
    Call,
    Deal,
    Fire,
    Outcome,
    Pass,
    Phase,
    Reason,
    SetSign,
    Suspect,
    Team,
    Tick,
)

rule = pytest.mark.rule
origins = pytest.mark.parametrize("origin", ORIGINS)


@rule("E1")
def test_a_round_is_a_letter_and_the_word_wins_the_game():
    game = Game().misfire(1)
    for letters in range(1, 8):
        assert (game.phase, game.winner) == (Phase.BETWEEN_ROUNDS, None)
        assert game.do(Deal()).misfire(0).score == (1, letters)
    assert game.kinds() == [jp.CallSettled, jp.RoundEnded, jp.GameEnded]
    assert (game.phase, game.winner, game.events[2].winner) == (Phase.OVER, Team.B, Team.B)
    assert {game.refuses(action) for action in [*player_actions(game), Deal()]} == {
        Reason.GAME_OVER
    }


@rule("E2")
@origins
@pytest.mark.parametrize(("players", "limit"), [(4, 240), (6, 360), (8, 480)])
def test_sixty_passes_a_player_make_a_dead_deal(origin, players, limit):
    game = Game(players=players, origin=origin).pass_on(limit - 1)
    assert game.phase is Phase.PLAYING
    assert game.pass_on().events[1] == jp.RoundEnded(origin, Outcome.DEAD_DEAL, None)
    assert (game.phase, game.score, game.passes) == (Phase.BETWEEN_ROUNDS, (0, 0), limit)


@rule("E2")
def test_the_last_pass_ends_the_round_even_if_it_completes_a_four():
    game = Game(passes_per_player=1).do(Pass(0, "KH"), Pass(1, "KH"), Pass(2, "KH"), Pass(3, "KH"))
    assert jp.four_in(game.hands[0])
    assert game.refuses(Call(2)) is Reason.BETWEEN_ROUNDS


@rule("E3")
@pytest.mark.parametrize("origin", ORIGINS[2:4])
def test_move_4000_inside_a_beat_draws_the_game_and_a_good_call_lapses(origin):
    game = Game(players=8, passes_per_player=600, origin=origin)
    for _ in range(3_996):
        game.do(Pass(game.holder, "3C"))
    game.fire(0, "cap yawn").do(Call(2, 0), at=1)
    assert (game.moves, game.phase) == (3_999, Phase.BEAT)
    assert game.fire(1, "tap", at=2).events[1] == jp.GameEnded(game.time(2), None)
    assert (game.phase, game.beat, game.view(2).named) == (Phase.OVER, None, None)
    assert (game.do(Tick(), at=9).events, game.score, game.winner) == ((), (0, 0), None)


@rule("E3")
@pytest.mark.parametrize(
    ("move", "effect"),
    [
        (Pass(0, "3C"), jp.Passed),
        (Fire(0, "tap"), jp.Fired),
        (Call(0), jp.Called),
        (Suspect(1, 0), jp.Suspected),
    ],
)
def test_the_last_move_takes_effect_first(move, effect):
    assert Game(max_moves=1).do(move).kinds() == [effect, jp.GameEnded]


@rule("E3", "E2")
def test_the_last_move_can_also_make_a_dead_deal():
    game = Game(passes_per_player=1, max_moves=4).pass_on(4)
    assert game.kinds() == [jp.Passed, jp.RoundEnded, jp.GameEnded]


@rule("E3")
def test_moves_run_on_across_rounds_and_sign_changes_deals_and_ticks_are_not_moves():
    game = Game(max_moves=2).do(*[SetSign(0, "nod")] * 5, Tick()).misfire(0).do(Deal())
    assert (game.moves, game.phase) == (1, Phase.PLAYING)


def test_the_winner_is_in_every_view_and_the_score_is_in_the_repr():
    state = sound("won")
    assert jp.spectate(state).winner is jp.observe(state, 1).winner is jp.Team.A
    assert repr(state) == "<GameState over: 4 players, deal 1, score 1-0, move 3, clock 8.0>"


@rule("E1")
def test_a_letter_with_marks_takes_one_round():
    game = Game(word="ọ̀rẹ́").misfire(0).do(Deal()).misfire(0).do(Deal())
    assert game.winner is None
    assert (game.misfire(0).score, game.winner) == ((0, 3), Team.B)
