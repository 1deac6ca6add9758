"""The public names, signatures and flags are pinned, and each name is documented.

Run this file as a script to rewrite public_api.txt after adding something.
"""

import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import UnionType

import pytest
import typer

from jackpot.cli.app import app

PINNED = Path(__file__).with_name("public_api.txt")
REFERENCE = Path(__file__).parents[2] / "docs/reference"
PAGES = {"jackpot": ["core"], "jackpot.arena": ["arena", "contest"]} | {
    f"jackpot.{name}": [name] for name in ("bots", "codec", "review", "rl", "testing")
}
NAMES = [(module, name) for module in PAGES for name in import_module(module).__all__]


def ours(value):
    return getattr(value, "__module__", "").startswith("jackpot")


def signature(function):
    """Names, kinds and defaults. Annotations print differently from one Python to the next."""
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    text = str(found.replace(parameters=bare, return_annotation=found.empty))
    return re.sub(r"=(Rules|Pace)\((?:[^()]|\([^()]*\))*\)", r"=\1()", text)


def members(cls):
    """What a class of ours adds to those of other libraries."""
    own = [base for base in cls.__mro__ if ours(base)]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    return sorted(name for name in names if not name.startswith("_"))


def describe(path, value):
    if isinstance(value, UnionType):
        yield f"{path} = {' | '.join(member.__name__ for member in value.__args__)}"
    elif isinstance(value, type) and ours(value):
        built_by_users = f"autoclass:: {value.__name__}\n" in page(path.rpartition(".")[0])
        yield path + (signature(value) if built_by_users else "")
        for name in members(value):
            member = getattr(value, name, None)
            if isinstance(member, Enum):
                yield f"{path}.{name} = {member.value!r}"
            else:
                yield from describe(f"{path}.{name}", member)
    elif inspect.isfunction(value) or inspect.ismethod(value):
        yield path + signature(value)
    else:
        yield path


def page(module):
    return "".join((REFERENCE / f"{name}.rst").read_text("utf-8") for name in PAGES[module])


def public_api():
    for module, name in NAMES:
        yield from describe(f"{module}.{name}", getattr(import_module(module), name))
    for name, command in typer.main.get_command(app).commands.items():
        yield " ".join([f"$ jackpot {name}", *(param.opts[0] for param in command.params)])


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == PINNED.read_text("utf-8").splitlines()


@pytest.mark.parametrize(("module", "name"), NAMES)
def test_a_public_name_has_a_docstring_and_a_place_in_the_reference(module, name):
    assert re.search(rf"^\.\. \w+:: ({module}\.)?{name}\b", page(module), re.M)
    value = getattr(import_module(module), name)
    if callable(value) and ours(value):
        assert value.__doc__
        for member in members(value) if isinstance(value, type) else ():
            if inspect.isroutine(method := getattr(value, member, None)):
                assert inspect.getdoc(method), member


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in public_api()), "utf-8")
