"""The least that keeps a game moving: passing a card that is of no use."""

from collections.abc import Sequence
from random import Random

from jackpot.model.actions import Pass
from jackpot.model.cards import Card, Hand
from jackpot.model.events import Event
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation


def spare_card(hand: Hand) -> Card:
    """The lowest card of the shortest suit, which is never one that a four needs."""
    suits = [card.suit for card in hand]
    return min(hand, key=lambda card: (suits.count(card.suit), card.rank))


class Passer:
    """A room's last resort, for a seat that has no other bot or whose bot keeps failing."""

    def __init__(self, rng: Random) -> None:
        pass

    def act(self, view: Observation, news: Sequence[Event]) -> Pass | None:
        spare = Pass(view.seat, spare_card(view.hand))
        return spare if spare in legal_actions(view) else None
