"""Rules, bots and pace as plain data, the form in which trainers keep their settings."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, TypeVar

import attrs
import numpy as np
from gymnasium.envs.registration import EnvSpec

from jackpot.bot import BotFactory
from jackpot.bots.names import factory_named, keywords, suggestion
from jackpot.errors import InvalidValue
from jackpot.hosting.opening import bots_by_seat
from jackpot.model.pace import Pace, as_pace
from jackpot.model.rules import Rules, as_rules
from jackpot.model.values import show

T = TypeVar("T", Rules, Pace)

RulesLike: TypeAlias = Rules | Mapping[str, Any]
PaceLike: TypeAlias = Pace | Mapping[str, Any]
BotLike: TypeAlias = BotFactory | str
BotsLike: TypeAlias = BotLike | Mapping[Any, BotLike | None] | Sequence[BotLike | None]


def read_rules(rules: RulesLike) -> Rules:
    return _read(Rules, rules) if isinstance(rules, Mapping) else as_rules(rules)


def read_pace(pace: PaceLike) -> Pace:
    """A pace for a learner. A dict gets an idle pass, well after the slowest reaction."""
    if not isinstance(pace, Mapping):
        return as_pace(pace)
    read = _read(Pace, pace)
    idle_pass = min(max(3, 2.5 * read.reaction[1]), 86_400)
    return read if "idle_pass" in pace else attrs.evolve(read, idle_pass=idle_pass)


def _read(kind: type[T], options: Mapping[str, Any]) -> T:
    known = attrs.fields_dict(kind)
    for name in options:
        if name not in known:
            hint = suggestion(str(name), known) or f" It has {', '.join(known)}."
            raise InvalidValue(f"{kind.__name__.lower()} has no option {show(name)}.{hint}")
    return kind(**options)


def read_bots(bots: BotsLike, players: int) -> dict[int, BotFactory]:
    """Factories by seat. One bot alone fills every seat."""
    if isinstance(bots, str) or callable(bots):
        return dict.fromkeys(range(players), _read_bot(bots))
    if isinstance(bots, Mapping):
        by_seat = {_read_seat(seat): _read_bot(bot) for seat, bot in bots.items()}
        if len(by_seat) < len(bots):
            raise InvalidValue(f"bots must name each seat once, not {show(list(bots))}")
        return bots_by_seat(by_seat, players)
    return bots_by_seat([*map(_read_bot, bots)] if isinstance(bots, Sequence) else bots, players)


def _read_seat(seat: Any) -> Any:
    """JSON writes a dict's keys as text."""
    with suppress(ValueError):
        return int(seat) if isinstance(seat, str) else seat
    return seat


def _read_bot(bot: Any) -> Any:
    return factory_named(bot) if isinstance(bot, str) else bot


class Spec(EnvSpec):
    """A spec that keeps the objects that it was given, and writes them as plain data."""

    def to_json(self) -> str:
        kwargs = {name: _plain(value) for name, value in self.kwargs.items()}
        return EnvSpec.to_json(replace(self, kwargs=kwargs))


def writable(spec: EnvSpec | None) -> EnvSpec | None:
    """The spec, as a `Spec` if it holds more than plain data."""
    if spec is None or _is_plain(spec.kwargs):
        return spec
    copy = Spec(id=spec.id)
    vars(copy).update(vars(spec))
    return copy


def _is_plain(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str | int | float | None)


def _plain(value: Any) -> Any:
    if isinstance(value, Rules | Pace):
        return attrs.asdict(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [*map(_plain, value)]
    if not callable(value):
        return value.item() if isinstance(value, np.generic) else value
    with suppress(AttributeError, InvalidValue):
        if name := _name_of(value):
            return name
    raise InvalidValue(
        f"JSON cannot hold the bot {show(value)}, which has no name to be imported by. "
        'Put it at the top level of a module, and give it as "mybot:MyBot"'
    )


def _name_of(bot: Any) -> str | None:
    """The name that reads back as this very bot, if there is one."""
    if isinstance(bot, partial):
        parameters = f"({', '.join(f'{key}={value!r}' for key, value in bot.keywords.items())})"
        if bot.args or keywords(parameters) != bot.keywords:
            return None
        return (name := _name_of(bot.func)) and name + parameters
    if bot.__module__.startswith("jackpot.bots."):
        return str(bot.__name__) if factory_named(bot.__name__) == bot else None
    name = f"{bot.__module__}:{bot.__qualname__}"
    return name if factory_named(name) is bot else None
