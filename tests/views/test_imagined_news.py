"""The game from another seat."""

from random import Random

import pytest
from support.following import after, followed, steps_of

import jackpot as jp
from jackpot.bots import Expert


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


def test_the_team_that_misfired_knows_why():
    state, _, _, news = after(jp.Call(3))
    state = jp.apply(state, jp.Tick(), state.beat.ends_at)
    theirs = jp.imagine_news(state, 1, [*news, *jp.news(state, 0)], Random(0))
    assert theirs[-2] == jp.news(state, 1)[0]
    assert theirs[-2].fault is jp.Fault.NO_FOUR
