"""Tricks for speed in views and news. Each is tested against a plain version."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from jackpot.engine.legality import (
    why_not_call_for,
    why_not_suspect_of,
)
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, Suspect
from jackpot.model.cards import DECK, Hand
from jackpot.model.events import Fired, Passed
from jackpot.model.seats import SEAT_TEAMS, TABLE_SIZES
from jackpot.model.speedups import draft_of, generate
from jackpot.model.tells import Tell
from jackpot.views.audiences import Audience, OwnEntry, Seats, TheTeam

# Building actions would cost far more than choosing them, so they are built once.
_PASSES = [[Pass(seat, card) for card in DECK] for seat in range(max(TABLE_SIZES))]


def passes_of(seat: int, hand: Hand) -> tuple[Pass, ...]:
    """A pass for each card of a hand of five."""
    a, b, c, d, e = hand
    of = _PASSES[seat]
    return of[a._place], of[b._place], of[c._place], of[d._place], of[e._place]


@lru_cache(maxsize=4096)
def all_but_passes(
    seat: int, players: int, tells: tuple[Tell, ...], call: bool, suspect: bool
) -> tuple[PlayerAction, ...]:
    """A seat's actions, given the tells that it may fire, and whether it may call and suspect."""
    seats = range(players)
    return (
        *(Fire(seat, tell) for tell in tells),
        *(Call(seat, s) for s in seats if call and not why_not_call_for(seat, s, players)),
        *(Suspect(seat, s) for s in seats if suspect and not why_not_suspect_of(seat, s, players)),
    )


def redactor(table: Mapping[type, Mapping[str, Audience]]) -> Any:
    """The function that applies a table of audiences to some events, for one seat.

    It is straight-line code, and copies an event only to hide part of it. Reading the table for
    each event instead makes the learning environments a quarter slower.
    """
    names: dict[str, object] = {"teams": SEAT_TEAMS, "own_entry": _own_entry}
    lines = ["seen = []", "for event in events:", " kind = type(event)"]
    # The commonest events are tried first.
    for place, cls in enumerate(sorted(table, key=lambda cls: cls not in (Passed, Fired))):
        names |= {f"class{place}": cls, f"draft{place}": draft_of(cls)}
        sees_all, values = _hiding(table[cls])
        lines += [
            f" if kind is class{place}:",
            f"  if {sees_all}: seen.append(event); continue",
            f"  new = draft{place}()",
            *(f"  new.{name} = {value}" for name, value in values.items()),
            f"  new.__class__ = class{place}; seen.append(new); continue",
        ]
    lines += [" raise KeyError(kind)", "return tuple(seen)"]
    return generate("events, seat", lines, Passed, **names)


def _hiding(audiences: Mapping[str, Audience]) -> tuple[str, dict[str, str]]:
    """The test of whether a seat sees all of an event, and each field for a seat that does not."""
    values, tests = {}, {}
    for name, audience in audiences.items():
        values[name] = f"event.{name}"
        if isinstance(audience, OwnEntry):
            values[name], tests[name] = f"own_entry(event.{name}, {audience.places}, seat)", "False"
        elif isinstance(audience, Seats):
            tests[name] = f"({' or '.join(f'seat == event.{field}' for field in audience.fields)})"
        elif isinstance(audience, TheTeam):
            tests[name] = "(seat is not None and teams[seat] is event.team)"
    different = list(dict.fromkeys(tests.values()))
    for name, test in tests.items():
        if test != "False":  # With only one test, whoever gets this far has failed it.
            values[name] = f"event.{name} if {test} else None" if different[1:] else "None"
    return " and ".join(different) or "True", values


def _own_entry(entries: tuple[Any, ...], places: tuple[int, ...], seat: int | None) -> Any:
    seen = [None] * len(entries)
    if seat is not None:
        seen[places[seat]] = entries[places[seat]]
    return tuple(seen)
