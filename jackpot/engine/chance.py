"""All chance: a SHAKE-256 digest of a purpose, a counter and the seed.

Saved games replay from their seeds, so what these functions return can never change.
"""

from collections.abc import Sequence
from hashlib import shake_256
from random import SystemRandom
from struct import unpack
from typing import SupportsIndex, TypeVar

from jackpot.errors import InvalidValue
from jackpot.model.values import as_int

T = TypeVar("T")

MAX_SEED_BITS = 100_000
"""With any more, a record's first line could be too long to read back."""


def as_seed(seed: SupportsIndex | None) -> int:
    """A checked seed. ``None`` gives a fresh secret one."""
    number = SystemRandom().getrandbits(128) if seed is None else as_int(seed, "seed", secret=True)
    if number.bit_length() > MAX_SEED_BITS:
        raise InvalidValue(f"seed must have at most {MAX_SEED_BITS:,} bits")
    return number


def _digest(seed: int, purpose: str, counter: int, size: int) -> bytes:
    return shake_256(f"jackpot:{purpose}:{counter}:{seed:x}".encode()).digest(size)


def draw(seed: int, purpose: str, counter: int, count: int) -> tuple[int, ...]:
    """So many 64-bit numbers, from one digest."""
    return unpack(f">{count}Q", _digest(seed, purpose, counter, 8 * count))


def derive_seed(seed: int, purpose: str, counter: int) -> int:
    """A seed of its own for a bot or a timer, from which the game's cannot be worked out."""
    return int.from_bytes(_digest(seed, purpose, counter, 16))


def order_of(keys: Sequence[int]) -> list[int]:
    """The keys' places, from the lowest key to the highest: a shuffle, when the keys are drawn."""
    return sorted(range(len(keys)), key=keys.__getitem__)


def shuffled(items: Sequence[T], seed: int, purpose: str, counter: int) -> list[T]:
    """The items in a random order."""
    return [items[place] for place in order_of(draw(seed, purpose, counter, len(items)))]
