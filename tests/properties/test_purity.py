"""A step depends on its arguments alone, and all the ways of asking about one agree."""

import copy
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.positions import Game
from support.properties import edge_times, every_action, forge, share

import jackpot as jp
from jackpot.testing import actions, check_invariants, records, states


def outcome(state, action, clock):
    try:
        return jp.apply(state, action, clock)
    except jp.IllegalAction as error:
        return error.reason


@given(states(), st.data())
def test_apply_is_pure(state, data):
    action, clock = data.draw(actions(state, legal=None))
    stored, chance = pickle.dumps(state), random.getstate()
    first = outcome(state, action, clock)
    outcome(state, *data.draw(actions(state)))  # Another branch of the game must leave no trace.
    for same in (state, pickle.loads(stored), copy.deepcopy(state)):
        again = outcome(same, action, clock)
        assert (again, hash(again)) == (first, hash(first))
    assert state == pickle.loads(stored)
    assert random.getstate() == chance


@share(0.6)
@given(states(), st.integers(0, 7))
def test_legal_actions_refusal_and_apply_agree(state, offset):
    seat = ((state.holder or 0) + offset) % state.rules.players
    view, attempts = jp.observe(state, seat), every_action(state, seat)
    allowed = [action for action in attempts if jp.refusal(state, action, state.clock) is None]
    assert view.may_set_sign == any(type(action) is jp.SetSign for action in allowed)
    listed = [a for a in allowed if type(a) is not jp.SetSign and a != jp.Call(seat)]
    assert sorted(jp.legal_actions(view), key=attempts.index) == listed
    for clock in edge_times(state):
        for action in (*attempts, jp.Deal(), jp.Tick()):
            result = outcome(state, action, clock)
            assert jp.refusal(state, action, clock) is (
                result if isinstance(result, jp.Reason) else None
            )


@pytest.mark.parametrize("phase", [jp.Phase.PLAYING, jp.Phase.BEAT])
@share(0.3)
@given(data=st.data())
def test_every_legal_action_leads_to_a_sound_state(phase, data):
    state = data.draw(states(phase=phase))
    for seat in (state.holder, (state.holder + 1) % state.rules.players):
        for action in jp.legal_actions(jp.observe(state, seat)):
            check_invariants(jp.apply(state, action, state.clock))


@pytest.mark.rule("D1")
@share(0.3)
@given(records())
def test_each_deal_is_a_fresh_shuffle_that_play_does_not_affect(record):
    def deal_of(state):
        return state.hands, state.stock, state.signs

    deals = {
        s.deals: deal_of(s)
        for _, _, s in record.steps()
        if s.events and type(s.events[-1]) is jp.Dealt
    }
    assert len({stock for _, stock, _ in deals.values()}) == len(deals)
    for number, dealt in deals.items():
        last_dealer = (record.start.dealer + max(number - 2, 0)) % record.start.rules.players
        skipped = forge(record.start, deals=number - 1, dealer=last_dealer)
        assert deal_of(jp.apply(skipped, jp.Deal(), 0)) == dealt


two_tells = st.sampled_from(["cap", "yawn"])


@given(
    st.lists(two_tells, min_size=1, max_size=5), st.lists(two_tells), st.sampled_from([0, 15, 16])
)
def test_tells_to_sign_is_the_shortest_way_to_a_good_sign(sign, tells, wait):
    seat, game = 2, Game(max_sign_length=5, tells_per_round=30)
    game.fire(seat, sign[0]).do(jp.SetSign(0, sign))
    for tell in tells[:25]:
        game.fire(seat, tell).fire(0, "tap")
    view = game.do(jp.Tick(), at=wait).view(seat)
    fired = tuple(event.tell for event in view.tell_log[view.sign_since :] if event.seat == seat)
    endings = [view.sign[start:] for start in range(len(view.sign))]
    enough = [rest for rest in endings if (fired + rest)[-len(view.sign) :] == view.sign]
    good = any(entry.seat == seat and view.clock <= entry.until for entry in view.signed)
    assert jp.tells_to_sign(view) == (() if good else min(enough, key=len))
