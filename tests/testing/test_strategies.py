"""The strategies reach the rare corners, keep to their arguments, and shrink to short games."""

import subprocess
import sys
from collections import defaultdict
from typing import get_args

import attrs
import pytest
from hypothesis import Phase as Stage
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from support.forgeries import sound
from support.positions import Game
from support.properties import ms, share

import jackpot as jp
from jackpot.model.rules import OPTIONS
from jackpot.testing import actions, check_invariants, events, observations, records, rules, states

SEED = 0
# What a user gets: 100 examples and every health check. Only the timed checks are off.
DEFAULT_RUN = settings(
    max_examples=100,
    database=None,
    deadline=None,
    suppress_health_check=settings.get_profile("quick").suppress_health_check,
)


def default_run(strategy, examples=100):
    drawn = []

    @seed(SEED)
    @settings(DEFAULT_RUN, max_examples=examples)
    @given(strategy)
    def collect(value):
        drawn.append(value)

    collect()
    return drawn


def corners(record):
    before = record.start
    if before.dealer:
        yield "another first dealer"
    for clock, action, state in record.steps():
        for event in state.events:
            yield type(event).__name__
            yield from (str(getattr(event, name, None)) for name in ("fault", "outcome"))
        if state.phase is jp.Phase.OVER:
            yield "won" if state.winner else "drawn"
        if any(map(jp.four_in, state.hands)):
            yield "a four"
        if type(action) is jp.SetSign and 0 in (jp.spectate(state).sign_changes_left or ()):
            yield "the last change of sign"
        if before.beat:
            yield f"{ms(clock) - ms(before.beat.ends_at):+} ms from the beat's end"
        if type(action) is jp.Call:
            for signed in jp.observe(before, action.seat).signed:
                if signed.seat == action.target:
                    yield f"{ms(clock) - ms(signed.until):+} ms from the window's end"
        before = state


CORNERS = {
    *(kind.__name__ for kind in get_args(jp.Event)),
    *jp.Fault,
    *jp.Outcome,
    *("won", "drawn", "a four", "another first dealer", "the last change of sign"),
    *(f"{gap:+} ms from the {edge}'s end" for gap in (-1, 0, 1) for edge in ("beat", "window")),
}


def test_a_default_run_of_records_reaches_every_corner():
    reached = {corner for record in default_run(records()) for corner in corners(record)}
    assert CORNERS - reached == set()


def test_a_default_run_of_states_has_every_phase_and_table_and_odd_times():
    drawn = default_run(states())
    assert {state.phase for state in drawn} == set(jp.Phase)
    assert {state.rules.players for state in drawn} == {4, 6, 8}
    assert min(state.clock for state in drawn) < 0 < 10**9 < max(state.clock for state in drawn)
    assert sum(state.deals > 0 for state in drawn) >= 2 * len(drawn) // 3
    assert any(state.discard for state in drawn)
    assert any(jp.observe(state, 0).signed for state in drawn)


def test_events_are_of_every_kind_and_both_with_secrets_and_without():
    drawn = default_run(events(), 200)
    assert set(map(type, drawn)) == set(get_args(jp.Event))
    assert {event.card is None for event in drawn if type(event) is jp.Passed} == {True, False}


def test_rules_reach_both_ends_of_every_range():
    seen = defaultdict(set)
    for options in default_run(rules(), 600):
        for name, value in attrs.asdict(options).items():
            seen[name].add(len(options.letters) if name == "word" else value)
    ends = {name: (min(values - {None}), max(values - {None})) for name, values in seen.items()}
    assert ends.pop("players") == (4, 8)
    assert ends.pop("word") == (1, 16)
    for name, found in ends.items():
        allowed = OPTIONS[name].range
        assert found == (getattr(allowed, "low", False), getattr(allowed, "high", True)), name
    assert None in seen["sign_changes_per_round"]


def test_illegal_actions_reach_every_reason_that_the_rules_have():
    spent = Game(players=6, tells_per_round=1, suspects_per_round=1)
    spent.do(jp.Fire(0, "cap"), jp.Suspect(1, 2))
    positions = [spent.state, spent.do(jp.Call(0, 2), jp.Suspect(3, 2)).state, sound("won")]
    positions.append(Game(sign_changes_per_round=0).state)
    reasons = {
        jp.refusal(state, *step)
        for state in positions
        for step in default_run(actions(state, legal=False), 400)
    }
    hosts = {"host_action", "wrong_seat", "bot_seat", "paused", "stale_call", "stale_action"}
    rooms = {"key_reused", "bad_message", "no_seat", "game_not_over"}
    assert reasons == set(jp.Reason) - hosts - rooms


