"""The first and last lines of a table's or a room's snapshot, as they are stored.

Like a stored state, these classes are a promise: see `versions`. Times that end in ``_ms`` are
whole milliseconds.
"""

import struct
from base64 import b64decode, b64encode
from random import Random
from typing import Annotated, Any

import attrs

from jackpot.codec.scalars import Key, Scalar, Seed, whole
from jackpot.engine.state import GameState
from jackpot.model.actions import PlayerAction
from jackpot.model.pace import Pace
from jackpot.model.seats import BySeat, Seat
from jackpot.model.tags import Tags
from jackpot.model.values import MAX_SAFE_INTEGER
from jackpot.views.view import PublicView

_WORDS = struct.Struct(">625I")  # The Mersenne Twister's 624 words, and its place among them.
_SPARE = struct.Struct(">d")  # The second of the two numbers that ``gauss`` draws at a time.


def _read_generator(text: Any) -> Random:
    rng = Random.__new__(Random)  # With no seeding, which would only be thrown away.
    try:
        data = b64decode(text.strip(), validate=True)
        rest = data[_WORDS.size :]
        rng.setstate((3, _WORDS.unpack_from(data), _SPARE.unpack(rest)[0] if rest else None))
    except (AttributeError, struct.error):
        raise ValueError from None
    return rng


def _write_generator(rng: Random) -> str:
    _, words, spare = rng.getstate()
    return b64encode(_WORDS.pack(*words) + (b"" if spare is None else _SPARE.pack(spare))).decode()


def _fraction(data: Any) -> float:
    if type(data) not in (int, float) or not 0 <= data < 1:
        raise ValueError
    return float(data)


Generator = Annotated[
    Random, Scalar("a generator in base64", {"type": "string"}, _read_generator, _write_generator)
]
Fraction = Annotated[float, Scalar("a number from 0 to 1", {"type": "number"}, _fraction)]
Milliseconds = Annotated[int, whole(-MAX_SAFE_INTEGER, MAX_SAFE_INTEGER, "whole milliseconds")]


@attrs.frozen(repr=False)
class StoredClock:
    """The tie between the host's clock and game time."""

    offset_ms: Milliseconds
    latest_ms: Milliseconds | None
    paused_at_ms: Milliseconds | None
    guessed: bool = False


@attrs.frozen(repr=False)
class StoredBot:
    """All that is kept of a bot: where its generator began, and where it has got to."""

    seed: Seed
    rng: Generator
    failures: int


@attrs.frozen(repr=False)
class StoredWake:
    due_ms: Milliseconds
    rank: Fraction


@attrs.frozen(repr=False)
class StoredSeat:
    """A seat that a bot plays, and what will wake it."""

    seat: Seat
    bot: StoredBot
    timing: Generator
    wake: StoredWake | None
    listening: bool
    asleep_until: tuple[tuple[str, str], ...] | None = None
    """If it is asleep, its ``wake_on``, with each event by its tag."""


@attrs.frozen(repr=False)
class StoredSeatChange:
    """A seat that is due to go to a bot, or with none, back to a person."""

    seat: Seat
    due_ms: Milliseconds
    bot: StoredBot | None


@attrs.frozen(repr=False)
class StoredKey:
    """A key that has been used, and for what, if that is known."""

    key: Key
    action: PlayerAction | None


@attrs.frozen(repr=False)
class StoredTable:
    """A snapshot's first line: all that it takes to play on."""

    state: GameState
    seed: Seed
    pace: Pace
    clock: StoredClock
    people: frozenset[Seat]
    bots: tuple[StoredSeat, ...]
    handovers: tuple[StoredSeatChange, ...]
    keys: BySeat[tuple[StoredKey, ...]]
    cursor: int
    idle_wakes: int
    free_to_pass_since: float
    round_began: int
    tags: Tags | None = None
    """``None`` in version 1, whose tags could not change."""
    taken_over: frozenset[Seat] = frozenset()


@attrs.frozen(repr=False)
class StoredRoom:
    """The first line of a room's snapshot. Its table's snapshot follows."""

    game: int
    people: frozenset[Seat]
    with_bots: frozenset[Seat]
    """The seats for which the room was given a factory."""
    failures: BySeat[int]
    grace_ms: Milliseconds | None
    heard_ms: BySeat[Milliseconds | None]
    asked_ms: BySeat[Milliseconds | None]
    latest_ms: Milliseconds | None
    held: bool
    starts: int
    next_tags: Tags | None
    ended: PublicView | None


@attrs.frozen(repr=False)
class StoredEnd:
    """A snapshot's last line, with a checksum of its first line and one of those in between."""

    table_crc32: int
    history_crc32: int
