"""One game of a contest, on the machine that plays it: its result, and any forfeit's cause."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

import attrs

from jackpot.arena.entrants import Entrant
from jackpot.arena.entrants.sources import Manifest
from jackpot.arena.errors import Cause
from jackpot.arena.fixtures import Failure, Fixture, Thinking, play_fixture
from jackpot.arena.report.results import Forfeit
from jackpot.model.seats import team_of

_PYTHONS_ORDER = "most recent call last"
_DUMP = re.compile(r"(?s).*^(?:Current thread 0x|Traceback \()", re.M)
_FILE_IS_MISSING = re.compile(
    r"No such file|Permission denied|No module named|Cannot find module|Could not find or load"
)
_LONGEST_CODE = 200
_LONGEST_MESSAGE = 500  # The bot has a hand in it, and the folder's lines have a limit.


@attrs.frozen(kw_only=True)
class NotPlayed:
    """A game that this machine or a mistyped name prevented, through no fault of a bot's."""

    name: str
    """The entrant that it could not run."""
    problem: str


@attrs.frozen(kw_only=True)
class Judged:
    """What comes back of a game."""

    winner: str | None
    letters: tuple[int, int]
    forfeit: Forfeit | None
    thinking: tuple[Thinking, ...]
    record: str
    output: Mapping[int, bytes]
    """What each seat printed."""
    manifests: tuple[Manifest, ...]
    """Each team's files as the game ended, on the machine that played it."""


def play_and_judge(fixture: Fixture) -> Judged | NotPlayed:
    """Play a game. A bot that stops it forfeits."""
    played = play_fixture(fixture)
    record, failure, forfeit = played.record, played.failure, None
    winner = record.final.winner
    if failure is not None:
        team = team_of(failure.error.seat)
        if (cause := _cause_of(failure)) is None:
            return NotPlayed(name=fixture.teams[team].name, problem=failure.problem)
        forfeit, winner = _as_forfeit(failure, cause, fixture.teams[team]), team.other
        # Or its replay would stop short, and not say why.
        event = f"{record.tags['event']}: {forfeit.name} forfeits ({cause})"
        record = attrs.evolve(record, tags={**record.tags, "event": event})
    return Judged(
        winner=None if winner is None else fixture.teams[winner].name,
        letters=record.final.score,
        forfeit=forfeit,
        thinking=played.thinking,
        record=record.dumps(),
        output=played.output,
        manifests=tuple(team.sources.manifest() for team in fixture.teams if team.sources),
    )


def _cause_of(failure: Failure) -> Cause | None:
    if failure.process is not None:
        return failure.process.cause
    if failure.error.answer is not None and failure.error.__cause__ is not None:
        return Cause.ILLEGAL
    return Cause.CRASH if failure.trace else Cause.STALL


def _as_forfeit(failure: Failure, cause: Cause, entrant: Entrant) -> Forfeit:
    files = entrant.sources.files() if entrant.sources else {}
    # A traceback that was printed says more than where ``act`` is, if the bot died of it.
    last_words = "" if cause in (Cause.ILLEGAL, Cause.STALL) else failure.output
    advice = ""
    if _FILE_IS_MISSING.search(last_words):
        advice = ". It has only its own files: list any others with files = [...]"
    elif "MemoryError" in last_words:
        advice = ". It may have needed more than the contest's memory = ..."
    return Forfeit(
        name=entrant.name,
        seat=failure.error.seat,
        cause=cause,
        message=failure.problem[: _LONGEST_MESSAGE - len(advice)] + advice,
        line=_line_in(last_words, files) or _line_in(failure.place_of_act, files),
        output=failure.output,
    )


def _line_in(text: str, files: Mapping[str, Path]) -> str:
    """The innermost of an entrant's own lines that a traceback names, in most languages' forms."""
    if dump := _DUMP.match(text):
        text = text[dump.end() :]
    places = list(_places(text, files))
    if not places:
        return ""
    name, number = places[-1 if _PYTHONS_ORDER in text else 0]
    try:
        lines = files[name].read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError:
        lines = []
    code = "".join(lines[number - 1 : number]).strip()[:_LONGEST_CODE]
    return f"{name}:{number}: {code}".removesuffix(": ")


def _places(text: str, files: Mapping[str, Path]) -> Iterator[tuple[str, int]]:
    """Each file and line that the text names."""
    spellings = {name: _spellings(name) for name in files}
    for found in re.finditer(r'(?:", line | line |:)(\d{1,9})', text):
        named = (name for name, each in spellings.items() if text.endswith(each, 0, found.start()))
        if name := max(named, key=len, default=None):
            yield name, int(found[1])


def _spellings(name: str) -> tuple[str, ...]:
    # A dump of a stuck Python spells out what is not ASCII, and Java names no folder.
    escaped = name.encode("ascii", "backslashreplace").decode()
    return name, str(Path(name)), escaped, quote(name, errors="replace"), f"({Path(name).name}"
