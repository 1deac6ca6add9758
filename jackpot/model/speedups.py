"""Tricks for speed on the model's values. Each is tested against a plain version.

A frozen attrs class sets every field through ``object.__setattr__``, which costs several times a
plain assignment. So hot paths fill in a *draft*, an instance of a writable subclass with the same
slots, and then freeze it in one stroke by assigning its ``__class__``. What comes out is an
ordinary instance of the frozen class. The code for that is generated as straight lines, as attrs
does it, since a loop over the fields would undo the gain.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ParamSpec, TypeVar, cast

import attrs

from jackpot.model.cards import Card, Hand

P = ParamSpec("P")
T = TypeVar("T")


class Writable:
    """Listed before a frozen class, makes a draft class of it. Drafts start with no field set."""

    __slots__ = ()
    # Python sees that these are object's own, and uses its fastest paths again.
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


def draft_of(cls: type) -> Any:
    """The draft class of a frozen class."""
    return type(f"{cls.__name__}Draft", (Writable, cls), {"__slots__": ()})


def constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """A faster ``cls(...)``, with the same parameters and defaults."""
    frozen = cast(type, cls)
    if not (fields := _plain_fields(frozen)):
        return cls
    defaults = {f.alias: f.default for f in fields if f.default is not attrs.NOTHING}

    def parameters(*, kw_only: bool) -> list[str]:
        names = [field.alias for field in fields if field.kw_only == kw_only]
        return [f"{name}=defaults[{name!r}]" if name in defaults else name for name in names]

    by_place, by_name = parameters(kw_only=False), parameters(kw_only=True)
    signature = ", ".join([*by_place, "*", *by_name] if by_name else by_place)
    lines = building({field.name: field.alias for field in fields})
    return cast(Callable[P, T], generate(signature, lines, frozen, defaults=defaults))


def evolver(frozen: type[T]) -> Callable[..., T]:
    """A faster ``attrs.evolve`` for one class."""
    fields = _plain_fields(frozen)
    values = {f.name: f"old.{f.name} if {f.alias} is ... else {f.alias}" for f in fields}
    signature = "old, " + ", ".join(f"{field.alias}=..." for field in fields)
    return cast(Callable[..., T], generate(signature, building(values), frozen))


def _plain_fields(frozen: type) -> Any:
    """A class's fields, if its own constructor does nothing but set them."""
    fields = attrs.fields(frozen)
    if hasattr(frozen, "__attrs_post_init__") or any(
        f.converter or f.validator or not f.init or hasattr(f.default, "factory") for f in fields
    ):
        raise TypeError(f"{frozen.__name__} does more than set its fields, so it has no shortcut")
    return fields


def building(values: Mapping[str, str]) -> list[str]:
    """The lines, for `generate`, that return a frozen value. Each field gets an expression."""
    assignments = [f"new.{name} = {value}" for name, value in values.items()]
    return ["new = draft()", *assignments, "new.__class__ = frozen", "return new"]


def generate(signature: str, lines: Iterable[str], frozen: type, **names: object) -> Any:
    """A function from its source, which may use ``frozen``, its ``draft`` class and these names."""
    scope = {"draft": draft_of(frozen), "frozen": frozen, **names}
    source = "\n ".join([f"def generated({signature}):", *lines])
    exec(compile(source, f"<{frozen.__name__}>", "exec"), scope)
    return scope["generated"]


def hand_over(hands: list[Hand], giver: int, card: Card, taker: int) -> bool:
    """Move a card from a hand of five to a hand of four, keeping both sorted, if it is there.

    It is spelled out because every pass runs it, and ``remove`` and ``sorted`` take thrice as long.
    """
    a, b, c, d, e = hands[giver]
    if card is a or card is b:
        hands[giver] = (b if card is a else a), c, d, e
    elif card is c:
        hands[giver] = a, b, d, e
    elif card is d or card is e:
        hands[giver] = a, b, c, (e if card is d else d)
    else:
        return False
    a, b, c, d = hands[taker]
    place = card._place
    if place < b._place:
        hands[taker] = (card, a, b, c, d) if place < a._place else (a, card, b, c, d)
    elif place < c._place:
        hands[taker] = a, b, card, c, d
    else:
        hands[taker] = (a, b, c, card, d) if place < d._place else (a, b, c, d, card)
    return True
