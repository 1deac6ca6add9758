"""From a bot's name, as people type it, to its factory.

A name is a shipped bot (``expert``, ``level3``), or a module and something in it (``mybot:Bot``).
Either may end in parameters (``mybot:Bot(bait=2)``).
"""

import ast
import inspect
import re
import reprlib
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from random import Random
from types import ModuleType
from typing import NamedTuple

import jackpot.bots
from jackpot import Bot, BotFactory, InvalidValue
from jackpot.bots.levels import LEVELS

LONGEST = 4000
"""The most characters that a name may have."""


class Name(NamedTuple):
    """The parts of one bot's name."""

    source: str
    """Where the bot is, such as a module. Empty for a shipped bot."""
    attribute: str
    parameters: str
    """As in ``(bait=2)``, or empty."""

    def __str__(self) -> str:
        return f"{self.source}{':' * bool(self.source)}{self.attribute}{self.parameters}"


def _imported(source: str) -> ModuleType:
    advice = 'Name a module that Python can import, not a file, as in "mybot:MyBot"'
    if not all(part.isidentifier() for part in source.split(".")):
        raise InvalidValue(f"cannot import {source!r}. {advice}")
    try:
        return import_module(source)
    except ImportError as error:
        raise InvalidValue(f"cannot import {source!r}: {error}. {advice}") from error


def factory_named(name: str | Name, load: Callable[[str], ModuleType] = _imported) -> BotFactory:
    """The factory that a name stands for.

    :param load: Gives the module for what stands before the colon. The default imports it.
    :raises ~jackpot.InvalidValue: If there is no such bot, or it has no such parameter.

    >>> factory_named(" Level 3"), factory_named("random").__name__
    (level(3), 'RandomBot')
    """
    source, attribute, parameters = _parts(name) if isinstance(name, str) else name
    if source:
        found = _look_up(attribute, load(source), source)
    else:
        attribute = shipped_name(attribute)
        found = LEVELS.get(attribute) or getattr(jackpot.bots, attribute)
    if not callable(found):
        raise InvalidValue(
            f"{source}:{attribute} must be a bot's class, or a function that takes a "
            f"random.Random, not a {type(found).__name__} object"
        )
    if not keywords(parameters):
        return found
    _check_parameters(found, attribute, parameters)
    return partial(_make, found, parameters)


def shipped_name(typed: str) -> str:
    """A shipped bot's own name, from one in any letter case or spacing."""
    classes = _bots_in(jackpot.bots)
    shipped = {name.lower(): name for name in (*classes, *LEVELS)}
    key = re.sub("[-_ ]", "", typed.lower())
    if name := shipped.get(key) or shipped.get(f"{key}bot"):
        return name
    levels = f"level1 to level{len(LEVELS)}"
    if re.fullmatch(r"level[\d.]*", key):
        raise InvalidValue(f"there is no bot {typed!r}. The levels are {levels}.")
    raise InvalidValue(
        f"there is no bot {typed!r}.{suggestion(typed, shipped.values())} "
        f"The shipped bots are {', '.join(classes)}, and {levels}. Name your own as mybot:MyBot."
    )


def keywords(parameters: str) -> dict[str, object]:
    """The values of ``(bait=2, style="bold")``."""
    try:
        call = ast.parse(f"bot{parameters or '()'}", mode="eval").body
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and not call.args:
            values = {each.arg: ast.literal_eval(each.value) for each in call.keywords if each.arg}
            if len(values) == len(call.keywords):
                return values
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise InvalidValue(
        f"cannot read the parameters {reprlib.repr(parameters)}. Name each once and give it a "
        "plain value, as in \"mybot:MyBot(bait=2, style='bold')\""
    )


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest name, with a space before it, or nothing."""
    by_key = {name.lower(): name for name in names}
    close = get_close_matches(typed.lower(), by_key, n=1)
    return f" Did you mean {by_key[close[0]]}?" if close else ""


def _parts(name: str) -> Name:
    if len(name) > LONGEST:
        raise InvalidValue(f"a bot's name may have {LONGEST:,} characters, not {len(name):,}")
    head, bracket, rest = name.strip().partition("(")
    source, _, attribute = head.rpartition(":")
    if re.search("[+,]", head):
        raise InvalidValue(f"{name!r} names several bots: give them as a list by seat")
    return Name(source.strip(), attribute.strip(), bracket + rest)


def _bots_in(module: ModuleType) -> list[str]:
    """The names of a module's bot classes."""
    return [
        name
        for name, value in vars(module).items()
        if isinstance(value, type) and hasattr(value, "act") and value is not Bot
    ]


def _look_up(attribute: str, module: ModuleType, source: str) -> object:
    found: object = module
    for part in attribute.split("."):
        if not hasattr(found, part):
            known = _bots_in(module)
            hint = suggestion(part, known) or (f" It has {', '.join(known)}." * bool(known))
            raise InvalidValue(f"{source} has no {attribute!r}.{hint}")
        found = getattr(found, part)
    return found


def _check_parameters(factory: Callable[..., object], attribute: str, parameters: str) -> None:
    try:
        _, *taken = inspect.signature(factory).parameters.values()
    except ValueError:  # It takes no generator, or has no signature. Calling it will tell.
        return
    if any(each.kind is each.VAR_KEYWORD for each in taken):
        return
    known = [each.name for each in taken]
    for name in keywords(parameters):
        if name not in known:
            hint = suggestion(name, known) or f" It has {', '.join(known) or 'none'}."
            raise InvalidValue(f"{attribute} has no parameter {name!r}.{hint}")


def _make(factory: Callable[..., Bot], parameters: str, rng: Random) -> Bot:
    # Read afresh, so that a bot which changes a list among them changes only its own.
    return factory(rng, **keywords(parameters))
