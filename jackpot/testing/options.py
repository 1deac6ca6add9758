"""What a table opens with, chosen by dice."""

from typing import Any

from jackpot.model.rules import COUNT_RANGES, MAX_WORD_LENGTH, SECONDS_RANGES
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.time import to_ms
from jackpot.testing.dice import Dice

ROLLS = 3
"""How many rolls `any_options` uses up."""

# Some letters are from outside ASCII, as in Yoruba and Igbo words.
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZẸỌṢṄ" * 2


def any_options(dice: Dice) -> dict[str, Any]:
    """Arguments for `Rules`: none, a few or most of them, each from its whole range."""
    players, percent = dice.pick(TABLE_SIZES), dice.pick((0, 25, 25, 50, 90))
    first = dice.pick(range(len(_LETTERS) // 2))
    options: dict[str, Any] = {
        "word": _LETTERS[first : first + _number(dice, 1, MAX_WORD_LENGTH)],
        "in_the_room": True,
    }
    for name, (low, high) in COUNT_RANGES.items():
        options[name] = _number(dice, low, high)
    for name, (shortest, longest) in SECONDS_RANGES.items():
        options[name] = _number(dice, to_ms(shortest), to_ms(longest)) / 1000
    return {"players": players} | {k: v for k, v in options.items() if dice.chance(percent)}


def _number(dice: Dice, low: int, high: int) -> int:
    """Often an end of the range, or near its low end, where a limit is soon met."""
    number = dice.between(low, high)
    small = low + (number - low) % 100
    return dice.pick((low, low + 1, small, small, small, number, number, high))


def any_start(dice: Dice) -> float:
    """A first time. Odd ones show up code that expects 0, or the time of day, or no minus sign."""
    return dice.pick((0, 0, 1, -1)) * dice.between(1, 10 ** dice.pick((5, 14))) / 1000
