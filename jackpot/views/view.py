"""The table as a spectator, a player and a commentator see it (V1, V3)."""

from collections.abc import Callable
from typing import Any, SupportsIndex, final

import attrs

from jackpot.engine.access import open_call_of, signals_of
from jackpot.engine.legality import why_not_set_sign
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.cards import Card, Hand
from jackpot.model.events import EarlyEnd, Fault, Fired, RoundEnded
from jackpot.model.phases import Beat, Phase, Signed
from jackpot.model.pickling import may_gain_fields
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, BySeat, Seat, Team, as_seat
from jackpot.model.tells import Sign, Tell
from jackpot.views.speedups import observer


@may_gain_fields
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
    dealer: Seat
    """The seat that dealt this round, or that will deal the first."""
    holder: Seat | None
    """The seat with five cards, or ``None`` before the first deal."""
    tell_log: tuple[Fired, ...]
    """This round's tells, oldest first."""
    tells_left: BySeat[int]
    """Each seat's tells left in this round."""
    suspects_left: BySeat[int]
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
    """The team that won the game. ``None`` until it is over, and if nobody did."""
    beat: Beat | None
    """The running beat, if a call is on the table."""
    last_round: RoundEnded | None
    """How the latest finished round ended."""
    sign_changes_left: tuple[int, int] | None = attrs.field(default=None, kw_only=True)
    """Each team's sign changes left in this round, or ``None`` if there is no limit."""
    early_end: EarlyEnd | None = attrs.field(default=None, kw_only=True)
    """Whether the game was conceded or abandoned, and ``None`` if it was neither."""


@final
@may_gain_fields
@attrs.frozen
class Observation(PublicView):
    """What one seat can see: a `PublicView` and its own secrets. Get one from `observe`.

    The secrets are its ``hand``, its team's ``sign``, who of its team has ``signed`` and until when
    they can be called for, and whom it ``named`` if the open call is its own.
    """

    seat: Seat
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
    named: Seat | None
    """The target of this seat's own open call."""
    may_set_sign: bool
    """Whether `SetSign` is allowed now."""


@final
@may_gain_fields
@attrs.frozen
class RevealedCall:
    """The half of the call on the table that only its caller knows (B2)."""

    seat: Seat
    """Who called."""
    target: Seat
    """Whom they named."""
    sign_fault: Fault | None
    """What was wrong with the sign at the moment of the call, if anything (C2)."""


@final
@may_gain_fields
@attrs.frozen
class RevealedView(PublicView):
    """What a commentator sees: a `PublicView` and this round's secrets. Get one from `reveal`."""

    hands: BySeat[Hand]
    """Each seat's cards, sorted."""
    signs: tuple[Sign, Sign]
    """Team A's sign and team B's."""
    call: RevealedCall | None
    """Who made the call on the table, and for whom."""


# The attributes of a state that everyone may see, just as they are (V1).
_PUBLIC = (
    "rules",
    "tells",
    "phase",
    "deals",
    "dealer",
    "holder",
    "tell_log",
    "tells_left",
    "suspects_left",
    "discard",
    "passes",
    "moves",
    "score",
    "winner",
    "early_end",
    "beat",
    "last_round",
    "sign_changes_left",
)


def spectate(state: GameState) -> PublicView:
    """The table as someone with no seat sees it."""
    if type(state) is not GameState:
        raise not_a_state(state)
    return PublicView(**_public_part(state, state.clock))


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


def reveal(state: GameState) -> RevealedView:
    """The table with every hand and sign face up, for a commentator and for no player (V3).

    It holds neither the seed nor the order of the stock, so it tells nothing of later deals.

    >>> import jackpot as jp
    >>> state = jp.apply(jp.new_game(jp.Rules(players=4), seed=7), jp.Deal(), 0)
    >>> view = reveal(jp.apply(state, jp.Call(1), 2))
    >>> view.hands == state.hands, view.call
    (True, RevealedCall(seat=1, target=3, sign_fault=<Fault.NO_SIGN: 'no_sign'>))
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    call = open_call_of(state)
    return RevealedView(
        **_public_part(state, state.clock),
        hands=state.hands,
        signs=state.signs,
        call=None if call is None else RevealedCall(call.seat, call.target, call.sign_fault),
    )


def _public_part(state: GameState, clock: float) -> dict[str, Any]:
    copied = {name: getattr(state, name) for name in _PUBLIC}
    return copied | {"clock": clock, "stock_size": len(state.stock)}


def observe_plainly(state: GameState, seat: int, clock: float) -> Observation:
    """What `observe_at` means. A view is built up from nothing, so it holds only what is here."""
    signal, call = signals_of(state)[SIDES[seat]], open_call_of(state)
    return Observation(
        **_public_part(state, clock),
        seat=seat,
        team=SEAT_TEAMS[seat],
        hand=state.hands[seat],
        sign=signal.sign,
        sign_since=signal.since,
        signed=signal.signed,
        named=call.target if call and call.seat == seat else None,  # B2
        may_set_sign=why_not_set_sign(seat, state.phase, state.sign_changes_left) is None,
    )


observe_at: Callable[[GameState, int, float], Observation] = observer(Observation, _PUBLIC)
"""A checked seat's view at a later time, before which nothing is due."""


def not_an_observation(value: object) -> InvalidValue:
    """The error for a state or anything else that was given in place of a seat's view."""
    given = type(value).__name__
    return InvalidValue(f"view must be an Observation, from observe(state, seat), not a {given}")
