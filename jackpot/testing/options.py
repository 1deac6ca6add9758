"""What a table opens with, chosen from drawn bytes."""

from random import Random
from typing import Any, assert_never

from jackpot.model.options import Count, Limit, OneOf, Range, Seconds, Switch, Word
from jackpot.model.rules import OPTIONS, Rules
from jackpot.model.tells import Tell
from jackpot.model.time import to_ms
from jackpot.model.words import MAX_LETTERS, letters_of
from jackpot.testing.choices import Choices

# Some are from outside ASCII, as in Yoruba and Igbo words, and the last two take two characters.
_LETTERS = letters_of("ABCDEFGHIJKLMNOPQRSTUVWXYZẸỌṢṄỌ̀Ẹ́")


def any_options(raw: bytes) -> dict[str, Any]:
    """Arguments for `Rules`: none, a few or most of them, each from its whole range."""
    choices, rng = Choices(raw), Random(raw[-2:])
    options: dict[str, Any] = {"players": _any_value(OPTIONS["players"].range, choices, rng, [])}
    defaults = [None] * choices.pick((24, 24, 8, 1))
    for name, option in OPTIONS.items():
        if name not in options:
            options[name] = _any_value(option.range, choices, rng, defaults)
    return {
        name: value for name, value in options.items() if value not in (None, OPTIONS[name].default)
    }


def _any_value(allowed: Range, choices: Choices, rng: Random, defaults: list[None]) -> object:
    """A value from a range, or one of ``defaults``."""

    def number(low: int, high: int) -> int | None:
        # Often an end of the range, or near its low end, where a limit is soon met.
        small, large = rng.randint(low, min(low + 99, high)), rng.randint(low, high)
        return choices.pick([*defaults, low, low + 1, small, small, small, large, large, high])

    match allowed:
        case Count(low, high):
            return number(low, high)
        case Limit(low, high):
            # A limit that no short game meets would test nothing that its absence does not.
            return number(low, rng.choice((min(low + 3, high), high)))
        case OneOf(numbers):
            return choices.pick([*defaults, *numbers])
        case Seconds(shortest, longest):
            length = number(to_ms(shortest), to_ms(longest))
            return length and length / 1000
        case Word():
            count = number(1, MAX_LETTERS)
            return count and "".join(rng.choices(_LETTERS, k=count))
        case Switch():
            return choices.pick([*[None] * 6, False, False, True, True])
    assert_never(allowed)


def any_tells(choices: Choices, rules: Rules) -> tuple[Tell, ...] | None:
    """Now and then the host picks the table's tells, in an order of its own."""
    if not choices.chance(20):
        return None
    left = list(Tell)
    return tuple(left.pop(choices.pick(range(len(left)))) for _ in range(rules.table_tells))


def any_start(choices: Choices) -> float:
    """A first time. Odd ones show up code that expects 0, or the time of day, or no minus sign."""
    return (
        choices.pick((0, 0, 1, 1, -1)) * choices.between(1, 10 ** choices.pick((5, 14, 14))) / 1000
    )
