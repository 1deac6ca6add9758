"""How fast a table runs."""

from collections.abc import Sequence
from typing import SupportsFloat, final

import attrs

from jackpot.errors import InvalidValue
from jackpot.model.pickling import may_gain_fields
from jackpot.model.time import as_duration, to_ms
from jackpot.model.values import show

_A_DAY = 86_400


def _reaction(bounds: Sequence[SupportsFloat]) -> tuple[float, float]:
    if not isinstance(bounds, Sequence) or len(bounds) != 2:
        raise InvalidValue(f"reaction must be a (shortest, longest) pair, not {show(bounds)}")
    low = as_duration(bounds[0], "reaction", 0, _A_DAY)
    return low, as_duration(bounds[1], "the longest reaction", low, _A_DAY)


def _between_rounds(seconds: SupportsFloat) -> float:
    return as_duration(seconds, "between_rounds", 0, _A_DAY)


def _idle_pass(seconds: SupportsFloat | None) -> float | None:
    return None if seconds is None else as_duration(seconds, "idle_pass", 0, _A_DAY)


def _outage(seconds: SupportsFloat | None) -> float | None:
    return None if seconds is None else as_duration(seconds, "outage", 0, _A_DAY)


@final
@may_gain_fields
@attrs.frozen
class Pace:
    """A table's delays, in seconds, up to a day. Each lasts at least a millisecond."""

    reaction: tuple[float, float] = attrs.field(default=(0.3, 1.2), converter=_reaction)
    """The shortest and the longest time that a bot takes to wake. Each is drawn evenly."""
    between_rounds: float = attrs.field(default=3, converter=_between_rounds)
    """From the end of a round to the next deal."""
    idle_pass: float | None = attrs.field(default=None, converter=_idle_pass)
    """How long a holder may keep five cards before the table passes one, never breaking a four.

    The time starts afresh after a cancelled call. ``None`` waits for ever.
    """
    outage: float | None = attrs.field(default=60, converter=_outage)
    """How far the host's clock may jump before the jump is left out of the game.

    If a table with a person's seat is advanced later than this after its `~Table.next_wakeup`, the
    host was down, and the game goes on from that wakeup. If the clock steps back by more, the game
    goes on from where it was. ``None`` turns both off. A `Room` counts only the wakeups that its
    clients would notice, so that where it stops shows nothing of when a bot woke.
    """


def as_pace(pace: Pace) -> Pace:
    """The argument, if it is a `Pace`."""
    if not isinstance(pace, Pace):
        raise InvalidValue(f"pace must be a Pace, not {show(pace)}")
    return pace


def delay_ms(seconds: float) -> int:
    """A delay in milliseconds. It is never zero, so that time always moves on."""
    return to_ms(seconds) or 1