def test_legal_actions_are_of_every_kind_and_on_each_side_of_an_edge():
    drawn = default_run(actions(sound("fired"))) + default_run(actions(sound("called")), 200)
    assert {type(action) for action, _ in drawn} == set(get_args(jp.Action))
    assert {6.999, 7, 7.001, 16.999, 17, 17.001} <= {clock for _, clock in drawn}


@share(0.5)
@given(states(), st.data())
def test_legal_actions_are_accepted_and_illegal_ones_are_not(state, data):
    check_invariants(jp.apply(state, *data.draw(actions(state))))
    assert jp.refusal(state, *data.draw(actions(state, legal=False)))


@pytest.mark.parametrize("phase", [*jp.Phase, " Beat "])
@share(0.3)
@given(data=st.data())
def test_a_phase_is_kept_to(phase, data):
    assert data.draw(states(phase=phase)).phase == phase.strip().lower()


@share(0.3)
@given(st.data())
def test_rules_and_phase_may_be_values_or_strategies(data):
    fixed, in_round = jp.Rules(players=6, max_moves=2), [jp.Phase.PLAYING, jp.Phase.BEAT]
    view = data.draw(observations(rules=fixed, phase=st.sampled_from(in_round)))
    assert (view.rules, view.phase in in_round) == (fixed, True)
    record = data.draw(records(rules(players=4, cards_lost=st.integers(3, 4)), jp.Phase.OVER))
    assert (record.final.rules.players, record.final.phase) == (4, jp.Phase.OVER)
    assert record.final.rules.cards_lost >= 3
    assert all(state.events for _, _, state in record.steps()), "a record has no idle ticks"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rules(player=4), "'player' is not an option"),
        (lambda: rules(players=5), "players must be 4, 6 or 8, not 5"),
        (lambda: states(rules=4), "rules must be a Rules"),
        (lambda: states(phase="dealing"), "phase must be one of .* not 'dealing'"),
        (lambda: states(jp.Rules(max_moves=1), jp.Phase.BEAT), "max_moves=1"),
        (lambda: actions(jp.observe(jp.new_game(), 0)), "state must be a GameState"),
        (lambda: actions(jp.new_game(), legal="yes"), "legal must be .* not 'yes'"),
    ],
)
def test_a_bad_argument_is_refused_at_once(make, words):
    with pytest.raises(jp.InvalidValue, match=words):
        make()


def shrunk(strategy, is_bad):
    """The value that a failing test ends with, and the result of pasting its report."""
    failures = []

    @seed(SEED)
    @settings(DEFAULT_RUN, max_examples=1000, phases=[Stage.generate, Stage.shrink])
    @given(strategy)
    def test(value):
        if is_bad(value):
            failures.append(value)
            raise AssertionError

    with pytest.raises(AssertionError) as caught:
        test()
    code = "\n".join(note for note in caught.value.__notes__ if " = jp." in note)
    pasted = {"jp": jp}
    exec(code, pasted)
    return failures[-1], pasted, code.count("jp.apply")


FAILURES = {
    "a catch": lambda view: view.discard,
    "three passes": lambda view: view.passes >= 3,
    "a jackpot": lambda view: view.last_round and view.last_round.outcome == "jackpot",
}


@pytest.mark.parametrize("name", FAILURES)
def test_a_failure_shrinks_to_a_short_game_that_can_be_pasted(name):
    view, pasted, steps = shrunk(observations(), FAILURES[name])
    assert pasted["view"] == view
    assert steps <= 10


def test_a_game_with_another_first_dealer_can_be_pasted():
    view, pasted, _ = shrunk(observations(), lambda view: view.deals == 1 and view.dealer)
    assert pasted["view"] == view


def test_an_event_and_an_action_can_be_pasted_too():
    event, pasted, _ = shrunk(events(), lambda event: type(event) is jp.SignChanged)
    assert pasted["event"] == event
    step, pasted, _ = shrunk(states().flatmap(actions), lambda step: type(step[0]) is jp.SetSign)
    assert (pasted["action"], pasted["clock"]) == step


def test_without_hypothesis_the_import_names_the_extra():
    code = "import sys; sys.modules['hypothesis'] = None; import jackpot.testing"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'jackpot.testing needs the "testing" extra' in ran.stderr.splitlines()[-1]
