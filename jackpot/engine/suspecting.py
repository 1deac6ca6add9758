"""Suspecting (X1 to X4)."""

from jackpot.engine import calling, chance
from jackpot.engine.passing import four_in
from jackpot.engine.state import Draft, amend
from jackpot.model import quick
from jackpot.model.actions import Suspect
from jackpot.model.cards import Suit, sort_cards, suits_of
from jackpot.model.events import Reshuffled, Suspected

_suspected = quick.constructor(Suspected)


def suspect(game: Draft, action: Suspect) -> None:
    """The target shows their hand (X1), and is caught if it holds a four."""
    suit = four_in(game.hands[action.target])
    if suit is None:
        _miss(game, action.seat, action.target)
    else:
        _catch(game, action.seat, action.target, suit)
    if game.beat is not None:
        calling.suspect_in_beat(game, game.beat, action.target, suit is not None)


def _miss(game: Draft, seat: int, target: int) -> None:
    """X3: the suspect is used up."""
    left = list(game.suspects_left)
    left[seat] -= 1
    game.suspects_left = tuple(left)
    game.events = (_suspected(game.clock, seat, target, game.hands[target], False, (), ()),)


def _catch(game: Draft, seat: int, target: int, suit: Suit) -> None:
    """X2: the lowest cards of the suit are discarded and replaced from the stock."""
    ledger, count, hand = game._ledger, game.rules.cards_lost, game.hands[target]
    stock, discard = ledger.stock, ledger.discard
    reshuffled = len(stock) < count
    if reshuffled:  # X4. No two catches are the same move, so each gets a shuffle of its own.
        stock += tuple(chance.shuffled(discard, ledger.seed, "reshuffle", game.moves))
        discard = ()
    first = suits_of(hand).index(suit)  # A hand is sorted, so this is the lowest of the suit.
    lost, kept = hand[first : first + count], hand[:first] + hand[first + count :]
    drawn = sort_cards(stock[:count])
    hands = list(game.hands)
    hands[target] = sort_cards(kept + drawn)
    game.hands = tuple(hands)
    game._ledger = amend(ledger, stock=stock[count:], discard=discard + lost)
    game.events = (_suspected(game.clock, seat, target, hand, True, lost, drawn),)
    if reshuffled:
        game.events += (Reshuffled(game.clock),)
