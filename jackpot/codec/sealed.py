"""Lines of JSON with a last line of checksums, which is how a snapshot shows any damage.

What an editor or a database does to a text is no damage: a byte-order mark, other line ends, blank
lines, and spaces around a line. Those are taken off before the checksums are worked out.
"""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from jackpot.codec import converter
from jackpot.codec.lines import parse_line, read_first_line
from jackpot.codec.stored_table import StoredEnd
from jackpot.codec.text import as_text, render
from jackpot.errors import DecodeError

MAX_LINE = 2_000_000
MAX_DEPTH = 200


def seal(first: object, rest: Sequence[str]) -> list[str]:
    """The lines of a value, of what follows it, and of their checksums."""
    lines = [render(converter.write(first)), *rest]
    return [*lines, _last_line(lines)]


def unseal(lines: Sequence[str], kind: type, tag: str) -> tuple[Any, Sequence[str]]:
    """What `seal` was given, if the lines are just as it wrote them."""
    if not lines:
        raise DecodeError("line 1: the snapshot is empty")
    data = parse_line(lines[0], 1, max_line=MAX_LINE, max_depth=MAX_DEPTH)
    first = read_first_line(data, kind, tag, 1)
    if lines[-1] != _last_line(lines[:-1]):
        raise DecodeError(
            "the snapshot's checksums do not hold: it was cut short, damaged, edited, or rewritten "
            "by a JSON tool"
        )
    return first, lines[1:-1]


def joined(lines: Sequence[str]) -> str:
    return "\n".join([*lines, ""])


def split(text: str | bytes, max_size: int) -> list[str]:
    """The lines of a text, as they were written."""
    return list(filter(None, map(str.strip, as_text(text, max_size).splitlines())))


def _last_line(lines: Sequence[str]) -> str:
    sums = [crc32(joined(part).encode(errors="replace")) for part in (lines[:1], lines[1:])]
    return render(converter.write(StoredEnd(*sums)))
