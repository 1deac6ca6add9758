"""A flag for each option of `Rules` and of `Pace`, made from their declarations."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from functools import cache, partial, wraps
from itertools import pairwise
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import attrs
import typer

from jackpot.model.pace import Pace
from jackpot.model.rules import OPTIONS, Rules

_CLASSES: dict[str, type[Rules | Pace]] = {"rules": Rules, "pace": Pace}
_METAVARS = {int: "N", float: "SECONDS", str: "TEXT"}
_NONE = "none"


def with_table_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every option as a flag, in place of its ``rules`` and ``pace`` parameters."""

    @wraps(command)
    def with_flags(**values: Any) -> None:
        for name, cls in _CLASSES.items():
            values[name] = cls(**{each.name: values.pop(each.name) for each in _flagged(cls)})
        command(**values)

    own = inspect.signature(command).parameters.values()
    parameters = [each for each in own if each.name not in _CLASSES]
    parameters += [_flag(cls, field) for cls in _CLASSES.values() for field in _flagged(cls)]
    vars(with_flags)["__signature__"] = inspect.Signature(parameters)
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags


def table_flags(rules: Rules, pace: Pace) -> list[str]:
    """The words that ask for these rules and this pace. Defaults are left out."""
    return [word for options in (rules, pace) for word in _words(options)]


def _flagged(cls: type) -> list["attrs.Attribute[Any]"]:
    """A game in virtual time has no outage."""
    return [field for field in attrs.fields(cls) if field.name != "outage"]


def _words(options: Rules | Pace) -> Iterator[str]:
    for field in attrs.fields(type(options)):
        value = getattr(options, field.name)
        if value == field.default:
            continue
        yield _spelling(field.name, on=value is not False)
        if not isinstance(value, bool):
            yield from map(_typed, value if isinstance(value, tuple) else [value])


def _typed(value: object) -> str:
    return _NONE if value is None else str(value).removesuffix(".0")


def _spelling(name: str, *, on: bool = True) -> str:
    return ("--" if on else "--no-") + name.replace("_", "-")


def _flag(cls: type, field: "attrs.Attribute[Any]") -> inspect.Parameter:
    kind: Any = field.type
    words = _descriptions(cls).get(field.name, "")
    settings: dict[str, Any] = {}
    if kind is not bool and cls is Rules:
        words = f"{words.removesuffix('.')}: {OPTIONS[field.name].range}."
    if get_origin(kind) is tuple:
        settings["metavar"] = "LOW HIGH"
    elif NoneType in get_args(kind):
        plain = get_args(kind)[0]
        settings = {"metavar": _METAVARS[plain], "parser": partial(_value_or_none, plain)}
        settings["parser"].__name__ = plain.__name__
    elif kind is not bool:
        settings["metavar"] = _METAVARS[kind]
    spelling = _spelling(field.name)
    if field.default is True:
        spelling += f"/{_spelling(field.name, on=False)}"
    option = typer.Option(spelling, help=words, rich_help_panel=cls.__name__, **settings)
    return inspect.Parameter(
        field.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=field.default,
        annotation=Annotated[kind, option],
    )


def _value_or_none(kind: Callable[[str], object], text: str) -> object:
    try:
        return None if str(text).strip().lower() == _NONE else kind(text)
    except ValueError:
        number = "a whole number" if kind is int else "a number"
        raise typer.BadParameter(f"{text!r} is neither {number} nor {_NONE}.") from None


@cache
def _descriptions(cls: type) -> dict[str, str]:
    """The first paragraph of the docstring under each field, without its rule's id."""
    [definition] = ast.parse(inspect.getsource(cls)).body
    found = {}
    for pair in pairwise(ast.iter_child_nodes(definition)):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                paragraph = " ".join(text.partition("\n\n")[0].split())
                found[name] = re.sub(r" \([A-Z]\d+(, [A-Z]\d+)*\)|`", "", paragraph)
    return found
