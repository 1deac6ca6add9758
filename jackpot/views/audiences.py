"""Who sees each field of each event, in one table.

The table is checked against the classes on import. So a new event, or a new field of one, cannot be
shown to anybody until a line here says who may see it. All others get ``None`` in its place.
"""

from collections.abc import Mapping
from types import NoneType
from typing import TypeAlias, get_args, get_type_hints

import attrs

from jackpot.model import events
from jackpot.model.events import Event
from jackpot.model.seats import SIDES


@attrs.frozen
class Everyone:
    """Every seat, and spectators."""


@attrs.frozen
class Seats:
    """The seats that these fields of the event hold."""

    fields: tuple[str, ...]


@attrs.frozen
class TheTeam:
    """The seats of the event's ``team``."""


@attrs.frozen
class OwnEntry:
    """Of a tuple, each seat sees one entry."""

    places: tuple[int, ...]
    """The place of that entry, by seat."""


Audience: TypeAlias = Everyone | Seats | TheTeam | OwnEntry

ALL = Everyone()
THE_TEAM = TheTeam()
OWN_SEAT = OwnEntry(places=tuple(range(len(SIDES))))
OWN_TEAM = OwnEntry(places=SIDES)


def only(*fields: str) -> Seats:
    return Seats(fields)


SEEN_BY: dict[type, dict[str, Audience]] = {
    events.Dealt: {"at": ALL, "dealer": ALL, "hands": OWN_SEAT, "signs": OWN_TEAM},  # D1, S3
    events.Passed: {"at": ALL, "seat": ALL, "to": ALL, "card": only("seat", "to")},  # P2
    events.Fired: {"at": ALL, "seat": ALL, "tell": ALL},  # S1
    events.SignChanged: {"at": ALL, "team": ALL, "seat": THE_TEAM, "sign": THE_TEAM},  # S4
    events.Called: {  # B2
        "at": ALL,
        "team": ALL,
        "ends_at": ALL,
        "seat": only("seat"),
        "target": only("seat"),
    },
    events.Suspected: {  # X1, X2
        "at": ALL,
        "seat": ALL,
        "target": ALL,
        "hand": ALL,
        "caught": ALL,
        "lost": ALL,
        "drawn": only("target"),
    },
    events.Reshuffled: {"at": ALL},  # X4
    events.CallCancelled: {"at": ALL, "team": ALL, "target": ALL},  # B5
    events.CallSettled: {  # B6
        "at": ALL,
        "team": ALL,
        "seat": ALL,
        "target": ALL,
        "hand": ALL,
        "won": ALL,
        "fault": THE_TEAM,
    },
    events.RoundEnded: {"at": ALL, "outcome": ALL, "winner": ALL},  # E1, E2
    events.GameEnded: {"at": ALL, "winner": ALL, "early_end": ALL},  # E1, E3 to E5
}

IN_EVERY_VIEW = (events.Fired, events.RoundEnded)
"""A view holds these whole, in its ``tell_log`` and ``last_round``, so they can have no secret."""


def check_table(table: Mapping[type, Mapping[str, Audience]]) -> None:
    """Raise a TypeError unless every class of event has sound audiences."""
    for cls in get_args(Event):
        check_audiences(cls, table.get(cls, {}))


def check_audiences(cls: type, audiences: Mapping[str, Audience]) -> None:
    """Raise a TypeError unless every field has an audience, and each secret one can be hidden."""
    hints = get_type_hints(cls)
    if undecided := sorted(hints.keys() ^ audiences.keys()):
        raise TypeError(f"SEEN_BY and {cls.__name__} disagree on the field {undecided[0]}")
    for name, audience in audiences.items():
        if not isinstance(audience, Audience):
            raise TypeError(f"{cls.__name__}.{name} needs an audience, not {audience!r}")
        hidden = get_args(hints[name])[0] if isinstance(audience, OwnEntry) else hints[name]
        if audience != ALL and (NoneType not in get_args(hidden) or cls in IN_EVERY_VIEW):
            raise TypeError(f"{cls.__name__}.{name} is secret, but cannot be hidden")


check_table(SEEN_BY)
