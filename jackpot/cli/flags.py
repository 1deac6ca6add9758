"""A flag for each option of `Rules` and of `Pace`."""

import inspect
from collections.abc import Callable, Iterator
from functools import partial, wraps
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import attrs
import typer

from jackpot.arena.terms import CONTEST_PACE, CONTEST_RULES, option_names
from jackpot.model.pace import Pace
from jackpot.model.rules import OPTIONS, Rules

_HELP = {
    "players": "How many play",
    "table_tells": "How many of the sixteen tells the table uses",
    "tells_per_round": "Tells for each player in a round",
    "max_sign_length": "The most tells in a sign",
    "call_window": "How long a sign stays good",
    "beat_length": "The time from a call to its settlement",
    "suspects_per_round": "Suspects for each player in a round",
    "suspects_per_beat": "Suspects that the other team shares in a beat",
    "cards_lost": "Cards that a caught player loses",
    "word": "The word to complete",
    "passes_per_player": "Passes for each player before a dead deal",
    "max_moves": "The move that draws the game",
    "in_the_room": "Let the four alone decide a call",
    "sign_changes_per_round": "Sign changes for each team in a round",
    "reaction": "The shortest and the longest time that a bot takes to wake",
    "between_rounds": "The time from the end of a round to the next deal",
    "idle_pass": "How long a holder may keep five cards before the table passes one",
}
_METAVARS = {int: "N", float: "SECONDS", str: "TEXT"}
_NONE = "none"


def with_table_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every option as a flag, in place of its ``rules`` and ``pace`` parameters.

    If it has a switch ``contest`` and that is on, the flags change a contest's options.
    """

    @wraps(command)
    def with_flags(context: typer.Context, **values: Any) -> None:
        for name, usual in _defaults(contest=values.get("contest", False)).items():
            flags = {each: values.pop(each) for each in option_names(type(usual))}
            typed = {each: value for each, value in flags.items() if _was_typed(context, each)}
            values[name] = attrs.evolve(usual, **typed)
        command(**values)

    own = inspect.signature(command).parameters.values()
    first = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter("context", first, annotation=typer.Context)]
    parameters += [each for each in own if each.name not in ("rules", "pace")]
    parameters += [_flag(cls, name) for cls in (Rules, Pace) for name in option_names(cls)]
    vars(with_flags)["__signature__"] = inspect.Signature(parameters)
    with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
    return with_flags


def table_flags(rules: Rules, pace: Pace, *, contest: bool = False) -> list[str]:
    """The words that ask for these rules and this pace. Defaults are left out."""
    usual = _defaults(contest=contest)
    return ["--contest"] * contest + [*_words(rules, usual["rules"]), *_words(pace, usual["pace"])]


def _defaults(*, contest: bool) -> dict[str, Any]:
    rules, pace = (CONTEST_RULES, CONTEST_PACE) if contest else (Rules(), Pace())
    return {"rules": rules, "pace": pace}


def _was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def _words(options: Rules | Pace, usual: Rules | Pace) -> Iterator[str]:
    for name in option_names(type(options)):
        if (value := getattr(options, name)) != getattr(usual, name):
            yield _spelling(name)
            if value is not True:
                yield from map(_typed, value if isinstance(value, tuple) else [value])


def _typed(value: object) -> str:
    return _NONE if value is None else str(value).removesuffix(".0")


def _spelling(name: str) -> str:
    return "--" + name.replace("_", "-")


def _flag(cls: type[Rules | Pace], name: str) -> inspect.Parameter:
    field = attrs.fields_dict(cls)[name]
    kind: Any = field.type
    allowed = f": {OPTIONS[name].range}" if cls is Rules and kind is not bool else ""
    settings: dict[str, Any] = {"help": f"{_HELP[name]}{allowed}.", "rich_help_panel": cls.__name__}
    if get_origin(kind) is tuple:
        settings["metavar"] = "LOW HIGH"
    elif NoneType in get_args(kind):
        plain = get_args(kind)[0]
        settings |= {"metavar": _METAVARS[plain], "parser": partial(_value_or_none, plain)}
        settings["parser"].__name__ = plain.__name__
    elif kind is not bool:
        settings["metavar"] = _METAVARS[kind]
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=field.default,
        annotation=Annotated[kind, typer.Option(_spelling(name), **settings)],
    )


def _value_or_none(kind: Callable[[str], object], text: str) -> object:
    try:
        return None if str(text).strip().lower() == _NONE else kind(text)
    except ValueError:
        number = "a whole number" if kind is int else "a number"
        raise typer.BadParameter(f"{text!r} is neither {number} nor {_NONE}.") from None
