"""Pickles, rules and views that earlier commits wrote. Never rewrite these files."""

import pickle
from pathlib import Path
from typing import get_args

import attrs
import pytest
from support.format_samples import FOLDER

import jackpot as jp
from jackpot import codec
from jackpot.model.pickling import may_gain_fields

RELEASED = Path(__file__).with_name("released")
PICKLED = pickle.loads((RELEASED / "values.pickle").read_bytes())


def state_in(name):
    return codec.loads((FOLDER / name).read_bytes(), jp.GameState)


def test_pickled_states_load_whole():
    for name, state in PICKLED["states"].items():
        assert (state, hash(state)) == (state_in(name), hash(state_in(name)))
    kinds = {type(event) for state in PICKLED["states"].values() for event in state.events}
    assert len(kinds) == 11
    assert kinds <= set(get_args(jp.Event))


@pytest.mark.parametrize("name", ["arranged", "seeded", "unplayed"])
def test_pickled_records_load_whole(name):
    record = PICKLED["records"][name]
    text = (FOLDER / f"{name.replace('unplayed', 'arranged')}.jsonl").read_bytes()
    assert record.dumps() == jp.Record.loads(text).dumps()
    assert record.final == jp.Record.loads(text).final
    assert (record.tags, set(record.sources)) == ({}, {None})


@pytest.mark.parametrize(("folder", "name"), [("format2", "hosted"), ("format3", "conceded")])
def test_a_later_formats_pickled_record_loads_whole(folder, name):
    pickled = pickle.loads((RELEASED / f"{folder}.pickle").read_bytes())
    record = jp.Record.loads((FOLDER.with_name(folder) / f"{name}.jsonl").read_bytes())
    assert (pickled.dumps(), pickled.final) == (record.dumps(), record.final)
    assert (pickled.tags, pickled.pace) == (record.tags, record.pace)


def test_rules_and_views_load_from_json_and_from_pickles():
    state, rules = state_in("arranged.10.json"), state_in("host-picked-tells.10.json").rules
    for name, value, pickled in (
        ("rules", rules, PICKLED["rules"]),
        ("observation", jp.observe(state, 2), PICKLED["views"][0]),
        ("public-view", jp.spectate(state), PICKLED["views"][1]),
    ):
        assert codec.loads((RELEASED / f"{name}.json").read_bytes(), type(value)) == value
        assert pickled == value


def test_a_field_that_a_pickle_lacks_gets_its_default():
    @may_gain_fields
    @attrs.frozen
    class Grown:
        old: int
        new: int = 2

    value = object.__new__(Grown)
    value.__setstate__({"old": 1})
    assert value == Grown(1, 2)
