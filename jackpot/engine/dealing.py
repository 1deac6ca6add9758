"""The deal (D1 to D4)."""

from operator import itemgetter

from jackpot.engine import chance
from jackpot.engine.draft import Draft, amend, new_signal
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.actions import Deal
from jackpot.model.cards import DECK, Card, Hand
from jackpot.model.events import Dealt
from jackpot.model.phases import BETWEEN_ROUNDS, OVER, PLAYING
from jackpot.model.rules import Rules
from jackpot.model.seats import NEXT_SEAT
from jackpot.model.tells import Sign, Tell

HAND_SIZE = 4

_dealt = speedups.constructor(Dealt)


def hand_size(seat: int, holder: int | None) -> int:
    """Four cards each and a fifth for the holder (D1), or none before the first deal."""
    return 0 if holder is None else HAND_SIZE + (seat == holder)


def sign_changes(rules: Rules) -> tuple[int, int] | None:
    """Each team's sign changes as a round begins, if they are limited (S6)."""
    each = rules.sign_changes_per_round
    return None if each is None else (each, each)


def shuffle(seed: int, number: int, tells: tuple[Tell, ...]) -> tuple[list[int], Sign, Sign]:
    """A deal's deck, as places in `DECK`, and its two signs, which are independent (D3)."""
    *keys, a, b = chance.draw(seed, "deal", number, len(DECK) + 2)
    return chance.order_of(keys), (tells[a % len(tells)],), (tells[b % len(tells)],)


def deal(game: Draft, _: Deal) -> Reason | None:
    """Shuffle and start the next round (D4)."""
    if game.phase is OVER:  # K3: it goes through if a call won the game in this very step.
        return None if game.events else Reason.GAME_OVER
    if game.phase is not BETWEEN_ROUNDS:
        return Reason.ROUND_IN_PLAY
    ledger, players = game._ledger, game.rules.players
    dealer = NEXT_SEAT[players][ledger.dealer] if ledger.deals else ledger.dealer  # D2
    deck, sign_a, sign_b = shuffle(ledger.seed, ledger.deals + 1, ledger.tells)
    fifth = HAND_SIZE * players
    hands = []
    for seat in range(players):
        places = deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]
        if seat == dealer:
            places.append(deck[fifth])  # D1
        places.sort()
        hands.append(itemgetter(*places)(DECK))
    start_round(game, dealer, tuple(hands), (sign_a, sign_b), itemgetter(*deck[fifth + 1 :])(DECK))
    return None


def start_round(
    game: Draft,
    dealer: int,
    hands: tuple[Hand, ...],
    signs: tuple[Sign, Sign],
    stock: tuple[Card, ...],
) -> None:
    """Put these cards and signs in play, and restore all that a round uses up (D3)."""
    rules, ledger = game.rules, game._ledger
    game.phase = PLAYING
    game.holder = dealer
    game.hands = hands
    game.passes = 0
    game.tell_log = ()
    game.tells_left = (rules.tells_per_round,) * rules.players
    game.suspects_left = (rules.suspects_per_round,) * rules.players
    game._signals = (new_signal(signs[0], 0, ()), new_signal(signs[1], 0, ()))
    game._ledger = amend(
        ledger,
        deals=ledger.deals + 1,
        dealer=dealer,
        stock=stock,
        discard=(),
        sign_changes_left=sign_changes(rules),
    )
    game.events += (_dealt(game.clock, dealer, hands, signs),)
