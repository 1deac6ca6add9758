"""From one seat's news to the news that another seat might have had.

The blanks that the other seat could see are filled by going back in time from an imagined state.
Each hidden pass is undone with the card that is most urgently needed to agree with an earlier
sighting. The events are then redacted for that seat, as real ones are.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, SupportsIndex

from attrs import evolve

from jackpot.engine import dealing
from jackpot.engine.access import open_call_of
from jackpot.engine.passing import four_in
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.cards import DECK, Card, sort_cards
from jackpot.model.events import (
    Called,
    CallSettled,
    Dealt,
    Event,
    Fault,
    Passed,
    SignChanged,
    Suspected,
)
from jackpot.model.seats import SEAT_TEAMS, SIDES, as_seat, seats_of
from jackpot.model.values import show
from jackpot.views.audiences import SEEN_BY
from jackpot.views.redaction import redact


def imagine_news(
    world: GameState, seat: SupportsIndex, news: Iterable[Event], rng: Random
) -> tuple[Event, ...]:
    """The news that another seat might have had. ``observe(world, seat)`` is its view.

    Give both to a new aid or bot, to see the game from that seat. Public events stay as they are,
    and your own secrets are taken out. What only that seat saw is guessed: its cards lead to its
    hand in ``world`` wherever the two can agree, and its sign is the same all round.

    :param world: A state from `imagine`.
    :param news: All of your news up to that state, from the start of the game or of a round. A
        secret that you have filled in yourself is kept.

    >>> import jackpot as jp
    >>> state, rng = jp.apply(jp.new_game(seed=7), jp.Deal(), 0), Random(1)
    >>> world = jp.imagine(jp.observe(state, 0), rng)
    >>> [dealt] = imagine_news(world, 1, jp.news(state, 0), rng)
    >>> dealt.hands[0], dealt.hands[1] == world.hands[1]
    (None, True)
    """
    if type(world) is not GameState:
        raise not_a_state(world)
    seat = as_seat(seat, world.rules.players)
    if not isinstance(rng, Random):
        raise InvalidValue(f"rng must be a random.Random, not {show(rng)}")
    events = list(news) if isinstance(news, Iterable) else [news]
    for event in events:
        if type(event) not in SEEN_BY:
            raise InvalidValue(f"news must be a list of events, not hold {show(event)}")
        if type(event) is Dealt and len(event.hands) != world.rules.players:
            sizes = f"{len(event.hands)} players, and world has {world.rules.players}"
            raise InvalidValue(f"news is from a table of {sizes}")
    starts = [place for place, event in enumerate(events) if type(event) is Dealt or not place]
    filled: list[Event] = []
    for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
        latest = end == len(events)
        with_cards = _with_cards(events[start:end], world, seat, rng, latest=latest)
        filled += _with_signs_and_calls(with_cards, world, seat, rng, latest=latest)
    return redact(filled, seat)


class _Sighting(NamedTuple):
    """Whether the seat held a card just after an event, with that event's place in the round."""

    held: bool
    place: int


def _sightings(events: Sequence[Event], seat: int) -> Iterator[dict[Card, _Sighting]]:
    """Before each event, and after the last, the latest sighting of each card at this seat."""
    latest: dict[Card, _Sighting] = {}
    for place, event in enumerate(events):
        yield latest
        held, gone = _Sighting(held=True, place=place), _Sighting(held=False, place=place)
        if type(event) is Passed:
            if event.card and seat in (event.seat, event.to):
                latest = latest | {event.card: held if event.to == seat else gone}
        elif type(event) is Suspected and event.target == seat:
            not_held = DECK if event.drawn is not None or not event.lost else event.lost
            kept = [card for card in event.hand if card not in event.lost]
            latest = dict.fromkeys(not_held, gone) | dict.fromkeys(
                [*kept, *(event.drawn or ())], held
            )
        elif type(event) is CallSettled and event.target == seat:
            latest = dict.fromkeys(DECK, gone) | dict.fromkeys(event.hand, held)
        elif type(event) is Dealt and (hand := event.hands[seat]):
            latest = dict.fromkeys(DECK, gone) | dict.fromkeys(hand, held)
    yield latest


