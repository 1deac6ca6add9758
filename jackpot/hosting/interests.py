"""Which news is worth a wake, for a bot whose class declares ``wake_on``.

Each event has a *topic*: its class, and the seat or team that it is about. A declaration comes down
to a set of topics, and a bot that is asleep is woken by the first event whose topic is among them.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeAlias, get_args

import attrs

from jackpot.errors import InvalidValue
from jackpot.model import events
from jackpot.model.events import Event
from jackpot.model.seats import SEAT_TEAMS, TEAMS
from jackpot.model.values import show

Topic: TypeAlias = tuple[type, object]

# The field that says whom an event is about. Each is public, so a wake gives no secret away.
SUBJECTS: dict[type, str] = {
    events.Passed: "to",
    events.Fired: "seat",
    events.Suspected: "target",
    events.CallCancelled: "target",
    events.SignChanged: "team",
    events.Called: "team",
}


def declared_by(bot: object) -> Any:
    """A bot's ``wake_on``, or ``None``. It is never inherited: a subclass may need other news."""
    return getattr(bot, "wake_on", None) if "wake_on" in vars(type(bot)) else None


def topic_of(event: Event) -> Topic:
    subject = SUBJECTS.get(kind := type(event))
    return kind, subject and getattr(event, subject)


@attrs.frozen
class Interests:
    """A checked ``wake_on``, and its topics for one seat."""

    wake_on: tuple[tuple[type, str], ...]
    topics: frozenset[Topic]


def as_interests(wake_on: object, seat: int) -> Interests:
    if not isinstance(wake_on, Mapping):
        example = '{jackpot.Passed: "me"}'
        raise InvalidValue(f"wake_on must be a dict, such as {example}, not {show(wake_on)}")
    pairs, kinds = [], _choices(seat)
    for kind, whom in wake_on.items():
        choices = kinds.get(kind)
        if choices is None:
            raise InvalidValue(f"wake_on must have classes of event as its keys, not {show(kind)}")
        if not isinstance(whom, str) or (name := whom.strip().lower()) not in choices:
            allowed = " or ".join(map(repr, choices))
            raise InvalidValue(f"wake_on can give {kind.__name__} {allowed}, not {show(whom)}")
        pairs.append((kind, name))
    return _interests(tuple(pairs), seat)


@lru_cache(maxsize=256)
def _interests(wake_on: tuple[tuple[type, str], ...], seat: int) -> Interests:
    topics = (_choices(seat)[kind][name] for kind, name in wake_on)
    return Interests(wake_on, frozenset[Topic]().union(*topics))


@cache
def _choices(seat: int) -> dict[type, dict[str, frozenset[Topic]]]:
    """For each class of event, the topics that each word stands for."""
    team, seats = SEAT_TEAMS[seat], range(len(SEAT_TEAMS))
    us = [other for other in seats if SEAT_TEAMS[other] is team]
    by_team: dict[str, Iterable[object]] = {"anyone": TEAMS, "us": [team], "them": [team.other]}
    by_seat: dict[str, Iterable[object]] = {
        "anyone": seats,
        "us": us,
        "them": {*seats} - {*us},
        "me": [seat],
    }
    choices = {}
    for kind in get_args(Event):
        subject = SUBJECTS.get(kind)
        words = {"anyone": [None]} if not subject else by_team if subject == "team" else by_seat
        choices[kind] = {word: frozenset((kind, s) for s in whom) for word, whom in words.items()}
    return choices
