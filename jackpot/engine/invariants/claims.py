"""The form of a check, and the small tests that the checks share."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from jackpot.engine.state import GameState
from jackpot.model.cards import Hand
from jackpot.model.rules import Rules
from jackpot.model.seats import TEAMS, Team
from jackpot.model.time import MAX_CLOCK, to_ms

Claims: TypeAlias = Iterator[tuple[bool, str]]
"""Whether each claim holds, and its words. Reading stops at the first that does not hold, so each
may take the earlier ones for granted. The words are fixed, so they cannot hold a secret."""


def team(seat: int) -> Team:
    return TEAMS[seat % 2]


def seated(state: GameState, *seats: int | None) -> bool:
    return all(seat in range(state.rules.players) for seat in seats)


def are_partners(state: GameState, seat: int, target: int) -> bool:
    return seated(state, seat, target) and seat != target and team(seat) is team(target)


def is_time(seconds: float, rules: Rules) -> bool:
    """Whether a time is whole milliseconds, and in range or at the end of a beat (K1)."""
    latest = (to_ms(MAX_CLOCK) + to_ms(rules.beat_length)) / 1000
    return -MAX_CLOCK <= seconds <= latest and to_ms(seconds) / 1000 == seconds


def is_hand(cards: Hand) -> bool:
    return len(cards) in (4, 5) and list(cards) == sorted(set(cards))


def four(hand: Hand) -> Hand:
    """A hand's cards of the suit that it has four of, if any (P3)."""
    counts = Counter(card.suit for card in hand)
    return tuple(card for card in hand if counts[card.suit] >= 4)
