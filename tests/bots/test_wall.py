"""Wall, and the exact count of the next seat's hand that it stands on."""

from functools import cache, partial

import pytest
from support.sparring import Rebuilt

import jackpot as jp
from jackpot.bots import Bluffer, Collector, NeighbourCount, Wall
from jackpot.testing import check_bot


@cache
def game(players=4, pace=jp.Pace(), partner=Wall, seed=1):
    rules = jp.Rules(players=players, max_moves=400, passes_per_player=20)
    bots = [Wall, Bluffer] + [partner, Bluffer] * (players // 2 - 1)
    return jp.play(rules, bots, seed=seed, pace=pace)


def counts(record):
    """Each state of a game, with seat 0's count at that time."""
    count = NeighbourCount()
    for _, _, state in record.steps():
        count.update(jp.observe(state, 0), jp.news(state, 0))
        yield state, count


def length(hand, suit):
    return sum(card.suit is suit for card in hand)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 8},
        {"pace": jp.Pace(idle_pass=10)},
        {"pace": jp.Pace(reaction=(0, 0))},
        {"pace": jp.Pace(reaction=(2, 3))},
    ],
    ids=str,
)
def test_the_count_never_rules_out_the_true_hand(options):
    for state, count in counts(game(**options)):
        assert count.trusted
        assert all(count.chance(length(state.hands[1], suit), suit) for suit in jp.Suit)
        assert count.four > 0 if jp.four_in(state.hands[1]) else count.four < 1


def test_one_suspect_makes_the_hand_known_for_the_round():
    known = [count.known for _, count in counts(game())]
    assert sum(known) > 0.9 * len(known)


def test_a_partner_who_does_not_time_its_passes_is_soon_ignored():
    for state, count in counts(game(partner=Collector)):
        if state.deals > 1:
            assert not count.trusted
            assert all(count.chance(length(state.hands[1], suit), suit) for suit in jp.Suit)
    assert state.deals > 1


def test_a_catch_hides_the_cards_that_are_drawn():
    hands = ["2C 5C 9S KS 3C", "AH 4H 7H 8H", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    state = jp.apply(jp.arrange(jp.Rules(players=4), hands), jp.Suspect(0, 1), 1)
    count = NeighbourCount()
    count.update(jp.observe(state, 0), jp.news(state, 0))
    assert not count.known
    assert count.four == pytest.approx(9 / 48 * 8 / 47)
    assert count.chance(1, "hearts") == 0


@pytest.mark.parametrize("seed", range(3))
def test_wall_gives_a_fourth_card_only_when_it_has_no_other_and_never_calls(seed):
    record, one_short = game(seed=seed), 0
    for before, action in moves(record):
        if getattr(action, "seat", 1) % 2 == 0:
            assert isinstance(action, jp.Pass | jp.Suspect)
            if isinstance(action, jp.Pass):
                theirs = before.hands[action.seat + 1]
                fourths = [c for c in before.hands[action.seat] if length(theirs, c.suit) == 3]
                one_short += bool(fourths)
                assert action.card not in fourths or len(fourths) == 5
    assert one_short > 20


def moves(record):
    before = record.start
    for _, action, after in record.steps():
        yield before, action
        before = after


def test_rebuilt_from_its_news_wall_plays_the_same_game():
    rebuilt = partial(Rebuilt, factory=Wall, chance=0.05)
    assert jp.play(game().start.rules, [rebuilt, Bluffer] * 2, seed=1) == game()


@pytest.mark.slow
def test_wall_keeps_the_contract_of_every_bot():
    check_bot(Wall, restarts=True)
