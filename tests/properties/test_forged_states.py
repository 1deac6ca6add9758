"""The invariants guard stored states, so whatever they let through must be safe to play on."""

import math
from enum import Enum

import attrs
from hypothesis import given
from hypothesis import strategies as st
from support.properties import share

import jackpot as jp
from jackpot.bots import RandomBot
from jackpot.testing import BrokenRule, check_invariants, states

PAIRS = ("sign_changes_left", "score", "signs", "_signals")


def spoil(value, rng, name=""):
    """The value with one part changed, to something else of its type."""
    if isinstance(value, Enum):
        return rng.choice(list(type(value)))
    if isinstance(value, jp.Card):
        return rng.choice(jp.DECK)
    if isinstance(value, jp.Rules):
        limits = {"players": 8, "max_moves": 2, "passes_per_player": 1, "word": "J"}
        limits |= {"cards_lost": 4, "beat_length": 1, "in_the_room": True, "tells_per_round": 1}
        return attrs.evolve(value, **dict([rng.choice(list(limits.items()))]))
    if attrs.has(type(value)):
        field = rng.choice(attrs.fields(type(value)))
        changed = spoil(getattr(value, field.name), rng, field.name)
        return attrs.evolve(value, **{field.alias: changed})
    if isinstance(value, tuple) and value:
        place = rng.randrange(len(value))
        inside = (*value[:place], spoil(value[place], rng), *value[place + 1 :])
        resized = [] if name in PAIRS else [value[1:], value[:-1], value + value[-1:], ()]
        return rng.choice([inside] * 5 + [value[::-1], *resized])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice([value - 1, value + 1, value + 2, value + 4, 0, -1, 10**30])
    if isinstance(value, float):
        near = [value + gap for gap in (-4, -0.001, 0.0004, 0.001, 4)]
        return rng.choice([*near, math.nan, math.inf, -1e308])
    return value


def play_on(state, rng):
    for _ in range(12):
        seat = rng.choice([state.holder or 0, rng.randrange(state.rules.players)])
        view = jp.observe(state, seat)
        for event in jp.news(state, view.seat):
            jp.describe(event, ["Ada"] * state.rules.players)
        check_invariants(jp.imagine(view, rng))
        action = rng.choice([*jp.legal_actions(view), jp.Deal(), jp.Tick()])
        clock = rng.choice([state.clock, jp.next_deadline(state) or state.clock])
        if jp.refusal(state, action, clock) is None:
            state = jp.apply(state, action, clock)
            check_invariants(state)
    table = jp.Table(state=state, bots=[RandomBot] * state.rules.players, seed=0)
    table.advance(5)
    check_invariants(table.state)


@share(0.6)
@given(states(), st.randoms(use_true_random=True))
def test_a_state_that_passes_can_be_played_on(state, rng):
    passed = set()
    for _ in range(30):
        forged = spoil(state, rng)
        if rng.random() < 0.3:
            forged = spoil(forged, rng)
        try:
            check_invariants(forged)
        except BrokenRule:
            continue
        if forged != state and len(passed) < 3:
            passed.add(forged)
            play_on(forged, rng)
