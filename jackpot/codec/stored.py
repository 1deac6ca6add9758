"""A state and the lines of a record, as they are stored.

These classes are a promise, and the engine's layout is not. When the engine changes, only `store`
and `restore` follow it. `versions` says how they may change themselves.
"""

import attrs

from jackpot.codec.checks import check_seats
from jackpot.codec.errors import Malformed
from jackpot.codec.scalars import Key, Seed
from jackpot.engine.access import assemble, has_started, open_call_of, seed_of, signals_of
from jackpot.engine.invariants import broken_rule
from jackpot.engine.signing import signal_from
from jackpot.engine.state import GameState, OpenCall, Signal
from jackpot.model.actions import Action, Source
from jackpot.model.cards import Card, Hand
from jackpot.model.events import EarlyEnd, Event, Fault, Fired, RoundEnded
from jackpot.model.pace import Pace
from jackpot.model.phases import Beat, Phase
from jackpot.model.rules import Rules
from jackpot.model.seats import BySeat, Seat, Team, team_of
from jackpot.model.tags import NO_TAGS, Tags
from jackpot.model.tells import Sign, Tell


@attrs.frozen(repr=False)
class StoredCall:
    """The call on the table, with how its sign was judged when it was made."""

    seat: Seat
    target: Seat
    sign_fault: Fault | None
    ends_at: float
    suspects_left: int


@attrs.frozen(repr=False)
class StoredState:
    """One moment of a game. It holds every secret, so it stays on the host."""

    rules: Rules
    seed: Seed
    tells: tuple[Tell, ...]
    clock: float | None  # None before the first step, which may have any time (K1).
    phase: Phase
    deals: int
    dealer: Seat
    holder: Seat | None
    passes: int
    moves: int
    score: tuple[int, int]
    winner: Team | None
    last_round: RoundEnded | None
    hands: BySeat[Hand]
    stock: tuple[Card, ...]
    discard: tuple[Card, ...]
    signs: tuple[Sign, Sign]
    signs_since: tuple[int, int]
    tell_log: tuple[Fired, ...]
    tells_left: BySeat[int]
    suspects_left: BySeat[int]
    call: StoredCall | None
    events: tuple[Event, ...]
    sign_changes_left: tuple[int, int] | None = None
    early_end: EarlyEnd | None = None


@attrs.frozen(repr=False)
class RecordHeader:
    """A record's first line. It holds every secret, so it stays on the host."""

    start: GameState
    tags: Tags = NO_TAGS
    pace: Pace | None = None
    bot_seats: frozenset[Seat] = frozenset()
    taken_over: frozenset[Seat] = frozenset()


@attrs.frozen(repr=False)
class RecordStep:
    """A later line of a record: an accepted action, its time, who made it and its key."""

    clock: float
    action: Action
    source: Source | None = None
    key: Key | None = None


@attrs.frozen(repr=False)
class RecordChange:
    """A later line of a record: its tags, its pace and the seats taken over, from here on."""

    tags: Tags
    pace: Pace | None
    taken_over: frozenset[Seat] = frozenset()


def store(state: GameState) -> StoredState:
    beat, made, (a, b) = state.beat, open_call_of(state), signals_of(state)
    call = None
    if beat is not None and made is not None:
        call = StoredCall(made.seat, made.target, made.sign_fault, beat.ends_at, beat.suspects_left)
    return StoredState(
        rules=state.rules,
        seed=seed_of(state),
        tells=state.tells,
        clock=state.clock if has_started(state) else None,
        phase=state.phase,
        deals=state.deals,
        dealer=state.dealer,
        holder=state.holder,
        passes=state.passes,
        moves=state.moves,
        score=state.score,
        winner=state.winner,
        early_end=state.early_end,
        last_round=state.last_round,
        hands=state.hands,
        stock=state.stock,
        discard=state.discard,
        signs=state.signs,
        signs_since=(a.since, b.since),
        tell_log=state.tell_log,
        tells_left=state.tells_left,
        suspects_left=state.suspects_left,
        call=call,
        events=state.events,
        sign_changes_left=state.sign_changes_left,
    )


def restore(stored: StoredState) -> GameState:
    """The state that was stored, if a game can be in it."""
    rules, call = stored.rules, stored.call
    check_seats(stored, rules.players)
    state = assemble(
        rules=rules,
        clock=stored.clock or 0.0,
        phase=stored.phase,
        holder=stored.holder,
        hands=stored.hands,
        passes=stored.passes,
        moves=stored.moves,
        tell_log=stored.tell_log,
        tells_left=stored.tells_left,
        suspects_left=stored.suspects_left,
        beat=None if call is None else Beat(team_of(call.seat), call.ends_at, call.suspects_left),
        events=stored.events,
        started=stored.clock is not None,
        call=None if call is None else OpenCall(call.seat, call.target, call.sign_fault),
        signals=(_signal(stored, Team.A), _signal(stored, Team.B)),
        seed=stored.seed,
        tells=stored.tells,
        deals=stored.deals,
        dealer=stored.dealer,
        stock=stored.stock,
        discard=stored.discard,
        score=stored.score,
        last_round=stored.last_round,
        winner=stored.winner,
        early_end=stored.early_end,
        sign_changes_left=stored.sign_changes_left,
    )
    if problem := broken_rule(state):
        raise Malformed(f"an impossible state: {problem}")
    return state


def _signal(stored: StoredState, team: Team) -> Signal:
    """Work out who has signed. The state is not judged yet, so the engine is spared nonsense."""
    rules, sign, since = stored.rules, stored.signs[team], stored.signs_since[team]
    if len(stored.tell_log) > rules.players * rules.tells_per_round:
        raise Malformed("more tells than a round has", field="tell_log")
    return signal_from(team, sign, since, stored.tell_log, rules) if sign else Signal((), since, ())
