"""Cards and suits."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import total_ordering
from operator import attrgetter
from typing import Any, NoReturn, SupportsIndex, TypeAlias, final

from jackpot.errors import invalid
from jackpot.messages import N_, Message
from jackpot.model.values import as_items, int_between, show

_RANKS = "23456789TJQKA"


class Suit(StrEnum):
    """The four suits, in the order in which hands are sorted. Each is its lower-case name."""

    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()

    @property
    def symbol(self) -> str:
        """One of ♣ ♦ ♥ ♠."""
        return _SYMBOLS[self]

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        if isinstance(value, str) and (suit := _SUIT_NAMES.get(_tidy(value))):
            return suit
        raise invalid("not_a_suit", Message("{value} is not a suit", value=show(value)))


_SYMBOLS = dict(zip(Suit, "♣♦♥♠", strict=True))
_SUIT_NAMES = {
    name: suit
    for suit, hollow in zip(Suit, "♧♢♡♤", strict=True)
    for name in (suit.name, suit.name[0], suit.symbol, hollow)
}


def _tidy(text: str) -> str:
    # Phones add a variation selector to the suit symbols, to draw them as emoji.
    return "".join(text.split()).upper().rstrip("\ufe0e\ufe0f")


@final
@total_ordering
class Card:
    """One of the 52 cards. Each exists once, and cards sort by suit, then by rank.

    >>> card = Card.parse("10h")
    >>> card, card.rank, card.suit
    (TH, 10, <Suit.HEARTS: 'hearts'>)
    >>> card is Card(10, Suit.HEARTS)
    True
    """

    __slots__ = ("_place", "rank", "suit")
    __match_args__ = ("rank", "suit")

    rank: int
    """From 2 to 14: the jack is 11 and the ace is high."""
    suit: Suit
    """The card's suit."""
    _place: int

    def __new__(cls, rank: SupportsIndex, suit: Suit | str) -> Card:
        return _BY_RANK_AND_SUIT[int_between(rank, "rank", 2, 14), Suit(suit)]

    @staticmethod
    def parse(text: Card | str) -> Card:
        """Read a card as people type it: ``QH``, ``qh``, ``Q♥``, ``TH`` or ``10h``."""
        if type(text) is Card:
            return text
        if isinstance(text, str) and (card := _BY_TEXT.get(text) or _BY_TEXT.get(_tidy(text))):
            return card
        # Translators: Keep QH and 10h, as cards are typed the same in every language.
        english = N_("{value} is not a card: write a rank and a suit, as in QH or 10h")
        raise invalid("not_a_card", Message(english, value=show(text)))

    @property
    def symbol(self) -> str:
        """The card as players read it. `parse` reads it back.

        >>> Card.parse("TH").symbol
        '10♥'
        """
        return _RANKS[self.rank - 2].replace("T", "10") + _SYMBOLS[self.suit]

    def __repr__(self) -> str:
        return _RANKS[self.rank - 2] + self.suit.name[0]

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __lt__(self, other: Card) -> bool:
        return self._place < other._place if type(other) is Card else NotImplemented

    def __hash__(self) -> int:
        # Not the address, so that a set of cards has the same order in every run.
        return self._place

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (str(self),)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    __delattr__ = __setattr__


def _print_card(place: int) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "_place", place)
    object.__setattr__(card, "rank", place % 13 + 2)
    object.__setattr__(card, "suit", list(Suit)[place // 13])
    return card


DECK: tuple[Card, ...] = tuple(map(_print_card, range(52)))
"""The 52 cards, sorted."""

_BY_RANK_AND_SUIT = {(card.rank, card.suit): card for card in DECK}
_BY_TEXT = {
    rank + name: card
    for card in DECK
    for rank in (_RANKS[card.rank - 2], _RANKS[card.rank - 2].replace("T", "10"))
    for name, suit in _SUIT_NAMES.items()
    if suit is card.suit and len(name) == 1
}

Hand: TypeAlias = tuple[Card, ...]
CardsLike: TypeAlias = Iterable[Card | str] | str

_place_of = attrgetter("_place")


def as_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Cards from a collection, or from a text such as ``"2H 5H"``, in the order given."""
    return tuple(map(Card.parse, as_items(cards, "cards")))


def sort_cards(cards: Iterable[Card]) -> Hand:
    """Cards in the one order in which they are ever shown (V1)."""
    hand = [*cards]
    hand.sort(key=_place_of)
    return tuple(hand)
