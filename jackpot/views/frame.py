"""One message from a table to a client."""

from typing import final

import attrs

from jackpot.model.actions import PlayerAction, Source
from jackpot.model.events import Event
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import Seat
from jackpot.views.view import Observation, PublicView


@final
@may_gain_fields
@attrs.frozen(kw_only=True)
class Frame:
    """All that one client needs to draw the table. Get one from `Table.frame`.

    Its times are game time, so a countdown is any of them less ``now``, and stops in a pause.
    """

    view: Observation | PublicView
    """What the seat sees, or a spectator, as of ``now``."""
    news: tuple[Event, ...]
    """What has happened since the client's last frame."""
    cursor: int
    """Where the news ends. The client sends it back as ``since``, and as ``seen``."""
    legal: tuple[PlayerAction, ...]
    """The seat's `legal_actions`. There are none in a pause, or while a bot has the seat."""
    letters: tuple[str, ...]
    """The word's letters, of which each team has as many as its score."""
    paused: bool
    """Whether game time is stopped."""
    bot_seats: frozenset[Seat]
    """The seats that bots are playing."""
    now: float
    """The game time."""
    next_deal_at: float | None
    """When the next deal is due, between rounds."""
    idle_pass_at: float | None
    """When the table will pass for the holder, if it is going to."""
    sources: tuple[Source | None, ...] = ()
    """For each of ``news``, who acted for its ``seat``, as in `Record.sources`.

    It is ``None`` for an event that shows this client no ``seat``.
    """
