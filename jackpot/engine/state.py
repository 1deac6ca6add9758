"""The state of a game. Layers above the engine reach its private parts through `access`."""

from __future__ import annotations

import attrs

from jackpot.errors import InvalidValue
from jackpot.model.cards import Card, Hand
from jackpot.model.events import EarlyEnd, Event, Fault, Fired, RoundEnded
from jackpot.model.phases import Beat, Phase, Signed
from jackpot.model.pickling import may_gain_fields
from jackpot.model.rules import Rules
from jackpot.model.seats import Team
from jackpot.model.tells import Sign, Tell


@may_gain_fields
@attrs.frozen(repr=False)
class Ledger:
    """The parts of a state that few steps change. The states in between share one."""

    seed: int
    tells: tuple[Tell, ...]
    deals: int
    dealer: int
    stock: tuple[Card, ...]
    discard: tuple[Card, ...]
    score: tuple[int, int]
    last_round: RoundEnded | None
    winner: Team | None
    sign_changes_left: tuple[int, int] | None = None
    early_end: EarlyEnd | None = None


@may_gain_fields
@attrs.frozen(repr=False)
class Signal:
    """A team's sign, how long the tell log was when it was set, and who has signed since."""

    sign: Sign
    since: int
    signed: tuple[Signed, ...]


@may_gain_fields
@attrs.frozen(repr=False)
class OpenCall:
    """The secret half of a call. The sign is judged as the call is made (C2)."""

    seat: int
    target: int
    sign_fault: Fault | None


@may_gain_fields
@attrs.frozen(repr=False)
class GameState:
    """One moment of a game, secrets included, so it stays on the host.

    A state is deeply immutable, hashable and picklable. Get one from `new_game`, `arrange`,
    `apply` or `imagine`; its constructor is private. What is per seat is a tuple by seat, what is
    per team is an (A, B) pair, and times are seconds.
    """

    rules: Rules
    """The table's options."""
    clock: float
    """The time of the last step, or 0 before the first."""
    phase: Phase
    """Where the game stands."""
    holder: int | None
    """The seat with five cards, or ``None`` before the first deal."""
    hands: tuple[Hand, ...]
    """Secret: each seat's cards, sorted."""
    passes: int
    """Passes in this round."""
    moves: int
    """Passes, tells, calls and suspects in this game."""
    tell_log: tuple[Fired, ...]
    """This round's tells, oldest first."""
    tells_left: tuple[int, ...]
    """Each seat's tells left in this round."""
    suspects_left: tuple[int, ...]
    """Each seat's suspects left in this round."""
    beat: Beat | None
    """The running beat, if a call is on the table."""
    events: tuple[Event, ...]
    """Secret: what the last step did, in full. Players get `news` instead."""
    _started: bool
    _call: OpenCall | None
    _signals: tuple[Signal, Signal]
    _ledger: Ledger

    @property
    def tells(self) -> tuple[Tell, ...]:
        """The table's tells."""
        return self._ledger.tells

    @property
    def deals(self) -> int:
        """How many rounds have been dealt."""
        return self._ledger.deals

    @property
    def dealer(self) -> int:
        """The seat that dealt this round, or that will deal the first."""
        return self._ledger.dealer

    @property
    def discard(self) -> tuple[Card, ...]:
        """The cards that caught players have lost since the last shuffle, oldest first."""
        return self._ledger.discard

    @property
    def score(self) -> tuple[int, int]:
        """Each team's letters."""
        return self._ledger.score

    @property
    def winner(self) -> Team | None:
        """The team that won the game. ``None`` until it is over, and if nobody did."""
        return self._ledger.winner

    @property
    def early_end(self) -> EarlyEnd | None:
        """Whether the game was conceded or abandoned, and ``None`` if it was neither."""
        return self._ledger.early_end

    @property
    def last_round(self) -> RoundEnded | None:
        """How the latest finished round ended."""
        return self._ledger.last_round

    @property
    def sign_changes_left(self) -> tuple[int, int] | None:
        """Each team's sign changes left in this round, or ``None`` if there is no limit."""
        return self._ledger.sign_changes_left

    @property
    def signs(self) -> tuple[Sign, Sign]:
        """Secret: each team's sign."""
        return self._signals[0].sign, self._signals[1].sign

    @property
    def stock(self) -> tuple[Card, ...]:
        """Secret: the undealt cards, top first."""
        return self._ledger.stock

    def __repr__(self) -> str:
        return (
            f"<GameState {self.phase}: {self.rules.players} players, deal {self.deals}, "
            f"score {self.score[0]}-{self.score[1]}, move {self.moves}, clock {self.clock}>"
        )


def not_a_state(value: object) -> InvalidValue:
    """The error for a view, a table or anything else that was given in place of a state."""
    return InvalidValue(f"state must be a GameState, not a {type(value).__name__}")
