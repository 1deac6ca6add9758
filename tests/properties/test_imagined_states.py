"""An imagined state is as good as a real one."""

from hypothesis import given
from hypothesis import strategies as st
from support.properties import share

import jackpot as jp
from jackpot.testing import actions, check_invariants, states


@given(states(), st.randoms(use_true_random=True), st.data())
def test_it_fits_the_view_and_play_can_go_on_from_it(state, rng, data):
    for _ in range(4):
        view = jp.observe(state, rng.randrange(state.rules.players))
        state = jp.imagine(view, rng)
        assert jp.observe(state, view.seat) == view
        check_invariants(state)
        state = jp.apply(state, *data.draw(actions(state)))
        check_invariants(state)


@share(0.5)
@given(states(), st.randoms(use_true_random=True))
def test_known_cards_stay_where_they_are_known_to_be(state, rng):
    places = [(card, seat) for seat, hand in enumerate(state.hands) for card in hand]
    known = dict(rng.sample(places, rng.choice([len(places), len(places) // 3])))
    imagined = jp.imagine(jp.observe(state, rng.randrange(state.rules.players)), rng, known=known)
    check_invariants(imagined)
    assert all(card in imagined.hands[seat] for card, seat in known.items())
