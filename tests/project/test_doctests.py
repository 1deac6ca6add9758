"""The examples in the docstrings and in the README run."""

import doctest
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import jackpot

MODULES = [import_module(info.name) for info in pkgutil.walk_packages(jackpot.__path__, "jackpot.")]
EXAMPLES = [test for m in MODULES for test in doctest.DocTestFinder().find(m) if test.examples]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_a_docstrings_example(example):
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_readmes_example():
    readme = Path(__file__).parents[2] / "README.rst"
    failed, attempted = doctest.testfile(str(readme), module_relative=False, encoding="utf-8")
    assert failed == 0 < attempted
