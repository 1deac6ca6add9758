"""From a view back to a state that it could have come from."""

from collections.abc import Mapping
from random import Random
from typing import SupportsIndex, TypeAlias

from jackpot.engine import calling, dealing, signing
from jackpot.engine.access import assemble
from jackpot.engine.state import GameState, OpenCall, Signal
from jackpot.errors import InvalidValue
from jackpot.model.cards import DECK, Card, Hand, sort_cards
from jackpot.model.events import Fired
from jackpot.model.phases import Beat
from jackpot.model.seats import Team, as_seat, partners, seats_of, team_of
from jackpot.model.time import later
from jackpot.model.values import show
from jackpot.views.view import Observation, not_an_observation

Known: TypeAlias = (
    Mapping[Card, SupportsIndex] | Mapping[str, SupportsIndex] | Mapping[Card | str, SupportsIndex]
)


def imagine(
    view: Observation,
    rng: Random,
    *,
    known: Known | None = None,
    named: SupportsIndex | None = None,
) -> GameState:
    """A random state that fits a view, for a bot to search from.

    Unseen cards, the other team's sign, a caller and the seed are drawn evenly from ``rng``.
    Nothing is inferred from how the others have played: `CardTracker.imagine
    <jackpot.bots.CardTracker.imagine>` does that.

    :param known: Cards, each with the seat that is known to hold it.
    :param named: The seat that the call on the table names. If it is an opponent, their sign is
        taken to be its last tell before the call. Its cards are drawn like any others.
    :raises InvalidValue: If ``known`` or ``named`` contradicts the view.

    >>> import jackpot as jp
    >>> view = jp.observe(jp.apply(jp.new_game(seed=7), jp.Deal(), 0), 3)
    >>> jp.observe(imagine(view, Random(1)), 3) == view
    True
    """
    if type(view) is not Observation:
        raise not_an_observation(view)
    if not isinstance(rng, Random):
        raise InvalidValue(f"rng must be a random.Random, not {show(rng)}")
    hands, stock = _cards(view, rng, {} if known is None else known)
    target = None if named is None else _named(view, named)
    signals = (_signal(view, rng, Team.A, target), _signal(view, rng, Team.B, target))
    return assemble(
        rules=view.rules,
        clock=view.clock,
        phase=view.phase,
        holder=view.holder,
        hands=hands,
        passes=view.passes,
        moves=view.moves,
        tell_log=view.tell_log,
        tells_left=view.tells_left,
        suspects_left=view.suspects_left,
        beat=view.beat,
        events=(),
        started=bool(view.deals or view.clock or view.early_end),
        call=view.beat and _call(view, rng, view.beat, signals[view.beat.team], target),
        signals=signals,
        seed=rng.getrandbits(128),
        tells=view.tells,
        deals=view.deals,
        dealer=view.dealer,
        stock=stock,
        discard=view.discard,
        score=view.score,
        last_round=view.last_round,
        winner=view.winner,
        early_end=view.early_end,
        sign_changes_left=view.sign_changes_left,
    )


def _cards(
    view: Observation, rng: Random, known: Known
) -> tuple[tuple[Hand, ...], tuple[Card, ...]]:
    if not isinstance(known, Mapping):
        raise InvalidValue(f"known must map cards to seats, not be a {type(known).__name__}")
    players = view.rules.players
    places: dict[Card, int | None] = dict.fromkeys(view.discard)
    places.update(dict.fromkeys(view.hand, view.seat))
    for name, holder in known.items():
        card, seat = Card.parse(name), as_seat(holder, players)
        if places.setdefault(card, seat) != seat:
            raise InvalidValue(f"known gives {card} to seat {seat}, but it is somewhere else")

    unseen = [card for card in DECK if card not in places]
    rng.shuffle(unseen)
    hands = []
    for seat in range(players):
        hand = [card for card, place in places.items() if place == seat]
        size = dealing.hand_size(seat, view.holder)
        if len(hand) > size:
            raise InvalidValue(f"known gives seat {seat} {len(hand)} cards, but it holds {size}")
        hands.append(sort_cards(hand + [unseen.pop() for _ in range(size - len(hand))]))
    return tuple(hands), tuple(unseen[: view.stock_size])


def _named(view: Observation, named: SupportsIndex) -> int:
    seat = as_seat(named, view.rules.players)
    if view.beat is None:
        raise InvalidValue(f"named is seat {seat}, but no call is on the table")
    if team_of(seat) is not view.beat.team or view.named not in (None, seat):
        raise InvalidValue(f"named is seat {seat}, but the call on the table is not for that seat")
    if view.named is None and not _callers(view, seat):
        raise InvalidValue(f"named is seat {seat}, but only this seat could have called for it")
    return seat


def _callers(view: Observation, target: int) -> list[int]:
    return [seat for seat in partners(target, view.rules.players) if seat != view.seat]


def _before_the_call(view: Observation, beat: Beat) -> tuple[float, tuple[Fired, ...]]:
    """When the call was made, and the tells fired by then."""
    at = later(beat.ends_at, -view.rules.beat_length)
    return at, tuple(fired for fired in view.tell_log if fired.at <= at)


def _signal(view: Observation, rng: Random, team: Team, target: int | None) -> Signal:
    if team is view.team:
        return Signal(view.sign, view.sign_since, view.signed)
    sign = (rng.choice(view.tells),) if view.deals else ()
    if view.beat and view.beat.team is team:
        _, earlier = _before_the_call(view, view.beat)
        sign = next(((fired.tell,) for fired in reversed(earlier) if fired.seat == target), sign)
    return signing.signal_from(team, sign, 0, view.tell_log, view.rules)


def _call(
    view: Observation, rng: Random, beat: Beat, signal: Signal, target: int | None
) -> OpenCall:
    rules = view.rules
    if view.named is not None:
        seat, target = view.seat, view.named
    elif target is not None:
        seat = rng.choice(_callers(view, target))
    else:
        seat = rng.choice([s for s in seats_of(beat.team, rules.players) if s != view.seat])
        target = rng.choice(partners(seat, rules.players))
    at, earlier = _before_the_call(view, beat)
    then = signing.signal_from(beat.team, signal.sign, signal.since, earlier, rules)
    return calling.open_call(seat, target, then, at, rules)
