"""What happens in a game. No event holds a secret, so everyone may be told all of them."""

from typing import TypeAlias

from attrs import frozen

from jackpot import Card

from .joker import AnyCard


@frozen(kw_only=True)
class Dealt:
    dealer: int
    trump_card: Card | None = None


@frozen(kw_only=True)
class Played:
    seat: int
    card: AnyCard


@frozen(kw_only=True)
class TookTrick:
    seat: int
    points: int


@frozen(kw_only=True)
class TookSpare:
    seat: int


@frozen(kw_only=True)
class TookTrumpCard:
    seat: int
    card: Card
    for_dix: bool


@frozen(kw_only=True)
class Melded:
    seat: int
    cards: frozenset[Card]


@frozen(kw_only=True)
class MeldsScored:
    seat: int
    points: int


@frozen(kw_only=True)
class RunEnded:
    pass


@frozen(kw_only=True)
class DealEnded:
    scores: tuple[int, ...]


@frozen(kw_only=True)
class GameEnded:
    winners: tuple[int, ...]
    scores: tuple[int, ...]


Event: TypeAlias = (
    Dealt
    | Played
    | TookTrick
    | TookSpare
    | TookTrumpCard
    | Melded
    | MeldsScored
    | RunEnded
    | DealEnded
    | GameEnded
)
