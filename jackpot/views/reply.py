"""What a room says to a client."""

from typing import Literal, TypeAlias, final

import attrs

from jackpot.errors import Reason
from jackpot.model.pickling import may_gain_fields
from jackpot.model.seats import Seat
from jackpot.views.frame import Frame
from jackpot.views.view import PublicView

Request: TypeAlias = Literal["rematch", "concede"]
"""What a client may ask of a room, beside an action."""


@final
@may_gain_fields
@attrs.frozen
class Refusal:
    """Why a room did not do what a client asked."""

    code: Reason
    """The cause, for programs. `describe` puts it into another language."""
    message: str
    """A sentence to show to the player, as text."""


@final
@may_gain_fields
@attrs.frozen(kw_only=True)
class Reply:
    """A room's message to one client. Get one from `Room.receive` or `Room.update`."""

    cursor: str
    """What the client now knows. It sends this with its next message, and never reads it."""
    game: int
    """Which of the room's games this is, from 1."""
    frame: Frame
    """The table to draw. Its news starts from the client's cursor, or else from the first deal."""
    key: str | None
    """The key of the message that this answers, if that had one."""
    refused: Refusal | None
    """Why that message was not carried out, if it was not."""
    conceding: frozenset[Seat] = frozenset()
    """Those of this seat's own team who are asking to concede."""
    ended: PublicView | None = None
    """How the game before this one ended, for a client whose cursor was from that game."""
