"""Whatever comes in, only our own errors come out, and whatever is accepted can be used."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from support.format_samples import FOLDER
from support.wire import DELETE, changed, one_of_each, paths, sample_states

import jackpot as jp
from jackpot import codec

thorough = settings(max_examples=settings().max_examples * 3)

KINDS = [jp.Rules, jp.Action, jp.Event, jp.PublicView, jp.Observation, jp.GameState, list[jp.Event]]
DOCUMENTS = [(type(value), codec.to_data(value)) for value in one_of_each() + sample_states()]
RECORDS = [(FOLDER / f"{name}.jsonl").read_bytes() for name in ("arranged", "mid-beat")]

# Values that are right somewhere get past the first checks, to the ones behind them.
plausible = st.integers(0, 8) | st.sampled_from([*jp.Tell, *jp.Phase, *jp.Team, "QH", "pass", None])
any_text = st.text(st.characters(exclude_categories=()), max_size=8)
any_data = st.recursive(
    plausible | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=5,
)
not_json = st.sampled_from([b"QH", 1j, {1: 2}, {"QH"}, object(), DELETE]) | st.just(5000).map(
    lambda digits: 10**digits
)
tokens = st.sampled_from([*'{}[]":,\\\n\r\0 1-.e', '"type"', "NaN", "\ufeff", "\ud800", "null"])


def damage(draw, data, junk):
    for _ in range(draw(st.integers(1, 2))):
        places = list(paths(data))
        data = changed(data, places[draw(st.integers(0, len(places) - 1))], draw(junk))
    return data


def use(value):
    """Do what a host or a client would do next."""
    assert codec.loads(codec.dumps(value), type(value)) == value
    if isinstance(value, jp.Observation):
        jp.legal_actions(value)
    if isinstance(value, jp.GameState):
        for seat in range(value.rules.players):
            for action in (*jp.legal_actions(jp.observe(value, seat))[::3], jp.Tick()):
                jp.news(jp.apply(value, action, value.clock), seat)


@thorough
@given(st.sampled_from(DOCUMENTS), st.data())
def test_damaged_data(document, data):
    kind, clean = document
    try:
        value = codec.from_data(damage(data.draw, clean, plausible | any_data | not_json), kind)
    except jp.DecodeError as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        use(value)


@thorough
@given(st.binary(max_size=30) | st.lists(tokens).map("".join) | any_data.map(json.dumps))
def test_any_text(text):
    for kind in KINDS:
        with suppress(jp.DecodeError):
            codec.loads(text, kind)
    with suppress(jp.DecodeError, jp.IllegalAction):
        codec.read_action(text, 0)
    with suppress(jp.DecodeError):
        jp.Record.loads(text)


@thorough
@given(st.sampled_from(RECORDS), st.booleans(), st.data())
def test_damaged_records(clean, drop, data):
    lines = damage(data.draw, list(map(json.loads, clean.splitlines())), plausible | any_data)
    start = data.draw(st.integers(0, len(clean)))
    spliced = clean[:start] + data.draw(st.binary(max_size=3)) + clean[start + 2 :]
    edited = "\n".join(map(json.dumps, lines if isinstance(lines, list) else [lines]))
    for text in (edited, spliced, clean[:start]):
        try:
            record = jp.Record.loads(text, drop_torn_line=drop)
        except jp.DecodeError as error:
            assert str(error).startswith("line ")  # noqa: PT017
        else:
            assert jp.Record(record.start, record.actions).final == record.final
