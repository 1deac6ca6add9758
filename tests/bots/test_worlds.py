"""States drawn by the aids' odds."""

from random import Random
from statistics import fmean

import pytest
from support.following import after, followed, steps_of

import jackpot as jp
from jackpot.bots import CardTracker
from jackpot.testing import check_invariants


def settled(world):
    return jp.apply(world, jp.Tick(), world.beat.ends_at).events[0]


@pytest.mark.parametrize("players", [4, 6, 8])
def test_a_world_is_sound_and_fits_the_view_and_the_known_cards(players):
    rng = Random(0)
    for state, cards, reader, _ in followed(steps_of(players, rough=True), seat=1):
        world = cards.imagine(rng, fours=reader.fours(), named=reader.named())
        check_invariants(world)
        assert jp.observe(world, 1) == jp.observe(state, 1)
        assert all(card in world.hands[seat] for card, seat in cards.known.items())


def test_hands_are_drawn_by_the_odds():
    *_, (_, cards, _, _) = followed(steps_of(4, rough=False)[:10], seat=0)
    rng = Random(0)
    worlds = [cards.imagine(rng) for _ in range(500)]
    for seat in 1, 2, 3:
        for suit in jp.Suit:
            share = fmean(sum(c.suit is suit for c in w.hands[seat]) >= 2 for w in worlds)
            assert share == pytest.approx(cards.odds(seat, suit, cards=2), abs=0.07)


def test_given_chances_of_a_four_replace_the_counts_but_not_what_it_knows():
    _, cards, _, _ = after(jp.Suspect(0, 1))
    rng = Random(0)
    worlds = [cards.imagine(rng, fours={1: 1, 2: 0.5, 3: 1}) for _ in range(200)]
    shares = [fmean(bool(jp.four_in(world.hands[seat])) for world in worlds) for seat in (1, 2, 3)]
    assert shares == [0, pytest.approx(0.5, abs=0.1), 1]


@pytest.mark.parametrize("players", [4, 8])
def test_bluffers_calls_are_good_in_imagined_worlds_as_they_are_in_real_ones(players):
    rng, good = Random(0), []
    for seat in range(4):
        for state, cards, reader, _ in followed(steps_of(players, rough=False), seat):
            if isinstance(state.events[0], jp.Called):
                assert settled(state).won
                good += [settled(cards.imagine(rng, named=reader.named())).won for _ in range(3)]
    assert len(good) > 50
    assert fmean(good) > 0.95


def test_a_call_never_names_a_seat_that_is_known_to_have_no_four():
    _, cards, _, _ = after(jp.Suspect(0, 1), jp.Fire(1, "sip"), jp.Fire(3, "sip"), jp.Call(1))
    calls = [settled(cards.imagine(Random(n), named={1: 0.9, 3: 0.1})) for n in range(20)]
    assert {(call.seat, call.target, call.won) for call in calls} == {(1, 3, True)}


def test_what_the_chances_leave_over_is_a_blind_call():
    _, cards, _, _ = after(jp.Fire(3, "sip"), jp.Call(1))
    won = [settled(cards.imagine(Random(n), named={3: 0.3})).won for n in range(200)]
    assert fmean(won) == pytest.approx(0.3, abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"fours": [0.5]}, "fours must map"),
        ({"named": 1}, "named must map"),
        ({"fours": {4: 0.5}}, "a seat in fours"),
        ({"named": {1: 2}}, "from 0 to 1"),
        ({"fours": {1: float("nan")}}, "from 0 to 1"),
        ({"fours": {1: "high"}}, "from 0 to 1"),
        ({"rng": 7}, "random.Random"),
    ],
)
def test_bad_odds_are_refused(arguments, message):
    with pytest.raises(jp.InvalidValue, match=message):
        after()[1].imagine(**{"rng": Random(0), **arguments})


def test_a_tracker_imagines_from_its_first_update():
    cards, view = CardTracker(), jp.observe(jp.new_game(), 0)
    with pytest.raises(jp.InvalidValue, match="update"):
        cards.imagine(Random(0))
    cards.update(view, [])
    assert jp.observe(cards.imagine(Random(0)), 0) == view
