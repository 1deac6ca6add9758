"""Jig: be the first to play all your cards, in runs of up to four.

The only choice is the lead. The rest of a run is forced, so `apply` plays it out for everyone.
"""

from collections.abc import Container

from attrs import evolve, frozen

from jackpot import DECK, Card

from .events import Dealt, Event, GameEnded, Played, RunEnded
from .table import Reason, Refused, check, deal_out, out_of_turn, put, shuffled

PLAYERS = range(2, 9)
LONGEST_RUN = 4
ACE = 14


@frozen(kw_only=True)
class State:
    hands: tuple[frozenset[Card], ...]
    gone: frozenset[Card] = frozenset()
    turn: int | None


@frozen(kw_only=True)
class View:
    seat: int
    hand: frozenset[Card]
    hand_sizes: tuple[int, ...]
    gone: frozenset[Card]
    turn: int | None


def new_game(players: int, seed: int) -> tuple[State, list[Event]]:
    """Deal all 52 cards, even if unevenly (JI1). A game is one deal, so the seed is not kept."""
    check("players", players, PLAYERS)
    hands = deal_out(shuffled(DECK, seed=seed, deal=0), players=players, dealer=0)
    return State(hands=hands, turn=1), [Dealt(dealer=0)]


def observe(state: State, seat: int) -> View:
    """What one seat knows (AR2)."""
    check("seat", seat, range(len(state.hands)))
    return View(
        seat=seat,
        hand=state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        gone=state.gone,
        turn=state.turn,
    )


def refusal(view: View, card: Card) -> Reason | None:
    """Why this card cannot be led, or None. The leader may lead any that they hold (JI2)."""
    if reason := out_of_turn(view.seat, view.turn):
        return reason
    return None if card in view.hand else Reason.CARD_NOT_HELD


def legal_actions(view: View) -> list[Card]:
    return [card for card in sorted(view.hand) if not refusal(view, card)]


def next_card(card: Card) -> Card:
    """The next higher card of the suit. Runs turn the corner, from the ace to the two (JI2)."""
    return Card(2 if card.rank == ACE else card.rank + 1, card.suit)


def run_from(lead: Card, gone: Container[Card]) -> list[Card]:
    """A run ends at four cards, or when its next card is gone (JI3)."""
    run = [lead]
    while len(run) < LONGEST_RUN and next_card(run[-1]) not in gone:
        run.append(next_card(run[-1]))
    return run


def apply(state: State, seat: int, lead: Card) -> tuple[State, list[Event]]:
    """Play out a run. Its last player leads next (JI3), unless an empty hand has won (JI4)."""
    if reason := refusal(observe(state, seat), lead):
        raise Refused(reason)
    events: list[Event] = []
    for card in run_from(lead, state.gone):
        holder = next(other for other, hand in enumerate(state.hands) if card in hand)
        hands = put(state.hands, holder, state.hands[holder] - {card})
        state = State(hands=hands, gone=state.gone | {card}, turn=holder)
        events.append(Played(seat=holder, card=card))
        if not hands[holder]:
            scores = put((0,) * len(hands), holder, sum(map(len, hands)))
            return evolve(state, turn=None), [*events, GameEnded(winners=(holder,), scores=scores)]
    return state, [*events, RunEnded()]
