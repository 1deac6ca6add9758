"""States drawn by the aids' odds, and the game from another seat."""

from functools import cache
from random import Random
from statistics import fmean

import pytest
from support.sparring import rival

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Expert, RandomBot, TellReader
from jackpot.testing import check_invariants

HANDS = ["2H 5H 9H 3S 3C", "AS KS QS 8D", "2D 4D 4S 5S", "6C 7C 8C 9C"]


@cache
def steps_of(players, rough):
    if rough:  # Many catches of four cards each, so that the discards get shuffled back.
        rules = jp.Rules(players=players, cards_lost=4, suspects_per_round=10, max_moves=250)
        bots = [Expert, rival("plain", "hawk"), RandomBot if players == 6 else Bluffer, Expert] * 2
    else:
        rules, bots = jp.Rules(players=players, max_moves=400), [Bluffer] * 8
    return [state for _, _, state in jp.play(rules, bots[:players], seed=players).steps()]


def followed(states, seat):
    """Each state, with a seat's aids and all of its news so far."""
    cards, news = CardTracker(), []
    reader = TellReader(cards)
    for state in states:
        news += jp.news(state, seat)
        reader.update(jp.observe(state, seat), jp.news(state, seat))
        yield state, cards, reader, news


def after(*actions, seat=0):
    states = [jp.arrange(jp.Rules(players=4), HANDS, signs=["cap", "sip"])]
    for action in actions:
        states.append(jp.apply(states[-1], action, 1))
    return list(followed(states, seat))[-1]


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


def hand_after(news, seat):
    """Follow a seat's cards through its news, or give None if they do not add up."""
    hand = set()
    for event in news:
        if isinstance(event, jp.Dealt):
            hand = set(event.hands[seat])
        elif isinstance(event, jp.Passed) and seat in (event.seat, event.to):
            if (event.card in hand) != (event.seat == seat):
                return None
            hand ^= {event.card}
        elif isinstance(event, jp.Suspected | jp.CallSettled) and event.target == seat:
            if hand != set(event.hand):
                return None
            if isinstance(event, jp.Suspected):
                hand = hand - set(event.lost) | set(event.drawn)
    return hand


@pytest.mark.parametrize("rough", [False, True])
@pytest.mark.parametrize("players", [4, 6])
def test_news_imagined_for_the_real_state_leads_to_each_seats_real_hand(players, rough):
    for number, (state, _, _, news) in enumerate(followed(steps_of(players, rough), seat=0)):
        if number % 23 == 0:
            assert jp.imagine_news(state, 0, news, Random(0)) == tuple(news)
            for seat in range(1, players):
                theirs = jp.imagine_news(state, seat, news, Random(number))
                assert hand_after(theirs, seat) == set(state.hands[seat]), (number, seat)


def blanks(event):
    """Which of an event's fields are hidden, leaving out who made a call."""
    if isinstance(event, jp.Dealt):
        return [entry is None for entry in (*event.hands, *event.signs)]
    names = ("card", "sign", "drawn", "fault")
    return [getattr(event, name, None) is None for name in names]


@pytest.mark.parametrize("players", [4, 6, 8])
def test_another_seats_news_shows_just_what_its_real_news_does_and_runs_a_bot(players):
    states, rng = steps_of(players, rough=True), Random(0)
    for number, (_, cards, reader, news) in enumerate(followed(states, seat=0)):
        if number % 37 == 0:
            world, seat = cards.imagine(rng, named=reader.named()), rng.randrange(1, players)
            theirs = jp.imagine_news(world, seat, news, rng)
            real = [event for state in states[: number + 1] for event in jp.news(state, seat)]
            assert [(type(e), e.at, blanks(e)) for e in theirs] == [
                (type(e), e.at, blanks(e)) for e in real
            ]
            answer = Expert(rng).act(jp.observe(world, seat), theirs)
            if answer is not None and not isinstance(answer, jp.Wait):
                assert jp.refusal(world, answer, world.clock) is None


def test_the_imagined_caller_knows_its_call_and_its_team_its_sign():
    _, cards, _, news = after(jp.SetSign(1, "nod"), jp.Fire(3, "nod"), jp.Call(1))
    world = cards.imagine(Random(0), named={3: 1})
    _, changed, _, called = jp.imagine_news(world, 1, news, Random(0))
    assert (changed.sign, called.seat, called.target) == (("nod",), 1, 3)
    assert jp.imagine_news(world, 3, news, Random(0))[-1].seat is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"world": None}, "GameState"),
        ({"seat": 4}, "4"),
        ({"news": [jp.Tick()]}, "events"),
        ({"news": None}, "events"),
        ({"world": jp.new_game(), "seat": 7}, "4 players, and world has 8"),
        ({"rng": 1}, "random.Random"),
    ],
)
def test_bad_arguments_for_imagined_news_are_refused(arguments, message):
    world, _, _, news = after()
    with pytest.raises(jp.InvalidValue, match=message):
        jp.imagine_news(**{"world": world, "seat": 1, "news": news, "rng": Random(0), **arguments})


def test_news_with_holes_or_for_another_moment_is_still_filled_in():
    states, rng = steps_of(4, rough=True), Random(0)
    whole = [event for state in states for event in jp.news(state, 0)]
    for _ in range(30):
        news = [event for event in whole[rng.randrange(50) :] if rng.random() < 0.7]
        world = rng.choice([jp.new_game(states[0].rules), rng.choice(states)])
        assert len(jp.imagine_news(world, rng.randrange(4), news, rng)) == len(news)
