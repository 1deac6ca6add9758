"""Tricks for speed in the engine. Each is tested against a plain version."""

from math import floor
from typing import Any

import attrs

from jackpot.engine.state import GameState, Ledger, OpenCall, Signal
from jackpot.errors import Reason
from jackpot.model import speedups
from jackpot.model.cards import Hand
from jackpot.model.events import Event, Fired
from jackpot.model.phases import Beat, Phase
from jackpot.model.rules import Rules
from jackpot.model.time import MAX_CLOCK, MIN_CLOCK, as_clock

# `legal_actions` meets these all the time, and on Python 3.11 an enum's members are slow to read.
NOT_HOLDER, PASS_IN_BEAT = Reason.NOT_HOLDER, Reason.PASS_IN_BEAT
CALL_IN_BEAT, OWN_BEAT = Reason.CALL_IN_BEAT, Reason.OWN_BEAT
SIGN_IN_BEAT = Reason.SIGN_IN_BEAT

amend = speedups.evolver(Ledger)
new_signal = speedups.constructor(Signal)


class Draft(speedups.Writable, GameState):
    """The next state while a step writes it.

    Assigning its ``__class__`` freezes it before anyone else sees it: see `jackpot.model.speedups`.
    """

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


def thaw(state: GameState, clock: Any) -> Draft:
    """The draft of a step at this time, in which nothing has happened yet. It checks the time."""
    game: Draft = Draft()
    game.rules = state.rules
    if type(clock) is float and MIN_CLOCK <= clock <= MAX_CLOCK:  # `as_clock`, without two calls.
        game.clock = floor(clock * 1000.0 + 0.5) / 1000
    else:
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


READ_PARTS = "ledger, signals, call = state._ledger, state._signals, state._call"
"""A line of generated code that names a state's parts, as `access` gives them, with no call."""


def source_of(name: str) -> str:
    """How generated code, after `READ_PARTS`, reads a public attribute of a state with no call."""
    return f"ledger.{name}" if name in attrs.fields_dict(Ledger) else f"state.{name}"
