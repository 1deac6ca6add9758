"""Jass for two, three or four: take tricks and show melds, in a race to 1,000.

Two players go straight to the tricks, and draw and meld between them. Three are offered the spare
hand, then meld, then play. Four meld, then play. An action is a card to play, a set of cards to
meld, or a `Word`.
"""

from enum import Enum, StrEnum, auto
from typing import TypeAlias

from attrs import evolve, frozen

from jackpot import Card

from . import events as ev
from .events import Event
from .jass_cards import CARDS, DIX, Meld, melds, points, strict_refusal, winning_card
from .table import Reason, Refused, check, deal_out, out_of_turn, put, shuffled

PLAYERS = range(2, 5)
HAND_SIZE = 9
LAST_TRICK = 10
TARGET = 1000


class Word(StrEnum):
    SWAP = auto()  # The dix for the trump card, or your hand for the spare.
    PASS = auto()  # Leave the spare, or meld no more.


Action: TypeAlias = Card | frozenset[Card] | Word


class Phase(Enum):
    SPARE = auto()
    MELDS = auto()
    TRICKS = auto()


@frozen(kw_only=True)
class State:
    seed: int
    deal: int
    phase: Phase
    hands: tuple[frozenset[Card], ...]
    trump_card: Card
    stock: tuple[Card, ...]  # For two: drawn from the front, with the trump card last.
    spare: frozenset[Card]  # For three.
    trick: tuple[Card, ...] = ()
    taken: tuple[frozenset[Card], ...]
    melds: tuple[tuple[Meld, ...], ...]
    may_meld: bool = False  # For two: the leader has drawn, and has not melded since.
    scores: tuple[int, ...]
    turn: int | None

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def dealer(self) -> int:
        return self.deal % self.players


@frozen(kw_only=True)
class View:
    seat: int
    phase: Phase
    hand: frozenset[Card]
    trump_card: Card
    stock_size: int
    trick: tuple[Card, ...]
    taken: tuple[frozenset[Card], ...]
    melds: tuple[tuple[Meld, ...], ...]
    may_meld: bool
    scores: tuple[int, ...]
    turn: int | None


def new_game(players: int, seed: int) -> tuple[State, list[Event]]:
    check("players", players, PLAYERS)
    return _deal(seed=seed, deal=0, scores=(0,) * players)


def observe(state: State, seat: int) -> View:
    """What one seat knows (AR2)."""
    check("seat", seat, range(state.players))
    return View(
        seat=seat,
        phase=state.phase,
        hand=state.hands[seat],
        trump_card=state.trump_card,
        stock_size=len(state.stock),
        trick=state.trick,
        taken=state.taken,
        melds=state.melds,
        may_meld=state.may_meld or state.phase is Phase.MELDS,
        scores=state.scores,
        turn=state.turn,
    )


def refusal(view: View, action: Action) -> Reason | None:
    """Why this action is not allowed, or None."""
    if reason := out_of_turn(view.seat, view.turn):
        return reason
    trumps = view.trump_card.suit
    match action:
        case Card() if view.phase is Phase.TRICKS:
            if action not in view.hand:
                return Reason.CARD_NOT_HELD
            if view.trick and not view.stock_size:  # While there is a stock, any card goes (JA7).
                return strict_refusal(action, hand=view.hand, led=view.trick[0], trumps=trumps)
            return None
        case frozenset() if view.may_meld:
            meld = melds(trumps).get(action)
            if meld is None or not meld.cards <= view.hand:
                return Reason.NO_SUCH_MELD
            clash = any(map(meld.clashes_with, view.melds[view.seat]))
            return Reason.ALREADY_MELDED if clash else None
        case Word.SWAP if view.phase is Phase.SPARE:
            return None
        case Word.SWAP if view.stock_size and Card(DIX, trumps) in view.hand:
            return None
        case Word.PASS if view.phase is not Phase.TRICKS:
            return None
    return Reason.NOT_NOW


def legal_actions(view: View) -> list[Action]:
    held = [cards for cards in melds(view.trump_card.suit) if cards <= view.hand]
    actions: list[Action] = [*sorted(view.hand), *held, *Word]
    return [action for action in actions if not refusal(view, action)]


def apply(state: State, seat: int, action: Action) -> tuple[State, list[Event]]:
    """Act, then call out for a player with 1,000 (JA6), or else draw or deal if it is time."""
    if reason := refusal(observe(state, seat), action):
        raise Refused(reason)
    match action:
        case Card():
            state, events = _play(state, seat, action)
        case frozenset():
            state, events = _meld(state, seat, melds(state.trump_card.suit)[action])
        case Word.SWAP:
            state, events = _swap(state, seat)
        case Word.PASS:
            state, events = _pass(state, seat), []

    scores = state.scores
    if max(scores) >= TARGET:  # An action scores for one player only, so there is no tie.
        ended = ev.GameEnded(winners=(scores.index(max(scores)),), scores=scores)
        return evolve(state, turn=None), [*events, ended]
    if not any(state.hands):
        state, dealt = _deal(seed=state.seed, deal=state.deal + 1, scores=scores)
        return state, [*events, ev.DealEnded(scores=scores), *dealt]
    if state.stock and isinstance(last := events[-1], ev.TookTrick):
        state, drawn = _draw(state, winner=last.seat)
        return state, [*events, *drawn]
    return state, events


