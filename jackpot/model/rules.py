"""The options of a table, and their ranges."""

import unicodedata
from typing import SupportsFloat, SupportsIndex

import attrs

from jackpot.errors import InvalidValue
from jackpot.model.seats import as_players
from jackpot.model.time import as_duration
from jackpot.model.values import int_between, show

COUNT_RANGES = {
    "table_tells": (2, 16),
    "tells_per_round": (1, 30),
    "max_sign_length": (1, 5),
    "suspects_per_round": (0, 10),
    "suspects_per_beat": (0, 4),
    "cards_lost": (1, 4),
    "passes_per_player": (1, 600),
    "max_moves": (1, 1_000_000),
}
SECONDS_RANGES = {"call_window": (1.0, 120.0), "beat_length": (0.5, 30.0)}
MAX_WORD_LENGTH = 16


def _count(name: str, value: SupportsIndex) -> int:
    return int_between(value, name, *COUNT_RANGES[name])


def _seconds(name: str, value: SupportsFloat) -> float:
    return as_duration(value, name, *SECONDS_RANGES[name])


def _word(value: str) -> str:
    word = unicodedata.normalize("NFC", value.strip().upper()) if isinstance(value, str) else ""
    if not word.isalpha() or len(word) > MAX_WORD_LENGTH:
        raise InvalidValue(f"word must be 1 to {MAX_WORD_LENGTH} letters, not {show(value)}")
    return word


def _switch(value: bool) -> bool:
    # NumPy's bool is no subclass of Python's, but has its name.
    if type(value).__name__ not in ("bool", "bool_"):
        raise InvalidValue(f"in_the_room must be True or False, not {show(value)}")
    return bool(value)


@attrs.frozen(kw_only=True, init=False)
class Rules:
    """A table's options, by keyword. Every combination inside the ranges is legal.

    >>> Rules(players=4, word="win").word
    'WIN'
    """

    players: int
    """4, 6 or 8 (T1)."""
    table_tells: int
    """How many of the sixteen tells the table uses, 2 to 16 (T2)."""
    tells_per_round: int
    """Tells for each player in a round, 1 to 30 (S2)."""
    max_sign_length: int
    """The most tells in a sign, 1 to 5 (S3)."""
    call_window: float
    """Seconds for which a sign stays good, 1 to 120 (C2)."""
    beat_length: float
    """Seconds from a call to its settlement, 0.5 to 30 (B1)."""
    suspects_per_round: int
    """Suspects for each player in a round, 0 to 10 (X1)."""
    suspects_per_beat: int
    """Suspects that the other team shares in a beat, 0 to 4 (B3)."""
    cards_lost: int
    """Cards that a caught player loses, 1 to 4 (X2)."""
    word: str
    """The word to complete, 1 to 16 letters, each one character, kept in capitals (E1)."""
    passes_per_player: int
    """Passes for each player before a dead deal, 1 to 600 (E2)."""
    max_moves: int
    """The move that draws the game, 1 to 1,000,000 (E3)."""
    in_the_room: bool
    """Whether the four alone decides a call (C4)."""

    def __init__(
        self,
        *,
        players: SupportsIndex = 8,
        table_tells: SupportsIndex = 12,
        tells_per_round: SupportsIndex = 6,
        max_sign_length: SupportsIndex = 3,
        call_window: SupportsFloat = 15.0,
        beat_length: SupportsFloat = 4.0,
        suspects_per_round: SupportsIndex = 3,
        suspects_per_beat: SupportsIndex = 1,
        cards_lost: SupportsIndex = 2,
        word: str = "JACKPOT",
        passes_per_player: SupportsIndex = 60,
        max_moves: SupportsIndex = 4000,
        in_the_room: bool = False,
    ) -> None:
        self.__attrs_init__(
            players=as_players(players),
            table_tells=_count("table_tells", table_tells),
            tells_per_round=_count("tells_per_round", tells_per_round),
            max_sign_length=_count("max_sign_length", max_sign_length),
            call_window=_seconds("call_window", call_window),
            beat_length=_seconds("beat_length", beat_length),
            suspects_per_round=_count("suspects_per_round", suspects_per_round),
            suspects_per_beat=_count("suspects_per_beat", suspects_per_beat),
            cards_lost=_count("cards_lost", cards_lost),
            word=_word(word),
            passes_per_player=_count("passes_per_player", passes_per_player),
            max_moves=_count("max_moves", max_moves),
            in_the_room=_switch(in_the_room),
        )


def as_rules(rules: Rules) -> Rules:
    """The argument, if it is a `Rules`."""
    if not isinstance(rules, Rules):
        raise InvalidValue(f"rules must be a Rules, such as Rules(players=4), not {show(rules)}")
    return rules
