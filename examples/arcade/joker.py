"""The one card that Jackpot's deck lacks."""

from typing import ClassVar, TypeAlias

from attrs import frozen

from jackpot import Card, Suit


@frozen
class Joker:
    """The joker is a heart between the ten and the jack (JH3)."""

    suit: ClassVar[Suit] = Suit.HEARTS
    rank: ClassVar[float] = 10.5
    symbol: ClassVar[str] = "joker"

    def __repr__(self) -> str:
        return "JOKER"


JOKER = Joker()
AnyCard: TypeAlias = Card | Joker


def suit_and_rank(card: AnyCard) -> tuple[Suit, float]:
    """The key that sorts a hand, with the joker in its place."""
    return card.suit, card.rank
