"""A new option or field cannot be added with a decision about it left out."""

import ast
import inspect
import re
from pathlib import Path
from typing import get_args

import attrs
import pytest

import jackpot as jp
from jackpot.codec import fields
from jackpot.engine import state
from jackpot.model import options
from jackpot.model.rules import OPTIONS

PACKAGE = Path(jp.__file__).parent
RULEBOOK = (Path(__file__).parents[2] / "docs/rules.rst").read_text("utf-8")
SAVED = [
    *get_args(jp.Event | jp.Action),
    *(jp.Rules, jp.Beat, jp.Signed, jp.PublicView, jp.Observation),
    *(jp.GameState, state.Ledger, state.Signal, state.OpenCall),
]


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_cites_a_rule_and_the_engine_reads_it(name):
    cited = re.search(
        rf'^    {name}: [^"]*(?:"\w+"[^"]*)?""".*\((\w+)\)\."""', inspect.getsource(jp.Rules), re.M
    )
    assert cited, "its docstring must end with a rule's id"
    assert f"\n{cited[1]}\n" in RULEBOOK
    trees = [ast.parse(path.read_text("utf-8")) for path in (PACKAGE / "engine").glob("*.py")]
    read = {node.attr for tree in trees for node in ast.walk(tree) if type(node) is ast.Attribute}
    assert name.replace("word", "letters") in read
    default = OPTIONS[name].default
    assert repr(getattr(jp.Rules(), name)) == repr(default)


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
