"""Whatever a game can produce makes the round trip, and fits the schema."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from support.wire import fits

import jackpot as jp
from jackpot import codec, testing


def as_javascript_relays(text):
    """JSON.stringify(JSON.parse(text)): every number is a double, and whole ones lose their .0."""

    def number(digits):
        return int(double) if (double := float(digits)).is_integer() else double

    return json.dumps(json.loads(text, parse_int=number, parse_float=number), ensure_ascii=False)


def trip(value, kind, name):
    text = codec.dumps(value)
    assert json.loads(text) == codec.to_data(value)
    assert fits(json.loads(text), name)
    restored = codec.loads(as_javascript_relays(text), kind)
    assert (restored, hash(restored), repr(restored)) == (value, hash(value), repr(value))
    assert codec.dumps(restored) == text


@given(testing.rules())
def test_rules(rules):
    trip(rules, jp.Rules, "Rules")


@given(testing.states(), st.data())
def test_states_views_and_actions(state, data):
    trip(state, jp.GameState, "GameState")
    trip(jp.spectate(state), jp.PublicView, "PublicView")
    seat = data.draw(st.integers(0, state.rules.players - 1))
    trip(jp.observe(state, seat), jp.Observation, "Observation")
    action, clock = data.draw(testing.actions(state))
    trip(action, jp.Action, "Action")
    restored = codec.loads(codec.dumps(state), jp.GameState)
    assert jp.apply(restored, action, clock) == jp.apply(state, action, clock)


@settings(max_examples=settings().max_examples // 2)
@given(testing.observations(), st.randoms(use_true_random=True))
def test_imagined_states(view, rng):
    state = jp.imagine(view, rng)
    assert codec.loads(codec.dumps(state), jp.GameState) == state


@given(testing.events())
def test_events(event):
    trip(event, jp.Event, "Event")


@settings(max_examples=settings().max_examples // 2)
@given(testing.records())
def test_records(record):
    header, *steps = record.lines()
    assert fits(json.loads(header), "RecordHeader")
    assert all(fits(json.loads(line), "RecordStep") for line in steps[-5:])
    restored = jp.Record.loads("\n".join(map(as_javascript_relays, [header, *steps])))
    assert (restored, restored.final) == (record, record.final)
