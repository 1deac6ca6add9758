"""The table as a spectator, a player and a commentator see it (V1, V3)."""

from typing import Any, SupportsIndex, final

import attrs

from jackpot.engine.access import ledger_of, open_call_of, signals_of
from jackpot.engine.legality import why_not_set_sign
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.model.cards import Card, Hand
from jackpot.model.events import EarlyEnd, Fault, Fired, RoundEnded
from jackpot.model.phases import Beat, Phase, Signed
from jackpot.model.pickling import may_gain_fields
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, BySeat, Seat, Team, as_seat
from jackpot.model.speedups import draft_of
from jackpot.model.tells import Sign, Tell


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


# A view is written as a draft and then frozen, as a state is.
_PublicDraft, _SeatDraft, _RevealedDraft = map(draft_of, (PublicView, Observation, RevealedView))


def spectate(state: GameState) -> PublicView:
    """The table as someone with no seat sees it."""
    if type(state) is not GameState:
        raise not_a_state(state)
    view: PublicView = _public(_PublicDraft(), state, state.clock)
    view.__class__ = PublicView
    return view


def observe(state: GameState, seat: SupportsIndex) -> Observation:
    """The table as one seat sees it, which is safe to send to that seat.

    >>> import jackpot as jp
    >>> view = observe(jp.apply(jp.new_game(seed=7), jp.Deal(), 0), 3)
    >>> view.team, len(view.hand), view.holder, view.stock_size
    (<Team.B: 'B'>, 4, 0, 19)
    """
    if type(state) is not GameState:
        raise not_a_state(state)
    return observe_at(state, as_seat(seat, state.rules.players), state.clock)


def observe_at(state: GameState, seat: int, clock: float) -> Observation:
    """A checked seat's view at a later time, before which nothing is due."""
    signal, call = signals_of(state)[SIDES[seat]], open_call_of(state)
    view = _public(_SeatDraft(), state, clock)
    view.seat = seat
    view.team = SEAT_TEAMS[seat]
    view.hand = state.hands[seat]
    view.sign = signal.sign
    view.sign_since = signal.since
    view.signed = signal.signed
    view.named = call.target if call and call.seat == seat else None  # B2
    view.may_set_sign = why_not_set_sign(seat, view.phase, view.sign_changes_left) is None
    view.__class__ = Observation
    return view  # type: ignore[no-any-return]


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
    view, call = _public(_RevealedDraft(), state, state.clock), open_call_of(state)
    view.hands = state.hands
    view.signs = state.signs
    view.call = call and RevealedCall(call.seat, call.target, call.sign_fault)
    view.__class__ = RevealedView
    return view  # type: ignore[no-any-return]


def _public(view: Any, state: GameState, clock: float) -> Any:
    """Write what everyone may see (V1). A draft starts empty, so it holds only what is put in."""
    ledger = ledger_of(state)
    view.clock = clock
    view.rules = state.rules
    view.phase = state.phase
    view.holder = state.holder
    view.tell_log = state.tell_log
    view.tells_left = state.tells_left
    view.suspects_left = state.suspects_left
    view.passes = state.passes
    view.moves = state.moves
    view.beat = state.beat
    view.tells = ledger.tells
    view.deals = ledger.deals
    view.dealer = ledger.dealer
    view.discard = ledger.discard
    view.score = ledger.score
    view.winner = ledger.winner
    view.early_end = ledger.early_end
    view.last_round = ledger.last_round
    view.sign_changes_left = ledger.sign_changes_left
    view.stock_size = len(ledger.stock)
    return view


def not_an_observation(value: object) -> InvalidValue:
    """The error for a state or anything else that was given in place of a seat's view."""
    given = type(value).__name__
    return InvalidValue(f"view must be an Observation, from observe(state, seat), not a {given}")
