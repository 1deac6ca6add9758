"""A new option or field cannot be added with a decision about it left out."""

from typing import get_args

import attrs
import pytest
from support.positions import HANDS, MORE_HANDS

import jackpot as jp
from jackpot.codec import fields
from jackpot.engine import state
from jackpot.model import options

SAVED = [
    *get_args(jp.Event | jp.Action),
    *(jp.Rules, jp.Beat, jp.Signed, jp.PublicView, jp.Observation),
    *(jp.GameState, state.Ledger, state.Signal, state.OpenCall),
]


OTHER_VALUES = {"players": 6, "table_tells": 3, "word": "A", "in_the_room": True}
ACTIONS = [
    *(jp.Pass(seat, "3C") for seat in range(4)),
    *(jp.Fire(0, "sip"), jp.Fire(0, "yawn"), jp.SetSign(1, "sip yawn"), jp.Suspect(1, 0)),
    *(jp.Call(1, 3), *[jp.Tick()] * 4),
]


def course_of(**options):
    """What the actions lead to under some options, as far as they are legal."""
    rules, seen = jp.Rules(**{"players": 4} | options), []
    state = jp.arrange(rules, (HANDS + MORE_HANDS)[: rules.players], signs=["yawn", "sip"])
    for clock, action in enumerate(ACTIONS):
        if jp.refusal(state, action, clock):
            break
        state = jp.apply(state, action, clock)
        views = jp.reveal(state), jp.observe(state, 0)
        seen += [attrs.evolve(view, rules=None) for view in views]
    return seen


@pytest.mark.parametrize("option", attrs.fields(jp.Rules), ids=lambda option: option.name)
def test_every_option_changes_what_the_same_actions_lead_to(option):
    assert repr(getattr(jp.Rules(), option.name)) == repr(option.default)
    other = OTHER_VALUES.get(option.name, 2 if option.default == 1 else 1)
    assert course_of(**{option.name: other}) != course_of()


@pytest.mark.parametrize("left_out", ["default", "converter", "metadata"])
def test_an_option_needs_its_whole_declaration(left_out):
    parts = {
        "default": 1,
        "converter": options.whole,
        "metadata": options.within(options.Count(0, 1)),
    }
    del parts[left_out]
    with pytest.raises(TypeError, match="the option x needs a default, a converter and a range"):
        options.options_of(attrs.make_class("Trial", {"x": attrs.field(**parts)}))


def test_a_field_needs_a_type_that_json_has():
    with pytest.raises(TypeError, match=r"the codec has no form for .*bytes"):
        fields.marked(tuple[bytes, ...] | None)


@pytest.mark.parametrize("cls", SAVED)
def test_what_is_pickled_loads_without_its_newer_fields(cls):
    newer = {f.name: f.default for f in attrs.fields(cls) if f.default is not attrs.NOTHING}
    value = object.__new__(cls)
    value.__setstate__({})
    assert {name: getattr(value, name) for name in newer} == newer
