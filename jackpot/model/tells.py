"""Tells, and the signs that are made of them."""

from __future__ import annotations

from collections.abc import Iterable, Set
from enum import StrEnum, auto
from typing import TypeAlias

from jackpot.errors import InvalidValue, invalid
from jackpot.messages import N_, Message
from jackpot.model.values import as_items, show


class Tell(StrEnum):
    """The sixteen gestures (T2). Each is its lower-case name, as a string.

    >>> Tell(" Yawn ") == "yawn"
    True
    """

    SIP = auto()
    YAWN = auto()
    SHRUG = auto()
    TAP = auto()
    PHONE = auto()
    CAP = auto()
    WINK = auto()
    COUGH = auto()
    NOD = auto()
    STRETCH = auto()
    SNIFF = auto()
    SMILE = auto()
    FROWN = auto()
    SCRATCH = auto()
    WHISTLE = auto()
    LEAN = auto()

    @classmethod
    def _missing_(cls, value: object) -> Tell:
        if isinstance(value, str) and (tell := cls.__members__.get(value.strip().upper())):
            return tell
        # The list is what may be typed, so it is not translated.
        english = N_("{value} is not a tell: the tells are {tells}")
        raise invalid("not_a_tell", Message(english, value=show(value), tells=", ".join(cls)))


Sign: TypeAlias = tuple[Tell, ...]
TellsLike: TypeAlias = Iterable[Tell | str] | str


def tell_names(tells: Iterable[Tell]) -> list[Message]:
    """Tells for a sentence. Each one's name is its key in a catalogue."""
    return [Message(str(tell)) for tell in tells]


def as_tell(tell: Tell | str) -> Tell:
    """A tell from its name."""
    if type(tell) is Tell:
        return tell
    # Enum would fail to print a huge number, so anything but text goes straight to our error.
    return Tell(tell) if isinstance(tell, str) else Tell._missing_(tell)


def as_tells(tells: TellsLike) -> tuple[Tell, ...]:
    """Tells from a list, or from a text such as ``"cap, yawn"``, in the order given."""
    if isinstance(tells, Set):
        raise InvalidValue("tells come in order, so give a list and not a set")
    return tuple(map(as_tell, as_items(tells, "tells")))
