"""The options of a table. Each is declared here once, and all else follows from `OPTIONS`."""

from typing import final

import attrs
from attrs import field

from jackpot.errors import InvalidValue
from jackpot.model.options import (
    Count,
    Limit,
    OneOf,
    Seconds,
    Switch,
    Word,
    limit,
    options_of,
    seconds,
    switch,
    text,
    whole,
    within,
)
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.values import show
from jackpot.model.words import letters_of


@final
@may_gain_fields
@attrs.frozen(kw_only=True)
class Rules:
    """A table's options, by keyword. Every combination inside the :ref:`ranges <options>` is legal.

    >>> Rules(players=4, word="win").word
    'WIN'
    """

    players: int = field(default=8, converter=whole, metadata=within(OneOf(TABLE_SIZES)))
    """How many play (T1)."""
    table_tells: int = field(default=12, converter=whole, metadata=within(Count(2, 16)))
    """How many of the sixteen tells the table uses (T2)."""
    tells_per_round: int = field(default=6, converter=whole, metadata=within(Count(1, 30)))
    """Tells for each player in a round (S2)."""
    max_sign_length: int = field(default=3, converter=whole, metadata=within(Count(1, 5)))
    """The most tells in a sign (S3)."""
    call_window: float = field(default=15.0, converter=seconds, metadata=within(Seconds(1, 120)))
    """How long a sign stays good (C2)."""
    beat_length: float = field(default=4.0, converter=seconds, metadata=within(Seconds(0.5, 30)))
    """The time from a call to its settlement (B1)."""
    suspects_per_round: int = field(default=3, converter=whole, metadata=within(Count(0, 10)))
    """Suspects for each player in a round (X1)."""
    suspects_per_beat: int = field(default=1, converter=whole, metadata=within(Count(0, 4)))
    """Suspects that the other team shares in a beat (B3)."""
    cards_lost: int = field(default=2, converter=whole, metadata=within(Count(1, 4)))
    """Cards that a caught player loses (X2)."""
    word: str = field(default="JACKPOT", converter=text, metadata=within(Word()))
    """The word to complete, kept in capitals (E1)."""
    passes_per_player: int = field(default=60, converter=whole, metadata=within(Count(1, 600)))
    """Passes for each player before a dead deal (E2)."""
    max_moves: int = field(default=4000, converter=whole, metadata=within(Count(1, 1_000_000)))
    """The move that draws the game (E3)."""
    in_the_room: bool = field(default=False, converter=switch, metadata=within(Switch()))
    """Whether the four alone decides a call (C4)."""
    sign_changes_per_round: int | None = field(
        default=None, converter=limit, metadata=within(Limit(0, 100))
    )
    """Sign changes for each team in a round (S6)."""

    def __init_subclass__(cls) -> None:
        raise TypeError(
            "Rules cannot be subclassed, since a saved game would come back without your fields. "
            "Keep your own settings beside the rules, or in the record's tags"
        )

    @property
    def letters(self) -> tuple[str, ...]:
        """The word's letters. Each is one character and up to four combining marks.

        >>> len(Rules(word="ọ̀rẹ́").letters)
        3
        """
        return letters_of(self.word)


OPTIONS = options_of(Rules)
"""Each option's name, default and range."""


def as_rules(rules: Rules) -> Rules:
    """The argument, if it is a `Rules`."""
    if not isinstance(rules, Rules):
        raise InvalidValue(f"rules must be a Rules, such as Rules(players=4), not {show(rules)}")
    return rules
