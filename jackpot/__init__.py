"""The rules of Jackpot, the Nigerian real-time team card game, with pluggable bots.

The public API is the names here, and those in the ``__all__`` of ``jackpot.bots``,
``jackpot.codec``, ``jackpot.review``, ``jackpot.arena``, ``jackpot.testing`` and ``jackpot.rl``.
Every other module is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from jackpot.bot import Bot, BotFactory, Wait
from jackpot.engine.calling import next_deadline
from jackpot.engine.opening import arrange, new_game
from jackpot.engine.passing import four_in
from jackpot.engine.reducer import apply, refusal
from jackpot.engine.state import GameState
from jackpot.errors import DecodeError, IllegalAction, InvalidValue, JackpotError, Reason
from jackpot.hosting.failure import BotError
from jackpot.hosting.room import Room
from jackpot.hosting.table import Table
from jackpot.hosting.virtual import play
from jackpot.model.actions import (
    Action,
    Call,
    Concede,
    Deal,
    Fire,
    Pass,
    PlayerAction,
    SetSign,
    Suspect,
    Tick,
)
from jackpot.model.cards import DECK, Card, Suit
from jackpot.model.events import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    EarlyEnd,
    Event,
    Fault,
    Fired,
    GameEnded,
    Outcome,
    Passed,
    Reshuffled,
    RoundEnded,
    SignChanged,
    Suspected,
)
from jackpot.model.pace import Pace
from jackpot.model.phases import Beat, Phase, Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import Team, next_seat, opponents, partners, seating, team_of
from jackpot.model.tells import Tell
from jackpot.notebook import add_displays as _add_displays
from jackpot.record import Record
from jackpot.views.choices import legal_actions, signed_in_time, tells_to_sign
from jackpot.views.frame import Frame
from jackpot.views.imagined_news import imagine_news
from jackpot.views.imagining import imagine
from jackpot.views.narration import describe
from jackpot.views.redaction import news
from jackpot.views.reply import Refusal, Reply
from jackpot.views.view import (
    Observation,
    PublicView,
    RevealedCall,
    RevealedView,
    observe,
    reveal,
    spectate,
)

__all__ = [
    "DECK",
    "Action",
    "Beat",
    "Bot",
    "BotError",
    "BotFactory",
    "Call",
    "CallCancelled",
    "CallSettled",
    "Called",
    "Card",
    "Concede",
    "Deal",
    "Dealt",
    "DecodeError",
    "EarlyEnd",
    "Event",
    "Fault",
    "Fire",
    "Fired",
    "Frame",
    "GameEnded",
    "GameState",
    "IllegalAction",
    "InvalidValue",
    "JackpotError",
    "Observation",
    "Outcome",
    "Pace",
    "Pass",
    "Passed",
    "Phase",
    "PlayerAction",
    "PublicView",
    "Reason",
    "Record",
    "Refusal",
    "Reply",
    "Reshuffled",
    "RevealedCall",
    "RevealedView",
    "Room",
    "RoundEnded",
    "Rules",
    "SetSign",
    "SignChanged",
    "Signed",
    "Suit",
    "Suspect",
    "Suspected",
    "Table",
    "Team",
    "Tell",
    "Tick",
    "Wait",
    "apply",
    "arrange",
    "describe",
    "four_in",
    "imagine",
    "imagine_news",
    "legal_actions",
    "new_game",
    "news",
    "next_deadline",
    "next_seat",
    "observe",
    "opponents",
    "partners",
    "play",
    "refusal",
    "reveal",
    "seating",
    "signed_in_time",
    "spectate",
    "team_of",
    "tells_to_sign",
]

_add_displays()

# ``jp.codec`` and its peers load on first use, which keeps ``import jackpot`` quick.
if _TYPE_CHECKING:
    from jackpot import arena as arena
    from jackpot import bots as bots
    from jackpot import codec as codec
    from jackpot import review as review
else:

    def __getattr__(name: str) -> object:
        if name in ("arena", "bots", "codec", "review"):
            return _import_module(f"jackpot.{name}")
        raise AttributeError(f"module 'jackpot' has no attribute {name!r}")
