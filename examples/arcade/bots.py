"""A bot for each game. Each is a function from a view to an action, and asks the game its rules."""

from collections.abc import Set

from jackpot import DECK, Card

from . import jass, jass_cards, jig, joker_hearts
from .joker import AnyCard

GOOD_JASS_HAND = 75  # By `_jass_worth`. With less, the bot takes the spare.


def jig_bot(view: jig.View) -> Card:
    """Shed cards and keep the lead, but save a card that another player's run will take out."""
    theirs = set(DECK) - view.hand - view.gone
    after_theirs = set(map(jig.next_card, theirs))

    def merit(lead: Card) -> tuple[bool, int]:
        run = jig.run_from(lead, view.gone)
        shed = len(view.hand.intersection(run))
        keeps_lead = run[-1] in view.hand
        cuts_off = jig.next_card(run[-1]) in theirs  # Now its holder will have to lead it.
        return shed == len(view.hand), shed + keeps_lead + 2 * cuts_off - 2 * (lead in after_theirs)

    return max(jig.legal_actions(view), key=merit)


def joker_hearts_bot(view: joker_hearts.View) -> AnyCard:
    """Lead low, and get rid of the worst card that loses the trick."""
    cards = joker_hearts.legal_actions(view)
    if not view.trick:
        return min(cards, key=lambda card: card.rank)
    if safe := [card for card in cards if joker_hearts.winning_card((*view.trick, card)) != card]:
        return max(safe, key=lambda card: card.rank + 2 * joker_hearts.cost([card]))
    # If nobody is left to play over it, the trick is ours anyway, so a high card may as well go.
    last = len(view.trick) == len(view.scores) - 1
    return min(cards, key=lambda card: (joker_hearts.cost([card]), card.rank * (-1 if last else 1)))


def jass_bot(view: jass.View) -> jass.Action:
    """Swap and meld when it pays. Win each trick as cheaply as you can, or lose it cheaply."""
    actions, trumps = jass.legal_actions(view), view.trump_card.suit
    if view.phase is jass.Phase.SPARE:
        return jass.Word.SWAP if _jass_worth(view.hand, view) < GOOD_JASS_HAND else jass.Word.PASS
    if jass.Word.SWAP in actions:
        return jass.Word.SWAP
    if melds := [action for action in actions if isinstance(action, frozenset)]:
        return max(melds, key=lambda cards: jass_cards.melds(trumps)[cards].points)
    if view.phase is jass.Phase.MELDS:
        return jass.Word.PASS

    def wins(card: Card, trick: tuple[Card, ...]) -> bool:
        return jass_cards.winning_card(trick, trumps) is card

    def loss(card: Card) -> int:
        return _jass_worth(view.hand, view) - _jass_worth(view.hand - {card}, view)

    cards = [action for action in actions if isinstance(action, Card)]
    if view.trick:
        best = [card for card in cards if wins(card, (*view.trick, card))]
    else:  # Once the other players must follow suit, lead the cards that top theirs.
        unseen = set(jass_cards.CARDS).difference(view.hand, *view.taken)
        best = [
            card
            for card in cards
            if not view.stock_size
            and all(wins(card, (card, other)) for other in unseen if other.suit is card.suit)
        ]
    return min(best or cards, key=loss)


def _jass_worth(hand: Set[Card], view: jass.View) -> int:
    """Roughly what these cards will bring in: their points, their strength and their melds."""
    trumps = view.trump_card.suit
    worth = sum(jass_cards.points(c, trumps) + jass_cards.strength(c, trumps) // 2 for c in hand)
    if view.stock_size or view.phase is jass.Phase.SPARE:
        melds = jass_cards.melds(trumps).values()
        worth += sum(meld.points for meld in melds if meld.cards <= hand)
    return worth
