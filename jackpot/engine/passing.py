"""Passing (P1 to P3)."""

from jackpot.engine import ending
from jackpot.engine.draft import Draft
from jackpot.engine.legality import why_not_pass
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Pass
from jackpot.model.cards import CardsLike, Suit, as_cards
from jackpot.model.events import Outcome, Passed
from jackpot.model.seats import NEXT_SEAT
from jackpot.model.speedups import hand_over

FOUR = 4

_passed = speedups.constructor(Passed)


def four_in(hand: CardsLike) -> Suit | None:
    """The suit of which a hand holds at least four cards, if any (P3).

    >>> four_in("2H 5H 9H KH 3C"), four_in("2H 5H 9H 3C")
    (<Suit.HEARTS: 'hearts'>, None)
    """
    try:  # A view's hand needs no parsing, and bots ask of it at every wake.
        suits: list[Suit] = [
            card.suit for card in (hand if type(hand) is tuple else as_cards(hand))
        ]
    except AttributeError:
        return four_in(as_cards(hand))
    for suit in suits[: 1 - FOUR]:  # Any four begins before the last three cards.
        if suits.count(suit) >= FOUR:
            return suit
    return None


def pass_card(game: Draft, action: Pass) -> Reason | None:
    """The card goes to the next seat, which becomes the holder (P1)."""
    seat, card, rules = action.seat, action.card, game.rules
    if reason := why_not_pass(seat, game.holder, game.beat):
        return reason
    to, hands = NEXT_SEAT[rules.players][seat], [*game.hands]
    if not hand_over(hands, seat, card, to):
        return Reason.CARD_NOT_HELD
    game.hands = tuple(hands)
    game.holder = to
    game.passes += 1
    game.events = (_passed(game.clock, seat, to, card),)
    if game.passes == rules.passes_per_player * rules.players:  # E2
        ending.end_round(game, game.clock, Outcome.DEAD_DEAL, None)
    return None
