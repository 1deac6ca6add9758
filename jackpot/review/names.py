"""The names in a record's tags, and other people's text, made fit to show."""

import re
from collections.abc import Iterable, Mapping, Sequence

import attrs

from jackpot.messages import Message, Translations
from jackpot.model.seats import TEAMS

MAX_NAME = 80
MAX_TITLE = 200

# Controls, halves of surrogate pairs, what XML forbids, and marks that reorder the text after them.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")
_NOT_IN_A_KEY = re.compile(r"[\s_\ufeff-]")


def one_line(text: str, limit: int) -> str:
    """Text on one line, with nothing that can move its neighbours, and cut to a length."""
    words = " ".join(_UNFIT.sub(" ", text[: 8 * limit]).split())
    return words if len(words) <= limit else words[: limit - 1] + "…"


@attrs.frozen
class Names:
    """What a game, its seats and its teams are called."""

    event: str
    seats: tuple[str, ...]
    teams: tuple[str, ...]


def names_in(
    tags: Mapping[str, str],
    players: int,
    *,
    shown: int = MAX_NAME,
    translations: Translations | None = None,
) -> Names:
    """The names in a record's tags, whatever the keys' letter case or spacing, or plain ones.

    Seats that share a name get their numbers after it, and teams their letters.

    :param shown: How much of a name is sure to be seen. Names that differ only later are shared.

    >>> names_in({"Seat 1": "Bisi", "TEAM  b": "Lions"}, 4)
    Names(event='Jackpot', seats=('Seat 0', 'Bisi', 'Seat 2', 'Seat 3'), teams=('Team A', 'Lions'))
    """
    loosely = {_bare(key): text for key, text in tags.items()}

    def read(key: str, default: Message, limit: int = MAX_NAME) -> str:
        return one_line(tags.get(key) or loosely.get(_bare(key), ""), limit) or default.text(
            translations
        )

    seats = [read(f"seat {seat}", Message("Seat {seat}", seat=seat)) for seat in range(players)]
    teams = [read(f"team {team}", Message("Team {letter}", letter=team)) for team in TEAMS]
    return Names(
        event=read("event", Message("Jackpot"), MAX_TITLE),
        seats=_told_apart(seats, range(players), shown),
        teams=_told_apart(teams, TEAMS, shown),
    )


def _told_apart(names: Sequence[str], marks: Iterable[object], shown: int) -> tuple[str, ...]:
    starts = [name[:shown] for name in names]
    return tuple(
        f"{name} ({mark})" if starts.count(name[:shown]) > 1 else name
        for name, mark in zip(names, marks, strict=True)
    )


def _bare(key: str) -> str:
    return _NOT_IN_A_KEY.sub("", key).casefold()
