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
    Concede,
    Deal,
    EarlyEnd,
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


BEFORE_THE_END = {
    "before the first deal": lambda: Game(state=jp.new_game(jp.Rules(players=4), seed=1)),
    "in play": lambda: Game().misfire(1).do(Deal()).fire(0, "tap"),
    "in a beat": lambda: Game().fire(0, "cap yawn").do(Call(2)),
    "between rounds": lambda: Game().fire(0, "tap").misfire(1),
    "after a dead deal": lambda: Game(passes_per_player=1).pass_on(4),
}


@rule("E4", "E5")
@pytest.mark.parametrize("moment", BEFORE_THE_END)
@pytest.mark.parametrize(
    ("team", "winner", "how"),
    [
        (Team.A, Team.B, EarlyEnd.CONCEDED),
        (Team.B, Team.A, EarlyEnd.CONCEDED),
        (None, None, EarlyEnd.ABANDONED),
    ],
)
def test_a_game_is_conceded_or_abandoned_in_any_phase(moment, team, winner, how):
    game = BEFORE_THE_END[moment]()
    before = game.state
    game.do(Concede(team), at=game.now + 1)
    assert game.events == game.news(None) == (jp.GameEnded(game.now, winner, how),)
    for seen in (game.state, game.view(0), jp.spectate(game.state), jp.reveal(game.state)):
        assert (seen.phase, seen.winner, seen.early_end, seen.beat) == ("over", winner, how, None)
        assert (seen.score, seen.moves) == (before.score, before.moves)
        assert seen.last_round == before.last_round
        assert jp.codec.loads(jp.codec.dumps(seen), type(seen)) == seen
    attempts = [*player_actions(game), Deal(), Concede(Team.A), Concede(None)]
    assert {game.refuses(action) for action in attempts} == {Reason.GAME_OVER}


@rule("E4", "K3")
def test_a_beat_that_is_over_is_settled_before_a_concession():
    game = Game().fire(0, "cap yawn").do(Call(2)).do(Concede(Team.A), at=9)
    assert [event.at for event in game.events] == [4, 4, 9]
    assert (game.score, game.winner, game.early_end) == ((1, 0), Team.B, EarlyEnd.CONCEDED)
    assert jp.codec.loads(jp.codec.dumps(game.state), jp.GameState) == game.state


@rule("E4", "K3")
def test_a_game_that_the_call_has_already_won_is_not_conceded():
    game = Game(word="J").fire(0, "cap yawn").do(Call(2)).do(Concede(Team.A), at=9)
    assert game.events[2:] == (jp.GameEnded(4, Team.A),)
    assert (game.winner, game.early_end) == (Team.A, None)


@rule("E4")
def test_no_client_can_concede_and_a_team_must_be_a_team():
    with pytest.raises(jp.IllegalAction, match="Only the host"):
        jp.codec.read_action('{"type": "concede", "team": "B"}', seat=0)
    with pytest.raises(jp.InvalidValue, match="0 is not a team"):
        Concede(0)


@rule("E4", "E5")
def test_an_early_end_is_told_apart_in_words():
    conceded, abandoned = (Game().do(Concede(team)).events[0] for team in ("A", None))
    assert jp.describe(conceded) == "Team A concedes. Team B wins the game!"
    assert jp.describe(abandoned) == "The game is abandoned, with no winner."
