"""Tricks for speed in views and news. Each is tested against a plain version."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, cast

from jackpot.engine.legality import why_not_call_for, why_not_set_sign, why_not_suspect_of
from jackpot.engine.speedups import READ_PARTS, source_of
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, Suspect
from jackpot.model.cards import DECK, Hand
from jackpot.model.events import Event
from jackpot.model.seats import SEAT_TEAMS, SIDES, TABLE_SIZES
from jackpot.model.speedups import building, generate
from jackpot.model.tells import Tell
from jackpot.views.audiences import Audience, Everyone, OwnEntry, Seats

# Building actions would cost far more than choosing them, so they are built once.
_PASSES = [[Pass(seat, card) for card in DECK] for seat in range(max(TABLE_SIZES))]
_fire, _call, _suspect = cache(Fire), cache(Call), cache(Suspect)


def passes_of(seat: int, hand: Hand) -> tuple[Pass, ...]:
    """A pass for each card of a hand of five."""
    a, b, c, d, e = hand
    of = _PASSES[seat]
    return of[a._place], of[b._place], of[c._place], of[d._place], of[e._place]


@lru_cache(maxsize=8192)
def all_but_passes(
    seat: int, players: int, tells: tuple[Tell, ...], fire: bool, call: bool, suspect: bool
) -> tuple[PlayerAction, ...]:
    """A seat's tells, calls and suspects, of the kinds that it may use now."""
    seats = range(players)
    return (
        *(_fire(seat, tell) for tell in tells if fire),
        *(_call(seat, s) for s in seats if call and not why_not_call_for(seat, s, players)),
        *(_suspect(seat, s) for s in seats if suspect and not why_not_suspect_of(seat, s, players)),
    )


def observer(cls: type, public: Iterable[str]) -> Any:
    """`view.observe_plainly` as straight-line code, given the names that it copies from a state."""
    values = {name: source_of(name) for name in public} | {
        "clock": "clock",
        "stock_size": f"len({source_of('stock')})",
        "seat": "seat",
        "team": "teams[seat]",
        "hand": "state.hands[seat]",
        "sign": "signal.sign",
        "sign_since": "signal.since",
        "signed": "signal.signed",
        "named": "call.target if call is not None and call.seat == seat else None",
        "may_set_sign": "why_not(seat, new.phase, new.sign_changes_left) is None",
    }
    lines = [READ_PARTS, "signal = signals[sides[seat]]", *building(values)]
    names = {"teams": SEAT_TEAMS, "sides": SIDES, "why_not": why_not_set_sign}
    return generate("state, seat, clock", lines, cls, **names)


def redactor(cls: type, audiences: Mapping[str, Audience]) -> Callable[[Any, int | None], Event]:
    """`audiences.as_seen` for one kind of event, as straight-line code that copies only to hide."""
    values, tests = {}, []
    for name, audience in audiences.items():
        if isinstance(audience, Everyone):
            values[name] = f"event.{name}"
        elif isinstance(audience, OwnEntry):
            values[name] = f"own_entry(event.{name}, {audience.places}, seat)"
            tests.append("False")
        else:
            test = "(seat is not None and teams[seat] is event.team)"
            if isinstance(audience, Seats):
                test = f"({' or '.join(f'seat == event.{field}' for field in audience.fields)})"
            values[name] = f"event.{name} if {test} else None"
            tests.append(test)
    hiding = list(dict.fromkeys(tests))
    if len(hiding) == 1:  # Whoever gets past the first line has failed that one test.
        values = {name: "None" if " if " in value else value for name, value in values.items()}
    lines = [f"if {' and '.join(hiding) or True}: return event", *building(values)]
    redact = generate("event, seat", lines, cls, teams=SEAT_TEAMS, own_entry=_own_entry)
    return cast(Callable[[Any, int | None], Event], redact)


def _own_entry(entries: tuple[Any, ...], places: tuple[int, ...], seat: int | None) -> Any:
    seen = [None] * len(entries)
    if seat is not None:
        seen[places[seat]] = entries[places[seat]]
    return tuple(seen)
