"""Reading what a client says to a room."""

from collections.abc import Mapping
from contextlib import suppress

from jackpot.codec import converter
from jackpot.codec.messages import ClientMessage
from jackpot.codec.text import as_text, check_size, parse
from jackpot.errors import DecodeError, InvalidValue
from jackpot.model.log import as_key

MAX_SIZE = 4_000
MAX_DEPTH = 32


def read_message(text: object) -> tuple[ClientMessage, str | None]:
    """A message, and what is wrong with it. Of a bad one, only a sound cursor and key are kept."""
    data: object = None
    try:
        if isinstance(text, str | bytes | bytearray):
            data = parse(as_text(text, MAX_SIZE), MAX_DEPTH)
        else:
            check_size(text, MAX_SIZE)
            data = text
        return converter.read(data, ClientMessage), None
    except DecodeError as error:
        given, key = data if isinstance(data, Mapping) else {}, None
        with suppress(InvalidValue):
            key = as_key(given.get("key"))
        cursor = given.get("cursor")
        return ClientMessage(cursor if isinstance(cursor, str) else None, key), str(error)
