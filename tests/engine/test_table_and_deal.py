"""The table (T) and the deal (D)."""

import pytest
from support.positions import (
    HANDS,
    TELLS,
    Game,
    player_actions,
)

import jackpot as jp
from jackpot import (
    Call,
    Deal,
    Fire,
    Pass,
    Phase,
    Reason,
    SetSign,
    Suspect,
    Team,
)

rule = pytest.mark.rule


def dealt(seed=1, **options):
    return Game(state=jp.new_game(jp.Rules(**options), seed=seed)).do(Deal())


@rule("T1")
def test_two_equal_teams_sit_alternately():
    assert jp.Rules().players == 8
    assert jp.seating("abc", "xyz") == tuple("axbycz")
    assert [jp.team_of(seat) for seat in range(8)] == [Team.A, Team.B] * 4
    assert (jp.partners(3, 8), jp.opponents(3, 8)) == ((1, 5, 7), (0, 2, 4, 6))
    assert [jp.next_seat(seat, 6) for seat in range(6)] == [1, 2, 3, 4, 5, 0]


@rule("T1")
@pytest.mark.parametrize("outside", [-1, -4, 4, 8, 10**30])
def test_a_seat_or_target_outside_the_table_is_refused(outside):
    game = Game()
    actions = [Pass(outside, "3C"), Fire(outside, "sip"), SetSign(outside, "sip"), Call(outside)]
    for action in [*actions, Suspect(outside, 1), Call(0, outside), Suspect(0, outside)]:
        assert game.refuses(action) is Reason.NO_SUCH_SEAT
        with pytest.raises(jp.IllegalAction, match=rf"\({outside}\)"):
            game.do(action)


@rule("T2")
def test_the_seed_picks_twelve_of_the_sixteen_tells_for_the_whole_game():
    assert " ".join(jp.Tell) == f"{TELLS} frown scratch whistle lean"
    picks = [jp.new_game(seed=seed).tells for seed in range(10)]
    assert {len(set(pick)) for pick in picks} == {12}
    assert set().union(*picks) == set(jp.Tell)
    game = dealt(seed=3).misfire(0).do(Deal())
    assert {game.view(seat).tells for seat in range(8)} == {picks[3]}


@rule("T2")
def test_the_host_may_pick_the_tells():
    assert jp.new_game(jp.Rules(table_tells=2), tells=["Lean", "sip"]).tells == ("lean", "sip")


@rule("D1")
@pytest.mark.parametrize(("players", "stock"), [(4, 35), (6, 27), (8, 19)])
def test_four_cards_each_a_fifth_to_the_dealer_and_the_rest_is_stock(players, stock):
    game = dealt(players=players)
    assert [len(hand) for hand in game.hands] == [5] + [4] * (players - 1)
    assert len(game.stock) == stock
    assert sorted(sum(game.hands, game.stock)) == list(jp.DECK)
    assert game.events == (jp.Dealt(0, 0, game.hands, game.signs),)


@rule("D2")
def test_the_deal_moves_on_one_seat_each_round():
    game, dealers = dealt(players=4), []
    for _ in range(6):
        dealers.append((game.deals, game.dealer, game.holder))
        game.misfire(0).do(Deal())
    assert dealers == [(1, 0, 0), (2, 1, 1), (3, 2, 2), (4, 3, 3), (5, 0, 0), (6, 1, 1)]


@rule("D2", "E2")
def test_the_deal_moves_on_after_a_dead_deal():
    game = dealt(players=4, passes_per_player=1).pass_on(4).do(Deal())
    assert (game.deals, game.dealer, game.passes) == (2, 1, 0)


@rule("D3")
def test_a_deal_gives_single_tell_signs_and_refills_everything():
    game = Game().fire(1, "tap tap").do(Suspect(0, 1), Suspect(1, 0)).misfire(1).do(Deal())
    assert [len(sign) for sign in game.signs] == [1, 1]
    assert (game.tells_left, game.suspects_left) == ((6,) * 4, (3,) * 4)
    assert (game.tell_log, game.discard) == ((), ())


@rule("D3")
def test_the_two_signs_are_drawn_independently():
    pairs = {dealt(seed, table_tells=2).signs for seed in range(40)}
    assert {a == b for a, b in pairs} == {True, False}


@rule("D3")
def test_a_dealt_sign_counts_as_set():
    game = dealt()
    assert game.fire(2, game.signs[0][0]).signed() == [2]


@rule("D4")
def test_no_player_may_act_before_the_first_deal_or_between_rounds():
    fresh = Game(state=jp.new_game(jp.Rules(players=4)))
    assert (fresh.hands, fresh.signs, fresh.stock, fresh.holder) == (((),) * 4, ((), ()), (), None)
    for game in (fresh, Game().misfire(0)):
        assert game.phase is Phase.BETWEEN_ROUNDS
        assert {game.refuses(action) for action in player_actions(game)} == {Reason.BETWEEN_ROUNDS}


@rule("D4")
def test_the_host_cannot_deal_in_a_round():
    assert Game().refuses(Deal()) is Reason.ROUND_IN_PLAY
    assert Game().do(Call(0)).refuses(Deal()) is Reason.ROUND_IN_PLAY


@pytest.mark.parametrize(
    ("action", "reason", "ending"),
    [
        (jp.Deal(), Reason.HOST_ACTION, "do that."),
        (Call(2), Reason.WRONG_SEAT, "own seat (seat 0, not 2)."),
    ],
)
def test_a_seat_acts_only_for_itself(action, reason, ending):
    table = jp.Table(state=Game().state)
    with pytest.raises(jp.IllegalAction) as caught:
        table.submit(0, action, 0)
    assert caught.value.reason is reason
    assert str(caught.value).endswith(ending)
    with pytest.raises(jp.InvalidValue, match=r"not str$"):
        table.submit(0, "call", 0)
    table.submit(0, Call(0), 0)
    assert table.state.phase is jp.Phase.BEAT


def test_arrange_starts_from_seed_0_at_time_0():
    assert jp.arrange(jp.Rules(players=4), HANDS) == jp.arrange(
        jp.Rules(players=4), HANDS, seed=0, clock=0
    )


@rule("D2")
def test_the_host_may_pick_who_deals_first():
    game = Game(state=jp.new_game(jp.Rules(players=4), seed=1, dealer=3))
    assert game.view(0).dealer == 3
    assert (game.do(Deal()).dealer, game.holder, len(game.hands[3])) == (3, 3, 5)
    assert game.misfire(0).do(Deal()).dealer == 0
    with pytest.raises(jp.InvalidValue, match=r"^dealer must be from 0 to 3, not 4$"):
        jp.new_game(game.rules, dealer=4)
