"""Two games that differ only in what is secret from a seat give that seat the same page."""

from collections import Counter
from random import Random

import attrs
import pytest
from support.replays import data_of, reasons_in

import jackpot as jp
from jackpot import review
from jackpot.bots import Expert
from jackpot.review import ALL

RULES = jp.Rules(players=6)


def arranged(record, swap=None, signs=None, seed=0):
    """The first round of a game, from a start in which two cards may have changed places."""
    dealt = record.start if record.start.deals else jp.apply(record.start, jp.Deal(), 0)
    swap = swap or {}
    start = jp.arrange(
        RULES,
        [[swap.get(card, card) for card in hand] for hand in dealt.hands],
        signs=signs or dealt.signs,
        stock=[swap.get(card, card) for card in dealt.stock],
        tells=dealt.tells,
        seed=seed,
    )
    actions = [
        (at, jp.Pass(action.seat, swap.get(action.card, action.card)))
        if type(action) is jp.Pass
        else (at, action)
        for at, action in record.actions
        if action != jp.Deal()
    ]
    return jp.Record(start, actions, sources=["person"] * len(actions))


def other_cards(record, rng):
    a, b = rng.sample(jp.DECK, 2)
    return arranged(record, swap={a: b, b: a}, seed=rng.getrandbits(64))


def other_first_sign(record, rng):
    signs = list(record.start.signs)
    signs[rng.randrange(2)] = [rng.choice(record.start.tells)]
    return arranged(record, signs=signs)


def with_another(record, rng, kind, change):
    places = [n for n, (_, action) in enumerate(record.actions) if type(action) is kind]
    actions, place = list(record.actions), rng.choice(places)
    at, action = actions[place]
    actions[place] = at, change(action, rng.choice(jp.partners(action.seat, RULES.players)))
    return attrs.evolve(record, actions=actions)


def other_sign_change(record, rng):
    sign = [rng.choice(record.start.tells)]
    return with_another(record, rng, jp.SetSign, lambda _, partner: jp.SetSign(partner, sign))


def other_caller(record, rng):
    return with_another(record, rng, jp.Call, lambda call, partner: jp.Call(partner, call.target))


def with_stand_ins(record):
    """Stand-ins play the first three seats, so a source would tell seats apart."""
    seats = (getattr(action, "seat", None) for _, action in record.actions)
    sources = ["host" if s is None else "stand_in" if s < 3 else "person" for s in seats]
    return attrs.evolve(record, sources=sources)


def seen_by(record, seat):
    states = [record.start, *(state for _, _, state in record.steps())]
    views = [jp.spectate(s) if seat is None else jp.observe(s, seat) for s in states]
    return views, [jp.news(state, seat) for state in states]


def rounds_with_a_cancelled_call():
    for seed in range(1000):
        record = jp.play(RULES, [Expert] * 6, seed=seed, rounds=1)
        team = review.summary(record, ALL).teams
        if team[0].cancelled + team[1].cancelled and team[0].sign_changes + team[1].sign_changes:
            yield arranged(record)


def test_a_page_for_one_seat_does_not_depend_on_what_is_secret_from_it():
    changes = [other_cards, other_first_sign, other_sign_change, other_caller]
    rng, made = Random(0), Counter()
    for seat, record in zip([None, *range(6)], rounds_with_a_cancelled_call(), strict=False):
        twin, seen = record, seen_by(record, seat)
        for change in changes * 8:
            try:
                changed = change(twin, rng)
                if changed != twin and seen_by(changed, seat) == seen:
                    twin = changed
                    made[change] += 1
            except jp.IllegalAction:
                continue
        record, twin = with_stand_ins(record), with_stand_ins(twin)
        assert review.html(record, seat) == review.html(twin, seat)
        assert review.summary(record, seat) == review.summary(twin, seat)
        assert review.html(record, ALL) != review.html(twin, ALL)
    assert made.keys() == set(changes)


@pytest.mark.parametrize("seat", [None, 0, 3])
def test_the_whole_page_shows_a_seat_just_what_its_own_page_does(seat):
    record = with_stand_ins(next(rounds_with_a_cancelled_call()))

    def shown(page, place):
        data = data_of(page)
        viewer = data["viewers"][place]
        news = [data["values"][n] for n in viewer["news"]]
        return viewer["seats"], news, viewer["summary"]["players"], reasons_in(page, place)

    place = 1 if seat is None else seat + 2
    assert shown(review.html(record, ALL), place) == shown(review.html(record, seat), 0)
