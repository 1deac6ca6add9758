"""Joker Hearts: take as few hearts as you can, and above all not the joker."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from jackpot import DECK, Card, Suit

from .events import DealEnded, Dealt, Event, GameEnded, Played, TookTrick
from .joker import JOKER, AnyCard, suit_and_rank
from .table import Reason, Refused, check, deal_out, out_of_turn, put, shuffled

PLAYERS = range(4, 5)
CARDS: tuple[AnyCard, ...] = tuple(JOKER if card is Card.parse("2H") else card for card in DECK)
JOKER_COST = 5
LIMIT = 50


@frozen(kw_only=True)
class State:
    seed: int
    deal: int
    hands: tuple[frozenset[AnyCard], ...]
    trick: tuple[AnyCard, ...] = ()
    gone: frozenset[AnyCard] = frozenset()
    scores: tuple[int, ...]
    turn: int | None


@frozen(kw_only=True)
class View:
    seat: int
    hand: frozenset[AnyCard]
    trick: tuple[AnyCard, ...]
    gone: frozenset[AnyCard]
    scores: tuple[int, ...]
    turn: int | None


def new_game(players: int, seed: int) -> tuple[State, list[Event]]:
    """Four play, with the joker in place of the two of hearts (JH1)."""
    check("players", players, PLAYERS)
    return _deal(seed=seed, deal=0, scores=(0,) * players)


def observe(state: State, seat: int) -> View:
    """What one seat knows (AR2)."""
    check("seat", seat, range(len(state.hands)))
    return View(
        seat=seat,
        hand=state.hands[seat],
        trick=state.trick,
        gone=state.gone,
        scores=state.scores,
        turn=state.turn,
    )


def refusal(view: View, card: AnyCard) -> Reason | None:
    """Why this card cannot be played, or None. Follow suit (JH2), the joker as a heart (JH3)."""
    if reason := out_of_turn(view.seat, view.turn):
        return reason
    if card not in view.hand:
        return Reason.CARD_NOT_HELD
    led = (view.trick[0] if view.trick else card).suit
    if card.suit is not led and any(held.suit is led for held in view.hand):
        return Reason.MUST_FOLLOW
    return None


def legal_actions(view: View) -> list[AnyCard]:
    return [card for card in sorted(view.hand, key=suit_and_rank) if not refusal(view, card)]


def winning_card(trick: Sequence[AnyCard]) -> AnyCard:
    """The highest of the suit led (JH2), or the highest heart if the joker is there (JH3)."""
    suit = Suit.HEARTS if JOKER in trick else trick[0].suit
    return max((card for card in trick if card.suit is suit), key=suit_and_rank)


def cost(cards: Iterable[AnyCard]) -> int:
    """One for each heart, and five in all for the joker (JH4)."""
    return sum(JOKER_COST if card == JOKER else 1 for card in cards if card.suit is Suit.HEARTS)


def apply(state: State, seat: int, card: AnyCard) -> tuple[State, list[Event]]:
    """Play a card, and settle the trick, the deal and the game if it is their last."""
    if reason := refusal(observe(state, seat), card):
        raise Refused(reason)
    players = len(state.hands)
    left = (seat + 1) % players
    trick = (*state.trick, card)
    hands = put(state.hands, seat, state.hands[seat] - {card})
    events: list[Event] = [Played(seat=seat, card=card)]
    if len(trick) < players:
        return evolve(state, hands=hands, trick=trick, turn=left), events

    # The trick has come full circle, so the seat on the left is the one that led it.
    taker = (left + trick.index(winning_card(trick))) % players
    scores = put(state.scores, taker, state.scores[taker] + cost(trick))
    gone = state.gone.union(trick)
    state = evolve(state, hands=hands, trick=(), gone=gone, scores=scores, turn=taker)
    events.append(TookTrick(seat=taker, points=cost(trick)))
    if any(hands):
        return state, events

    if max(scores) >= LIMIT:  # The lowest score wins, and equal ones share the win (JH5).
        winners = tuple(other for other, score in enumerate(scores) if score == min(scores))
        return evolve(state, turn=None), [*events, GameEnded(winners=winners, scores=scores)]
    state, dealt = _deal(seed=state.seed, deal=state.deal + 1, scores=scores)
    return state, [*events, DealEnded(scores=scores), *dealt]


def _deal(*, seed: int, deal: int, scores: tuple[int, ...]) -> tuple[State, list[Event]]:
    players = len(scores)
    dealer = deal % players
    hands = deal_out(shuffled(CARDS, seed=seed, deal=deal), players=players, dealer=dealer)
    state = State(seed=seed, deal=deal, hands=hands, scores=scores, turn=(dealer + 1) % players)
    return state, [Dealt(dealer=dealer)]
