"""The next state, while a step writes it.

A state is frozen, and a rule is easiest to read as plain assignments. So each step copies the state
into a `Draft`, the rules write on that, and it is frozen before anyone else sees it. A refusal just
drops the draft.
"""

from typing import SupportsFloat

from jackpot.engine.state import GameState, Ledger, OpenCall, Signal
from jackpot.model.cards import Hand
from jackpot.model.events import Event, Fired
from jackpot.model.phases import Beat, Phase
from jackpot.model.rules import Rules
from jackpot.model.speedups import Writable, constructor, evolver
from jackpot.model.time import as_clock

amend = evolver(Ledger)
"""``attrs.evolve``, for the parts of a state that few steps change."""
new_signal = constructor(Signal)


class Draft(Writable, GameState):
    """A state that can be written. Assigning `GameState` to its ``__class__`` freezes it."""

    __slots__ = ()

    rules: Rules
    clock: float
    phase: Phase
    holder: int | None
    hands: tuple[Hand, ...]
    passes: int
    moves: int
    tell_log: tuple[Fired, ...]
    tells_left: tuple[int, ...]
    suspects_left: tuple[int, ...]
    beat: Beat | None
    events: tuple[Event, ...]
    _started: bool
    _call: OpenCall | None
    _signals: tuple[Signal, Signal]
    _ledger: Ledger


def thaw(state: GameState, clock: SupportsFloat) -> Draft:
    """The draft of a step at this time, in which nothing has happened yet. It checks the time."""
    game: Draft = Draft()
    game.rules = state.rules
    game.clock = as_clock(clock)
    game.phase = state.phase
    game.holder = state.holder
    game.hands = state.hands
    game.passes = state.passes
    game.moves = state.moves
    game.tell_log = state.tell_log
    game.tells_left = state.tells_left
    game.suspects_left = state.suspects_left
    game.beat = state.beat
    game.events = ()
    game._started = True
    game._call = state._call
    game._signals = state._signals
    game._ledger = state._ledger
    return game