def _with_cards(
    events: Sequence[Event], world: GameState, seat: int, rng: Random, *, latest: bool
) -> list[Event]:
    """A round's events, with the cards that the seat was dealt, drew, got and passed."""
    *before, last_seen = _sightings(events, seat)
    spare = _spare_cards(events, rng)
    hand = list(world.hands[seat]) if latest else _last_hand(events, seat, last_seen, spare)
    filled = []
    for event, seen in zip(reversed(events), reversed(before), strict=True):
        if type(event) is Passed and event.seat == seat:
            card = event.card or _card_passed(hand, seen, spare, rng)
            hand, event = [*(c for c in hand if c is not card), card], evolve(event, card=card)
        elif type(event) is Passed and event.to == seat:
            card = event.card or _card_received(hand, seen, rng)
            hand, event = [c for c in hand if c is not card], evolve(event, card=card)
        elif type(event) is Suspected and event.target == seat:
            new = [card for card in (*hand, *spare) if card not in event.hand]
            drawn = event.drawn or sort_cards(list(dict.fromkeys(new))[: len(event.lost)])
            hand, event = list(event.hand), evolve(event, drawn=drawn)
        elif type(event) is Dealt and not event.hands[seat]:
            cards = list(dict.fromkeys((*hand, *spare)))[: dealing.hand_size(seat, event.dealer)]
            hands = (*event.hands[:seat], sort_cards(cards), *event.hands[seat + 1 :])
            event = evolve(event, hands=hands)
        filled.append(event)
    return filled[::-1]


def _spare_cards(events: Sequence[Event], rng: Random) -> list[Card]:
    """The deck in a random order, with the cards that were never seen first."""
    seen: set[Card | None] = set()
    for event in events:
        if type(event) is Passed:
            seen.add(event.card)
        elif type(event) is Suspected:
            seen.update(event.hand, event.drawn or ())
        elif type(event) is Dealt:
            seen.update(card for hand in event.hands for card in hand or ())
    return sorted(DECK, key=lambda card: (card in seen) + rng.random())


def _last_hand(
    events: Sequence[Event], seat: int, seen: dict[Card, _Sighting], spare: list[Card]
) -> list[Card]:
    """A hand to end an earlier round with: the cards last seen in it, and others to fill it."""
    holders = [
        e.to if type(e) is Passed else e.dealer for e in events if isinstance(e, Passed | Dealt)
    ]
    held = sorted((card for card in seen if seen[card].held), key=lambda card: -seen[card].place)
    others = sorted((card for card in spare if card not in held), key=seen.__contains__)
    return [*held, *others][: dealing.hand_size(seat, holders[-1] if holders else -1)]


def _card_passed(
    hand: list[Card], seen: dict[Card, _Sighting], spare: list[Card], rng: Random
) -> Card:
    """A card that the seat was seen to hold and no longer does, or one of a suit it is short of."""
    gone = [card for card in spare if card not in hand]
    if missing := [card for card in gone if card in seen and seen[card].held]:
        return max(missing, key=lambda card: seen[card].place)
    suits = [card.suit for card in hand]
    free = [card for card in gone if card not in seen] or gone
    return min(free[: len(DECK) // 4], key=lambda card: suits.count(card.suit) + rng.random())


def _card_received(hand: list[Card], seen: dict[Card, _Sighting], rng: Random) -> Card:
    """A card that the seat was seen not to hold, or else, as often as not, the one it passed on."""
    if new := [card for card in hand if card in seen and not seen[card].held]:
        return max(reversed(new), key=lambda card: seen[card].place)
    if unseen := [card for card in hand if card not in seen]:
        return unseen[-1] if rng.random() < 0.5 else rng.choice(unseen)
    return min(hand or DECK, key=lambda card: seen[card].place if card in seen else 0)


def _with_signs_and_calls(
    events: Sequence[Event], world: GameState, seat: int, rng: Random, *, latest: bool
) -> list[Event]:
    """A round's events, with what the seat knew of its team's signs and calls."""
    team, side = SEAT_TEAMS[seat], SIDES[seat]
    sign = world.signs[side] if latest else (rng.choice(world.tells),)
    call = open_call_of(world) if latest else None
    named = call and (call.seat, call.target)  # Of the next call back, if it is known.
    filled = []
    for event in reversed(events):
        if type(event) is Dealt and not event.signs[side]:
            event = evolve(event, signs=(sign, sign))
        elif type(event) is SignChanged and event.team is team and event.sign is None:
            event = evolve(event, seat=rng.choice(seats_of(team, world.rules.players)), sign=sign)
        elif type(event) is CallSettled:
            named = event.seat, event.target
            if not event.won and event.fault is None:
                event = evolve(event, fault=Fault.NO_SIGN if four_in(event.hand) else Fault.NO_FOUR)
        elif type(event) is Called:
            if named and event.seat is None:
                event = evolve(event, seat=named[0], target=named[1])
            named = None
        filled.append(event)
    return filled[::-1]
