"""The schema and the decoder agree on what is malformed."""

import json
import re
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from support.format_samples import FOLDER
from support.wire import DELETE, changed, fits, one_of_each, paths

import jackpot as jp
from jackpot import codec

VALUES = one_of_each()
JUNK = [DELETE, None, True, -1, 0.5, 2.0, 8, 2**53, "X1", [], {}]

# What only the decoder can know, because it depends on another field.
NOT_A_MATTER_OF_FORM = re.compile("an impossible (state|view)|one a seat|a seat from 0 to 3")


def test_it_is_a_valid_schema_that_names_every_type():
    schema = json.loads(json.dumps(codec.schema()))
    Draft202012Validator.check_schema(schema)
    classes = [
        *get_args(jp.Action | jp.Event),
        jp.Rules,
        jp.GameState,
        jp.Observation,
        jp.PublicView,
        jp.RevealedView,
    ]
    assert {type(value) for value in VALUES} == set(classes)
    names = {"Action", "PlayerAction", "Event", "Card", "Suit", "Tell", "Team", "Phase", "Beat"}
    assert names | {cls.__name__ for cls in classes} <= schema["$defs"].keys()
    assert schema["$defs"]["Reason"]["enum"] == list(jp.Reason)
    assert fits("paused")
    assert not fits({"type": "deal"}, "PlayerAction")


def test_the_whole_schema_takes_each_kind_and_nothing_else():
    lines = (FOLDER / "arranged.jsonl").read_text().splitlines()
    assert all(map(fits, [*codec.to_data(VALUES), *map(json.loads, lines)]))
    assert not any(map(fits, [None, 1, "QH", [], {}, {"type": "pass"}, {"players": 5}]))


def damaged(data):
    for path in paths(data, each_item=False):
        if path[:1] == ("rules",) and len(path) > 1 and path[1] != "players":
            continue  # The options are tried once, in the rules by themselves.
        for junk in JUNK:
            yield changed(data, path, junk)
    yield data | {"extra": 1}


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_the_schema_rejects_just_what_the_decoder_rejects_as_malformed(value):
    kind, data = type(value), codec.to_data(value)
    verdicts = set()
    for candidate in damaged(data):
        try:
            codec.from_data(candidate, kind)
            well_formed = True
        except jp.DecodeError as error:
            well_formed = bool(NOT_A_MATTER_OF_FORM.search(str(error)))
        if kind is jp.Rules and isinstance(candidate, dict):
            candidate = data | candidate  # The decoder fills in options, and the schema wants all.
        assert fits(candidate, kind.__name__) == well_formed, candidate
        verdicts.add(well_formed)
    assert False in verdicts
