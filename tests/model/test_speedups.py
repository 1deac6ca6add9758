"""The model's tricks for speed, each against what it stands for."""

import inspect
from itertools import combinations, product

import attrs
import pytest

import jackpot as jp
from jackpot.model import speedups


@attrs.frozen
class Sample:
    first: int
    _second: tuple = ()
    third: int = attrs.field(kw_only=True)
    fourth: int | None = attrs.field(default=4, kw_only=True)


def test_a_constructor_has_the_parameters_and_defaults_of_its_class():
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    build = speedups.constructor(Sample)
    assert parameters(build) == parameters(Sample)
    assert build(1, third=3) == Sample(1, third=3)
    assert build(1, second=(2,), third=3, fourth=None) == Sample(1, (2,), third=3, fourth=None)


def test_an_evolver_agrees_with_attrs():
    value, changes = Sample(1, third=3), {"second": (2,), "fourth": None}
    assert speedups.evolver(Sample)(value, **changes) == attrs.evolve(value, **changes)


@pytest.mark.parametrize(
    "field",
    [{"converter": int}, {"validator": print}, {"factory": tuple}, {"init": False}],
    ids=str,
)
@pytest.mark.parametrize("shortcut", [speedups.constructor, speedups.evolver])
def test_there_is_no_shortcut_that_would_skip_part_of_a_constructor(field, shortcut):
    with pytest.raises(TypeError, match="Odd does more than set its fields"):
        shortcut(attrs.make_class("Odd", {"x": attrs.field(**field)}, frozen=True, slots=True))


def test_a_hand_over_is_a_remove_and_a_sort():
    cards = jp.DECK[::6]
    for five, card in product(combinations(cards, 5), cards):
        four = tuple(other for other in cards if other not in five)
        hands, expected = [four, five], [four, five]
        if card in five:
            expected = [tuple(sorted([*four, card])), tuple(c for c in five if c is not card)]
        assert (speedups.hand_over(hands, 1, card, 0), hands) == (card in five, expected)
