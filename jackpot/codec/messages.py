"""What a client says to a room. Clients depend on its form."""

import attrs

from jackpot.codec.errors import Malformed
from jackpot.codec.scalars import Key
from jackpot.model.actions import PlayerAction
from jackpot.views.reply import Request


@attrs.frozen
class ClientMessage:
    """A client's message to a room. An action or a request needs a cursor and a key."""

    cursor: str | None
    key: Key | None = None
    action: PlayerAction | None = None
    request: Request | None = None


def check_message(message: ClientMessage) -> ClientMessage:
    if message.action and message.request:
        raise Malformed("a message has an action or a request, not both")
    for name in ("cursor", "key"):
        if (message.action or message.request) and getattr(message, name) is None:
            raise Malformed("missing: an action or a request needs one", field=name)
    return message
