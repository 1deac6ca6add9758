"""The table as a spectator and as a player see it (V1)."""

from collections.abc import Callable
from typing import Any, SupportsIndex, final

import attrs

from jackpot.engine.legality import SIGN_PHASE
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model import quick
from jackpot.model.cards import Card, Hand
from jackpot.model.events import Fired, RoundEnded
from jackpot.model.phases import Beat, Phase, Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, Team, as_seat
from jackpot.model.tells import Sign, Tell


@attrs.frozen
class PublicView:
    """What everyone can see, as plain immutable data. Get one from `spectate`."""

    rules: Rules
    """The table's options."""
    tells: tuple[Tell, ...]
    """The table's tells."""
    clock: float
    """The time of this view."""
    phase: Phase
    """Where the game stands."""
    deals: int
    """How many rounds have been dealt."""
    dealer: int
    """The seat that dealt this round, or 0 before the first deal."""
    holder: int | None
    """The seat with five cards, or ``None`` before the first deal."""
    tell_log: tuple[Fired, ...]
    """This round's tells, oldest first."""
    tells_left: tuple[int, ...]
    """Each seat's tells left in this round."""
    suspects_left: tuple[int, ...]
    """Each seat's suspects left in this round."""
    discard: tuple[Card, ...]
    """The cards that caught players have lost since the last shuffle, oldest first."""
    stock_size: int
    """How many cards are in the stock."""
    passes: int
    """Passes in this round."""
    moves: int
    """Passes, tells, calls and suspects in this game."""
    score: tuple[int, int]
    """Team A's letters and team B's."""
    winner: Team | None
    """The team that won the game. ``None`` until it is over, and after a draw."""
    beat: Beat | None
    """The running beat, if a call is on the table."""
    last_round: RoundEnded | None
    """How the latest finished round ended."""


@final
@attrs.frozen
class Observation(PublicView):
    """What one seat can see: a `PublicView` and its own secrets. Get one from `observe`.

    The secrets are its ``hand``, its team's ``sign``, who of its team has ``signed`` and until when
    they can be called for, and whom it ``named`` if the open call is its own.
    """

    seat: int
    """Whose view this is."""
    team: Team
    """This seat's team."""
    hand: Hand
    """This seat's cards, sorted."""
    sign: Sign
    """This team's sign."""
    sign_since: int
    """How long ``tell_log`` was when the sign was set. Only later tells count towards it (S5)."""
    signed: tuple[Signed, ...]
    """Those of this team who have signed, this seat included, in seat order."""
    named: int | None
    """The target of this seat's own open call."""
    may_set_sign: bool
    """Whether `SetSign` is allowed now."""


_blank_public_view = quick.draft_of(PublicView)
_blank_observation = quick.draft_of(Observation)


def spectate(state: GameState) -> PublicView:
    """The table as someone with no seat sees it."""
    if type(state) is not GameState:
        raise not_a_state(state)
    return _build(state, None, state.clock)  # type: ignore[no-any-return]


def observe(state: GameState, seat: SupportsIndex) -> Observation:
    """The table as one seat sees it, which is safe to send to that seat.

    >>> import jackpot as jp
    >>> view = observe(jp.apply(jp.new_game(seed=7), jp.Deal(), 0), 3)
    >>> view.team, len(view.hand), view.holder, view.stock_size
    (<Team.B: 'B'>, 4, 0, 19)
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    if type(seat) is not int or not 0 <= seat < state.rules.players:
        seat = as_seat(seat, state.rules.players)
    return observe_at(state, seat, state.clock)


def _build(state: GameState, seat: int | None, clock: float) -> Any:
    """Fill a blank view field by field, so that it holds nothing that is not listed here."""
    view = _blank_public_view() if seat is None else _blank_observation()
    ledger = state._ledger
    view.rules = state.rules
    view.tells = ledger.tells
    view.clock = clock
    view.phase = state.phase
    view.deals = ledger.deals
    view.dealer = ledger.dealer
    view.holder = state.holder
    view.tell_log = state.tell_log
    view.tells_left = state.tells_left
    view.suspects_left = state.suspects_left
    view.discard = ledger.discard
    view.stock_size = len(ledger.stock)
    view.passes = state.passes
    view.moves = state.moves
    view.score = ledger.score
    view.winner = ledger.winner
    view.beat = state.beat
    view.last_round = ledger.last_round
    if seat is None:
        view.__class__ = PublicView
        return view

    signal, call = state._signals[SIDES[seat]], state._call
    view.seat = seat
    view.team = SEAT_TEAMS[seat]
    view.hand = state.hands[seat]
    view.sign = signal.sign
    view.sign_since = signal.since
    view.signed = signal.signed
    view.named = call.target if call and call.seat == seat else None  # B2
    view.may_set_sign = state.phase is SIGN_PHASE
    view.__class__ = Observation
    return view


observe_at: Callable[[GameState, int, float], Observation] = _build
"""A checked seat's view at a later time, before which nothing is due."""


def not_an_observation(value: object) -> InvalidValue:
    """The error for a state or anything else that was given in place of a seat's view."""
    given = type(value).__name__
    return InvalidValue(f"view must be an Observation, from observe(state, seat), not a {given}")