def _deal(*, seed: int, deal: int, scores: tuple[int, ...]) -> tuple[State, list[Event]]:
    """Nine each. The next card is trumps (JA7, JA10), or with four the dealer's last (JA11)."""
    players = len(scores)
    dealer = deal % players
    deck = shuffled(CARDS, seed=seed, deal=deal)
    dealt, rest = deck[: HAND_SIZE * players], deck[HAND_SIZE * players :]
    trump_card = rest[0] if rest else dealt[-1]
    state = State(
        seed=seed,
        deal=deal,
        phase={2: Phase.TRICKS, 3: Phase.SPARE, 4: Phase.MELDS}[players],
        hands=deal_out(dealt, players=players, dealer=dealer),
        trump_card=trump_card,
        stock=(*rest[1:], trump_card) if players == 2 else (),
        spare=frozenset(rest if players == 3 else ()),
        taken=(frozenset(),) * players,
        melds=((),) * players,
        scores=scores,
        turn=dealer if players == 3 else (dealer + 1) % players,
    )
    return state, [ev.Dealt(dealer=dealer, trump_card=trump_card)]


def _swap(state: State, seat: int) -> tuple[State, list[Event]]:
    """The whole hand for the spare, which ends the offer (JA10), or the dix (JA8)."""
    hand = state.hands[seat]
    if state.phase is Phase.SPARE:
        state = evolve(state, hands=put(state.hands, seat, state.spare), spare=hand)
        return _begin(state, Phase.MELDS), [ev.TookSpare(seat=seat)]
    card, dix = state.trump_card, Card(DIX, state.trump_card.suit)
    hands = put(state.hands, seat, hand - {dix} | {card})
    state = evolve(state, hands=hands, trump_card=dix, stock=(*state.stock[:-1], dix))
    return state, [ev.TookTrumpCard(seat=seat, card=card, for_dix=True)]


def _pass(state: State, seat: int) -> State:
    """The offer goes once round the table from the dealer, and melding from the dealer's left."""
    left = (seat + 1) % state.players
    if state.phase is Phase.SPARE and left == state.dealer:
        return _begin(state, Phase.MELDS)
    if state.phase is Phase.MELDS and seat == state.dealer:
        return _begin(state, Phase.TRICKS)
    return evolve(state, turn=left)


def _begin(state: State, phase: Phase) -> State:
    return evolve(state, phase=phase, turn=(state.dealer + 1) % state.players)


def _meld(state: State, seat: int, meld: Meld) -> tuple[State, list[Event]]:
    """Show a meld. It scores at once for a trick's winner (JA9), and otherwise waits (JA12)."""
    shown = put(state.melds, seat, (*state.melds[seat], meld))
    state = evolve(state, melds=shown, may_meld=False)
    events: list[Event] = [ev.Melded(seat=seat, cards=meld.cards)]
    if not state.taken[seat]:
        return state, events
    scores = put(state.scores, seat, state.scores[seat] + meld.points)
    return evolve(state, scores=scores), [*events, ev.MeldsScored(seat=seat, points=meld.points)]


def _play(state: State, seat: int, card: Card) -> tuple[State, list[Event]]:
    """Play a card. A full trick scores (JA3), and so do melds that waited for one (JA12)."""
    left = (seat + 1) % state.players
    trick, trumps = (*state.trick, card), state.trump_card.suit
    hands = put(state.hands, seat, state.hands[seat] - {card})
    events: list[Event] = [ev.Played(seat=seat, card=card)]
    if len(trick) < state.players:
        return evolve(state, hands=hands, trick=trick, may_meld=False, turn=left), events

    # The trick has come full circle, so the seat on the left is the one that led it.
    winner = (left + trick.index(winning_card(trick, trumps))) % state.players
    won = sum(points(card, trumps) for card in trick) + (0 if any(hands) else LAST_TRICK)
    events.append(ev.TookTrick(seat=winner, points=won))
    waiting = 0 if state.taken[winner] else sum(meld.points for meld in state.melds[winner])
    if waiting:
        events.append(ev.MeldsScored(seat=winner, points=waiting))
    taken = put(state.taken, winner, state.taken[winner].union(trick))
    scores = put(state.scores, winner, state.scores[winner] + won + waiting)
    return evolve(state, hands=hands, trick=(), taken=taken, scores=scores, turn=winner), events


def _draw(state: State, *, winner: int) -> tuple[State, list[Event]]:
    """The trick's winner draws first (JA7), and may then meld, after the last draw too (JA9)."""
    loser = 1 - winner
    first, second, *stock = state.stock
    hands = put(state.hands, winner, state.hands[winner] | {first})
    hands = put(hands, loser, hands[loser] | {second})
    state = evolve(state, hands=hands, stock=tuple(stock), may_meld=True)
    return state, [] if stock else [ev.TookTrumpCard(seat=loser, card=second, for_dix=False)]
