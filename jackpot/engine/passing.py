"""Passing (P1 to P3)."""

from jackpot.engine import ending
from jackpot.engine.state import Draft
from jackpot.model import quick
from jackpot.model.actions import Pass
from jackpot.model.cards import CardsLike, Suit, hand_over, suits_of
from jackpot.model.events import Outcome, Passed
from jackpot.model.seats import NEXT_SEAT

FOUR = 4

_passed = quick.constructor(Passed)


def four_in(hand: CardsLike) -> Suit | None:
    """The suit of which a hand holds at least four cards, if any (P3).

    >>> four_in("2H 5H 9H KH 3C"), four_in("2H 5H 9H 3C")
    (<Suit.HEARTS: 'hearts'>, None)
    """
    suits = suits_of(hand)
    for suit in suits[FOUR - 1 :]:  # A suit's fourth card cannot come earlier.
        if suits.count(suit) >= FOUR:
            return suit
    return None


def pass_card(game: Draft, action: Pass) -> None:
    """The card goes to the next seat, which becomes the holder (P1)."""
    seat, card, rules = action.seat, action.card, game.rules
    to = NEXT_SEAT[rules.players][seat]
    hands = list(game.hands)
    hands[seat], hands[to] = hand_over(hands[seat], card, hands[to])
    game.hands = tuple(hands)
    game.holder = to
    game.passes += 1
    game.events = (_passed(game.clock, seat, to, card),)
    if game.passes == rules.passes_per_player * rules.players:  # E2
        ending.end_round(game, game.clock, Outcome.DEAD_DEAL, None)
