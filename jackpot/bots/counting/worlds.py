"""Dealing the hidden cards by the odds.

Each hand's shape is drawn from its own odds, among the shapes that the cards left can still make.
The surest hands go first. Ranks then go where they were last seen, as far as the shapes allow.
"""

from collections.abc import Iterable, Mapping
from math import fsum
from random import Random

from jackpot import (
    DECK,
    Card,
    Event,
    Observation,
    Passed,
    Suspected,
    partners,
    signed_in_time,
    team_of,
)
from jackpot.bots.counting import hand_odds
from jackpot.bots.counting.hand_odds import SUITS, Odds, Shape, shape_of, shapes_of


def draw_named(
    view: Observation, hands: Mapping[int, Odds], named: Mapping[int, float], rng: Random
) -> int | None:
    """Whom the call on the table names, if it is taken to be good. That seat can have a four."""
    if view.beat is None:
        return None
    if view.named is not None:
        return view.named
    odds = {seat: chance for seat, chance in named.items() if team_of(seat) is view.beat.team}
    if not odds and view.beat.team is view.team:
        odds = {signed.seat: 1.0 for signed in signed_in_time(view) or view.signed}
    good = fsum(odds.values())
    possible = {
        seat: chance
        for seat, chance in odds.items()
        if chance
        and hand_odds.chance_of_a_four(hands[seat])
        and partners(seat, view.rules.players) != (view.seat,)  # This seat did not call.
    }
    if not possible or rng.random() >= good:
        return None
    return rng.choices(list(possible), list(possible.values()))[0]


def last_seen(events: Iterable[Event]) -> dict[Card, int]:
    """The seat at which each card of a round was last seen."""
    seats: dict[Card, int] = {}
    for event in events:
        if type(event) is Passed and event.card:
            seats[event.card] = event.to
        elif type(event) is Suspected:
            seats.update(dict.fromkeys(event.hand, event.target))
            for card in event.lost:
                del seats[card]
    return seats


def draw_cards(
    view: Observation,
    rng: Random,
    *,
    hands: Mapping[int, Odds],
    fours: Mapping[int, float],
    known: Mapping[Card, int],
    seen_at: Mapping[Card, int],
) -> dict[Card, int]:
    """A seat for the cards of the other hands. A hand that no likely shape fits is left short."""
    places = dict(known)
    placed = {*known, *view.hand, *view.discard}
    free = [card for card in DECK if card not in placed]
    left = list(shape_of(free))
    needs: dict[int, list[int]] = {}
    others = [seat for seat in hands if seat != view.seat]
    others.sort(key=lambda seat: (fours.get(seat) != 1, -max(hands[seat]) / fsum(hands[seat])))
    for seat in others:
        has = shape_of(card for card in known if known[card] == seat)
        if shape := _draw_shape(hands[seat], fours.get(seat), rng, has=has, left=left):
            needs[seat] = [count - had for count, had in zip(shape, has, strict=True)]
            left = [count - taken for count, taken in zip(left, needs[seat], strict=True)]

    free.sort(key=lambda card: (card not in seen_at) + rng.random())  # A seen card is in a hand.
    for card in free:
        seat, suit = seen_at.get(card, view.seat), SUITS[card.suit]
        if seat in needs and needs[seat][suit]:
            places[card] = seat
            needs[seat][suit] -= 1
    gaps = [[seat for seat in needs for _ in range(needs[seat][suit])] for suit in SUITS.values()]
    for seats in gaps:
        rng.shuffle(seats)
    for card in free:
        if card not in places and (seats := gaps[SUITS[card.suit]]):
            places[card] = seats.pop()
    return places


def _draw_shape(
    hand: Odds, four: float | None, rng: Random, *, has: Shape, left: list[int]
) -> Shape | None:
    a, b, c, d = (range(had, had + more + 1) for had, more in zip(has, left, strict=True))
    odds = {
        shape: chance
        for shape, chance in zip(shapes_of(hand), hand, strict=True)
        if chance and shape[0] in a and shape[1] in b and shape[2] in c and shape[3] in d
    }
    if four is not None:  # What the count knows for certain still stands.
        made = rng.random() < four
        odds = {shape: odds[shape] for shape in odds if (max(shape) >= 4) == made} or odds
    return rng.choices(list(odds), list(odds.values()))[0] if odds else None
