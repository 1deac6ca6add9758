"""Nothing that a seat is given depends on, or leads to, what is secret from it."""

import gc
import pickle
from enum import Enum

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.properties import edge_times, every_action, forge, share

import jackpot as jp
from jackpot.engine.state import OpenCall, Signal
from jackpot.testing import records, states

rngs = st.randoms(use_true_random=True)


def any_sign(state, rng):
    return tuple(rng.choices(state.tells, k=rng.randint(1, state.rules.max_sign_length)))


def any_pair(state, team, seat, rng):
    """A caller of this team other than the seat, and a target."""
    caller = rng.choice([s for s in range(team, state.rules.players, 2) if s != seat])
    return caller, rng.choice(jp.partners(caller, state.rules.players))


def other_secrets(state, seat, rng):
    """The state with all that is secret from a seat (``None``: a spectator) drawn afresh."""
    players, ours = state.rules.players, None if seat is None else jp.team_of(seat)
    unseen = [*state.stock, *(c for s in range(players) if s != seat for c in state.hands[s])]
    rng.shuffle(unseen)
    hands = tuple(
        hand if owner == seat else tuple(sorted(unseen.pop() for _ in hand))
        for owner, hand in enumerate(state.hands)
    )
    signals = list(state._signals)
    for team in jp.Team:
        if team is not ours and state.deals:
            signed = (jp.Signed(team.__index__(), state.clock + rng.randrange(9)),) * rng.randrange(
                2
            )
            signals[team] = Signal(
                any_sign(state, rng), rng.randint(0, len(state.tell_log)), signed
            )
    if call := state._call:
        pair = any_pair(state, state.beat.team, seat, rng)
        pair = (call.seat, call.target) if call.seat == seat else pair
        call = OpenCall(*pair, rng.choice([None, jp.Fault.NO_SIGN, jp.Fault.LATE]))
    twin = forge(
        state,
        hands=hands,
        stock=tuple(unseen),
        seed=rng.getrandbits(128),
        signals=tuple(signals),
        call=call,
    )
    return forge(twin, events=tuple(other_event(twin, e, seat, ours, rng) for e in state.events))


def other_event(twin, event, seat, ours, rng):
    match event:
        case jp.Dealt():
            return attrs.evolve(event, hands=twin.hands, signs=twin.signs)
        case jp.Passed() if seat not in (event.seat, event.to):
            return attrs.evolve(event, card=rng.choice(jp.DECK))
        case jp.SignChanged(team=team) if team is not ours:
            return attrs.evolve(
                event, seat=any_pair(twin, team, seat, rng)[0], sign=twin.signs[team]
            )
        case jp.Called() if seat != event.seat:
            caller, target = any_pair(twin, event.team, seat, rng)
            return attrs.evolve(event, seat=caller, target=target)
        case jp.Suspected() if seat != event.target:
            return attrs.evolve(event, drawn=tuple(rng.sample(jp.DECK, len(event.drawn))))
        case jp.CallSettled(won=False) if event.team is not ours:
            return attrs.evolve(event, fault=rng.choice(list(jp.Fault)))
    return event


def given_to(state, seat):
    view = jp.spectate(state) if seat is None else jp.observe(state, seat)
    return view, jp.news(state, seat)


def assert_alike(state, twin, seat):
    ours, theirs = given_to(state, seat), given_to(twin, seat)
    assert ours == theirs
    assert (hash(ours), repr(ours), repr(state)) == (hash(theirs), repr(theirs), repr(twin))
    assert list(map(jp.describe, ours[1])) == list(map(jp.describe, theirs[1]))


def landmarks(record):
    """The first state with each mix of events, and the last state."""
    firsts = {}
    for _, _, state in record.steps():
        firsts.setdefault((state.phase, *map(type, state.events)), state)
    return [*firsts.values(), record.final]


@pytest.mark.rule("V1")
@share(0.5)
@given(records(), rngs)
def test_views_and_news_do_not_depend_on_secrets(record, rng):
    for state in landmarks(record):
        for seat in (*range(state.rules.players), None):
            assert_alike(state, other_secrets(state, seat, rng), seat)


def attempt(state, action, clock):
    try:
        return jp.apply(state, action, clock), None
    except jp.IllegalAction as error:
        return None, (error.reason, str(error), repr(error), pickle.dumps(error))


@pytest.mark.rule("V2")
@share(0.6)
@given(states(), rngs)
def test_refusals_do_not_depend_on_secrets_and_nor_does_what_follows_a_move(state, rng):
    seat = rng.choice([state.holder or 0, rng.randrange(state.rules.players)])
    twin = other_secrets(state, seat, rng)
    for clock in edge_times(state):
        for action in every_action(state, seat):
            after, refused = attempt(state, action, clock)
            twin_after, twin_refused = attempt(twin, action, clock)
            assert refused == twin_refused
            if after and type(action) is not jp.Suspect:  # A suspect is meant to show a secret.
                assert given_to(after, seat) == given_to(twin_after, seat)


def reachable(root):
    """Every object that a value leads to, short of classes and enum members."""
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type):
            found[id(item)] = item
            waiting += [] if isinstance(item, Enum) else gc.get_referents(item)
    return found.values()


def cards_shown_to(state, seat):
    shown = {*state.discard, *(() if seat is None else state.hands[seat])}
    for event in state.events:
        if isinstance(event, jp.Suspected | jp.CallSettled):
            shown.update(event.hand)
        if isinstance(event, jp.Passed) and seat == event.seat:
            shown.add(event.card)
    return shown


@pytest.mark.rule("V1")
@share(0.3)
@given(records(), rngs)
def test_nothing_secret_can_be_reached_from_a_view_or_its_pickle(record, rng):
    public = {getattr(jp, name) for name in jp.__all__ if isinstance(getattr(jp, name), type)}
    harmless = {tuple, int, float, bool, str, type(None)} | public - {jp.GameState, jp.Record}
    for state in landmarks(record):
        seat = rng.choice([*range(state.rules.players), None])
        # A seed and signs that could not turn up in a view by chance.
        seed, signs = rng.getrandbits(128) | 1 << 128, list(state._signals)
        for team in jp.Team:
            if seat is None or team is not jp.team_of(seat):
                signs[team] = attrs.evolve(signs[team], sign=(*signs[team].sign, "marked"))
        state = forge(state, seed=seed, signals=tuple(signs))
        given_out = given_to(state, seat)
        for value in (given_out, pickle.loads(pickle.dumps(given_out))):
            found = reachable(value)
            assert {type(item) for item in found} <= harmless
            assert {item for item in found if type(item) is jp.Card} <= cards_shown_to(state, seat)
            assert not {seed, "marked"} & {item for item in found if type(item) in (int, str)}
        for text in (repr(given_out), repr(state)):
            assert not any(secret in text for secret in (str(seed), f"{seed:x}", "marked"))
