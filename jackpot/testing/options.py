"""What a table opens with, chosen by dice."""

from random import Random
from typing import Any

from jackpot.model.rules import COUNT_RANGES, MAX_WORD_LENGTH, SECONDS_RANGES, Rules
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.tells import Tell
from jackpot.model.time import to_ms
from jackpot.testing.dice import Dice

# Some letters are from outside ASCII, as in Yoruba and Igbo words.
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZẸỌṢṄ"


def any_options(roll: bytes) -> dict[str, Any]:
    """Arguments for `Rules`: none, a few or most of them, each from its whole range."""
    dice, rng = Dice(roll), Random(roll[-2:])
    options: dict[str, Any] = {"players": dice.pick(TABLE_SIZES)}
    defaults = [None] * dice.pick((24, 24, 8, 1))

    def number(low: int, high: int) -> int | None:
        # Often an end of the range, or near its low end, where a limit is soon met.
        small, large = rng.randint(low, min(low + 99, high)), rng.randint(low, high)
        return dice.pick([*defaults, low, low + 1, small, small, small, large, large, high])

    for name, limits in COUNT_RANGES.items():
        options[name] = number(*limits)
    for name, (shortest, longest) in SECONDS_RANGES.items():
        length = number(to_ms(shortest), to_ms(longest))
        options[name] = length and length / 1000
    letters = number(1, MAX_WORD_LENGTH)
    options["word"] = letters and "".join(rng.choices(_LETTERS, k=letters))
    options["in_the_room"] = dice.chance(20)
    return {name: value for name, value in options.items() if value is not None}


def any_tells(dice: Dice, rules: Rules) -> tuple[Tell, ...] | None:
    """Now and then the host picks the table's tells, in an order of its own."""
    if not dice.chance(20):
        return None
    left = list(Tell)
    return tuple(left.pop(dice.pick(range(len(left)))) for _ in range(rules.table_tells))


def any_start(dice: Dice) -> float:
    """A first time. Odd ones show up code that expects 0, or the time of day, or no minus sign."""
    return dice.pick((0, 0, 1, -1)) * dice.between(1, 10 ** dice.pick((5, 14))) / 1000
