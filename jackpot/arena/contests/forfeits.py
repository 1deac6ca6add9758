"""From a bot's failure to its cause and its line of code."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from jackpot.arena.contests.entrants import CODE
from jackpot.arena.contests.results import Forfeit
from jackpot.arena.isolation.failures import Cause
from jackpot.arena.isolation.seats import RemoteBot
from jackpot.errors import IllegalAction
from jackpot.hosting.failure import BotError
from jackpot.model.values import show

_PYTHONS_ORDER = "most recent call last"
_DUMP = re.compile(r"(?s).*^(?:Current thread 0x|Traceback \()", re.M)
_LONGEST_CODE = 200


def as_forfeit(
    error: BotError, name: str, bot: RemoteBot | None, files: Mapping[str, Path]
) -> Forfeit | None:
    """The forfeit that an error stands for, or ``None`` if the bot is not to blame."""
    if bot is None:
        return None
    if bot.failure is not None:
        cause, message = bot.failure
    elif isinstance(error.__cause__, IllegalAction):
        answer = repr(error.answer) if len(repr(error.answer)) < 200 else show(error.answer)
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
        name=name, seat=error.seat, cause=cause, message=message, line=line, output=output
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
    for found in re.finditer(r'(?:", line | line |:)(\d{1,9})', text):
        before = text[: found.start()]
        for name, path in files.items():
            # A dump of a stuck Python spells out what is not ASCII, and Java names no folder.
            escaped = str(path).encode("ascii", "backslashreplace").decode()
            spellings = str(path), escaped, path.as_uri(), name, f"({path.name}"
            if CODE.search(name) and before.endswith(spellings):
                yield found.start(), name, int(found[1])
                break
