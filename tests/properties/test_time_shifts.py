"""Only the gaps between times matter, to the millisecond."""

from hypothesis import given
from hypothesis import strategies as st
from support.properties import ms, plain, share

import jackpot as jp
from jackpot.testing import check_invariants, records

END = 10**15
"""The last millisecond allowed."""


@share(0.6)
@given(records(), st.sampled_from(["first", "last"]) | st.integers(-(10**14), 10**14))
def test_shifting_every_time_changes_no_outcome(record, shift):
    times = [ms(clock) for clock, _ in record.actions] or [0]
    shift = {"first": -END - times[0], "last": END - times[-1]}.get(shift, shift)
    state = moved = record.start
    for clock, action, state in record.steps():
        moved = jp.apply(moved, action, (ms(clock) + shift) / 1000)
        assert plain(moved.events, shift) == plain(state.events)
    check_invariants(moved)
    if record.actions:
        assert plain(moved, shift) == plain(state)
    if state.beat:  # Even where the beat ends after the last time allowed.
        state, moved = (jp.apply(s, jp.Tick(), jp.next_deadline(s)) for s in (state, moved))
        assert plain(moved, shift) == plain(state)
        check_invariants(moved)


@share(0.6)
@given(records(), st.randoms(use_true_random=True))
def test_idle_ticks_change_no_outcome(record, rng):
    state = ticked = record.start
    told, told_with_ticks = [], []
    for clock, action, after in record.steps():
        earliest = ms(clock) - 5000 if state is record.start else ms(state.clock)
        for time in sorted(rng.randint(earliest, ms(clock)) for _ in range(rng.randrange(3))):
            ticked = jp.apply(ticked, jp.Tick(), time / 1000)
            told_with_ticks += ticked.events
        if type(action) is not jp.Deal or ticked.phase is not jp.Phase.OVER:
            ticked = jp.apply(ticked, action, clock)
            told_with_ticks += ticked.events
        state = after
        told += state.events
    assert told_with_ticks == told
    assert jp.apply(ticked, jp.Tick(), state.clock) == jp.apply(state, jp.Tick(), state.clock)


@share(0.4)
@given(records(), st.randoms(use_true_random=True))
def test_less_than_half_a_millisecond_changes_nothing(record, rng):
    blurred = record.start
    for clock, action, state in record.steps():
        blurred = jp.apply(blurred, action, clock + rng.uniform(-0.0004, 0.0004))
        assert blurred == state
