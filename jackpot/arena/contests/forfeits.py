"""From a bot's failure to its cause and its line of code."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from jackpot.arena.contests.entrants import CODE
from jackpot.arena.contests.results import Forfeit
from jackpot.arena.isolation.failures import Cause
from jackpot.arena.isolation.seats import RemoteBot
from jackpot.hosting.failure import BotError

_PYTHONS_ORDER = "most recent call last"
_DUMP = re.compile(r"(?s).*^(?:Current thread 0x|Traceback \()", re.M)
_LONGEST_CODE = 200
_LONGEST_MESSAGE = 500  # The bot has a hand in it, and the folder's lines have a limit.


def as_forfeit(
    error: BotError, name: str, bot: RemoteBot | None, files: Mapping[str, Path]
) -> Forfeit | None:
    """The forfeit that an error stands for, or ``None`` if the bot is not to blame."""
    if bot is None:
        return None
    if bot.failure is not None:
        cause, message = bot.failure
    elif error.answer is not None and error.__cause__ is not None:
        answer = repr(error.answer)[:_LONGEST_CODE]
        cause, message = Cause.ILLEGAL, f"answered {answer}. {error.__cause__}"
    elif error.__cause__ is None:
        cause, message = Cause.STALL, "holds five cards but never passes"
    else:
        return None
    output = bot.last_output()
    # A traceback that was printed says more than where ``act`` is, if the bot died of it.
    died = cause not in (Cause.ILLEGAL, Cause.STALL)
    line = (_line_in(output, files) if died else "") or _line_in(bot.trace, files)
    return Forfeit(
        name=name,
        seat=error.seat,
        cause=cause,
        message=message[:_LONGEST_MESSAGE],
        line=line,
        output=output,
    )


def _line_in(text: str, files: Mapping[str, Path]) -> str:
    """The innermost of an entrant's own lines that a traceback names, in most languages' forms."""
    if dump := _DUMP.match(text):
        text = text[dump.end() :]
    places = sorted(_places(text, files))
    if not places:
        return ""
    _, name, number = places[-1 if _PYTHONS_ORDER in text else 0]
    try:
        lines = files[name].read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError:
        lines = []
    code = "".join(lines[number - 1 : number]).strip()[:_LONGEST_CODE]
    return f"{name}:{number}: {code}".removesuffix(": ")


def _places(text: str, files: Mapping[str, Path]) -> Iterator[tuple[int, str, int]]:
    """Each place in the text that names a file and a line: its offset, the file and the line."""
    spellings = {name: _spellings(name, path) for name, path in files.items() if CODE.search(name)}
    for found in re.finditer(r'(?:", line | line |:)(\d{1,9})', text):
        named = (name for name, each in spellings.items() if text.endswith(each, 0, found.start()))
        if name := max(named, key=len, default=None):
            yield found.start(), name, int(found[1])


def _spellings(name: str, path: Path) -> tuple[str, ...]:
    # A dump of a stuck Python spells out what is not ASCII, and Java names no folder.
    escaped = str(path).encode("ascii", "backslashreplace").decode()
    return str(path), escaped, path.as_uri(), name, f"({path.name}"
