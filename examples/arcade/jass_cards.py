"""The cards of Jass: which beats which, what they score, which may be played, and the melds."""

from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from typing import Literal

from attrs import frozen

from jackpot import DECK, Card, Suit

from .table import Reason

DIX, NELL, TEN, JACK, QUEEN, KING, ACE = 6, 9, 10, 11, 12, 13, 14
CARDS = tuple(card for card in DECK if card.rank >= DIX)
TRUMP_ORDER = (DIX, 7, 8, QUEEN, KING, TEN, ACE, NELL, JACK)
PLAIN_ORDER = (6, 7, 8, 9, JACK, QUEEN, KING, TEN, ACE)
PLAIN_POINTS = {ACE: 11, TEN: 10, KING: 4, QUEEN: 3, JACK: 2}
TRUMP_POINTS = PLAIN_POINTS | {JACK: 20, NELL: 14}
FOUR_POINTS = {JACK: 200, ACE: 100, TEN: 100, KING: 100, QUEEN: 100}
RUN_POINTS = {5: 100, 4: 50, 3: 20}


def strength(card: Card, trumps: Suit) -> int:
    """A card's place in its suit (JA1). Every trump is stronger than every other card."""
    if card.suit is trumps:
        return len(PLAIN_ORDER) + TRUMP_ORDER.index(card.rank)
    return PLAIN_ORDER.index(card.rank)


def winning_card(trick: Sequence[Card], trumps: Suit) -> Card:
    """The highest trump, or else the highest card of the suit led (JA2)."""
    rivals = (card for card in trick if card.suit in (trumps, trick[0].suit))
    return max(rivals, key=lambda card: strength(card, trumps))


def points(card: Card, trumps: Suit) -> int:
    """What a card scores for the player who takes it (JA3)."""
    return (TRUMP_POINTS if card.suit is trumps else PLAIN_POINTS).get(card.rank, 0)


def strict_refusal(card: Card, *, hand: Set[Card], led: Card, trumps: Suit) -> Reason | None:
    """Follow suit, or else trump, and beat a led trump, but never be forced to the Jass (JA5)."""
    binding = hand - {Card(JACK, trumps)}
    suits = {held.suit for held in binding}
    if card.suit is not led.suit and led.suit in suits:
        return Reason.MUST_FOLLOW
    if card.suit not in (led.suit, trumps) and trumps in suits:
        return Reason.MUST_TRUMP
    if led.suit is trumps:
        higher = {held for held in hand if strength(held, trumps) > strength(led, trumps)}
        if card not in higher and higher & binding:
            return Reason.MUST_BEAT
    return None


@frozen(kw_only=True)
class Meld:
    kind: Literal["four", "run", "king and queen"]
    cards: frozenset[Card]
    points: int

    def clashes_with(self, other: "Meld") -> bool:
        """A card counts once in each kind of meld (JA4)."""
        return self.kind == other.kind and bool(self.cards & other.cards)


@cache
def melds(trumps: Suit) -> Mapping[frozenset[Card], Meld]:
    """Every meld that there is, by its cards (JA4)."""
    return {meld.cards: meld for meld in _melds(trumps)}


def _melds(trumps: Suit) -> Iterator[Meld]:
    for rank, worth in FOUR_POINTS.items():
        yield Meld(kind="four", cards=frozenset(Card(rank, suit) for suit in Suit), points=worth)
    for length, worth in RUN_POINTS.items():
        for suit in Suit:
            for top in range(ACE, DIX + length - 2, -1):
                cards = frozenset(Card(top - step, suit) for step in range(length))
                yield Meld(kind="run", cards=cards, points=worth)
    cards = frozenset({Card(KING, trumps), Card(QUEEN, trumps)})
    yield Meld(kind="king and queen", cards=cards, points=20)
