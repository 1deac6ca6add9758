"""Suspecting (X1 to X4)."""

from jackpot.engine import calling, chance
from jackpot.engine.draft import Draft, amend
from jackpot.engine.legality import why_not_suspect, why_not_suspect_of
from jackpot.engine.passing import four_in
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Suspect
from jackpot.model.cards import Suit, sort_cards
from jackpot.model.events import Reshuffled, Suspected

_suspected = speedups.constructor(Suspected)


def suspect(game: Draft, action: Suspect) -> Reason | None:
    """The target shows their hand (X1), and is caught if it holds a four."""
    seat, target, beat, players = action.seat, action.target, game.beat, game.rules.players
    left = game.suspects_left[seat]
    if reason := why_not_suspect(seat, left, beat) or why_not_suspect_of(seat, target, players):
        return reason
    suit = four_in(game.hands[target])
    if suit is None:
        _miss(game, seat, target)
    else:
        _catch(game, seat, target, suit)
    if beat is not None:
        calling.suspect_in_beat(game, beat, target, suit is not None)
    return None


def _miss(game: Draft, seat: int, target: int) -> None:
    """With no four to show, the suspect is used up (X3)."""
    left = [*game.suspects_left]
    left[seat] -= 1
    game.suspects_left = tuple(left)
    game.events = (_suspected(game.clock, seat, target, game.hands[target], False, (), ()),)


def _catch(game: Draft, seat: int, target: int, suit: Suit) -> None:
    """The lowest cards of the suit are discarded, and replaced from the stock (X2)."""
    ledger, count, hand = game._ledger, game.rules.cards_lost, game.hands[target]
    stock, discard = ledger.stock, ledger.discard
    reshuffled = len(stock) < count
    if reshuffled:  # X4. No two catches are the same move, so each gets a shuffle of its own.
        stock += tuple(chance.shuffled(discard, ledger.seed, "reshuffle", game.moves))
        discard = ()
    first = 0 if hand[0].suit is suit else 1  # The lowest of the suit: a hand is sorted.
    lost, kept = hand[first : first + count], hand[:first] + hand[first + count :]
    drawn = sort_cards(stock[:count])
    hands = [*game.hands]
    hands[target] = sort_cards(kept + drawn)
    game.hands = tuple(hands)
    game._ledger = amend(ledger, stock=stock[count:], discard=discard + lost)
    game.events = (_suspected(game.clock, seat, target, hand, True, lost, drawn),)
    if reshuffled:
        game.events += (Reshuffled(game.clock),)
