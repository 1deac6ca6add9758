"""The private parts of a state, for the layers that must show, store or imagine them.

Only the engine knows how a state is laid out. All others read these and the public attributes.
"""

from jackpot.engine.state import GameState, Ledger, OpenCall, Signal
from jackpot.model.cards import Card, Hand
from jackpot.model.events import EarlyEnd, Event, Fired, RoundEnded
from jackpot.model.phases import Beat, Phase
from jackpot.model.rules import Rules
from jackpot.model.seats import Team
from jackpot.model.tells import Tell


def ledger_of(state: GameState) -> Ledger:
    """The parts that few steps change, the seed and the stock among them."""
    return state._ledger


def seed_of(state: GameState) -> int:
    """What decides every shuffle to come."""
    return state._ledger.seed


def signals_of(state: GameState) -> tuple[Signal, Signal]:
    """Each team's sign, and who has signed it."""
    return state._signals


def open_call_of(state: GameState) -> OpenCall | None:
    """Who made the call on the table, and for whom."""
    return state._call


def has_started(state: GameState) -> bool:
    """Whether there has been a step. The first may have any time (K1)."""
    return state._started


def assemble(
    *,
    rules: Rules,
    seed: int,
    tells: tuple[Tell, ...],
    started: bool,
    clock: float,
    phase: Phase,
    deals: int,
    dealer: int,
    holder: int | None,
    passes: int,
    moves: int,
    score: tuple[int, int],
    winner: Team | None,
    early_end: EarlyEnd | None,
    last_round: RoundEnded | None,
    hands: tuple[Hand, ...],
    stock: tuple[Card, ...],
    discard: tuple[Card, ...],
    signals: tuple[Signal, Signal],
    tell_log: tuple[Fired, ...],
    tells_left: tuple[int, ...],
    suspects_left: tuple[int, ...],
    sign_changes_left: tuple[int, int] | None,
    beat: Beat | None,
    call: OpenCall | None,
    events: tuple[Event, ...],
) -> GameState:
    """A state from its parts, unchecked. None has a default, so no caller can forget a new one."""
    return GameState(
        rules=rules,
        clock=clock,
        phase=phase,
        holder=holder,
        hands=hands,
        passes=passes,
        moves=moves,
        tell_log=tell_log,
        tells_left=tells_left,
        suspects_left=suspects_left,
        beat=beat,
        events=events,
        started=started,
        call=call,
        signals=signals,
        ledger=Ledger(
            seed=seed,
            tells=tells,
            deals=deals,
            dealer=dealer,
            stock=stock,
            discard=discard,
            score=score,
            last_round=last_round,
            winner=winner,
            early_end=early_end,
            sign_changes_left=sign_changes_left,
        ),
    )
