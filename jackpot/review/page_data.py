"""All that the replay page shows, as JSON. The page's script only looks things up in it.

A *step* is one of the game's moments. A *fact*, such as a seat's hand, is a list of the steps at
which it changed, each followed by its new value. The public facts are read from the public view,
and a seat's and its team's from its own. A *viewer* names the seats whose facts it may show, and
has its own news, account of each round, and summary. Most values recur, so each is written once, in
``values``, and elsewhere stands as its place there.

A page for one seat has one viewer, and no other seat's view or news is ever made for it.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from jackpot.engine.dealing import hand_size
from jackpot.engine.passing import four_in
from jackpot.messages import Message, Translations
from jackpot.model import events
from jackpot.model.events import Event
from jackpot.model.seats import SEAT_TEAMS
from jackpot.record import Record
from jackpot.review.counting import Scorer
from jackpot.review.moments import Moment, moments_of
from jackpot.review.names import names_in
from jackpot.review.notes import Answer
from jackpot.review.page_notes import placed_notes
from jackpot.review.page_words import page_words
from jackpot.review.position import Position
from jackpot.review.reasons import Reasons
from jackpot.review.viewers import ALL, Viewer, news_for, seats_seen_by
from jackpot.review.wording import name, sentence
from jackpot.views import sentences
from jackpot.views.choices import signed_in_time
from jackpot.views.view import Observation, PublicView, observe, spectate

MAX_BYTES = 1_900_000
"""Notes may fill the data up to this size, which keeps a page under 2 MB."""
MIN_ROOM_FOR_NOTES = 200_000
"""What they get even so, in a game that is too large for that."""

_LATEST = 6
"""How many of a seat's tells, and of the discards, the table has room for."""

_NAME_SHOWN = 8
"""About how many letters of a name fit in the page's narrowest places."""

_IDS: dict[Viewer, str] = {ALL: "all", None: "spectator"}

_to_json = json.JSONEncoder(separators=(",", ":"), default=lambda card: card.symbol).encode


def page_data(
    record: Record,
    viewer: Viewer,
    opening: int | None,
    answers: Sequence[Answer],
    translations: Translations | None,
) -> str:
    """The data of a page for this viewer, which opens at the round with that number."""
    rules, values = record.start.rules, _Values()
    everyone = range(rules.players)
    offered: list[Viewer] = [ALL, None, *everyone] if viewer is ALL else [viewer]
    accounts = [_Account(each, record, values, translations) for each in offered]
    seats = accounts[0].seats
    public, private = _Facts(values), {seat: _Facts(values) for seat in seats}
    one_of_each_team = {SEAT_TEAMS[seat]: seat for seat in seats}
    shared = {team: _Facts(values) for team in one_of_each_team}
    moments = list(moments_of(record))
    for step, moment in enumerate(moments):
        view, own = spectate(moment.state), {seat: observe(moment.state, seat) for seat in seats}
        public.note(step, _public_facts(view))
        for seat in seats:
            private[seat].note(step, _private_facts(own[seat]))
        for team, seat in one_of_each_team.items():
            shared[team].note(step, _team_facts(own[seat]))
        for account in accounts:
            account.see(moment, Position(view, {seat: own[seat] for seat in account.seats}))
    viewers = [account.data() for account in accounts]
    origin = moments[0].state.clock
    names = names_in(record.tags, rules.players, shown=_NAME_SHOWN, translations=translations)
    data = {
        "names": attrs.asdict(names),
        "words": page_words(translations),
        "teamOf": SEAT_TEAMS[: rules.players],
        "letters": rules.letters,
        "opening": opening,
        "origin": origin,
        "times": [round(moment.state.clock - origin, 3) for moment in moments],
        "rounds": _rounds(moments),
        "newsSteps": [n for n, m in enumerate(moments) for _ in m.state.events[m.told :]],
        "public": public.changes,
        "private": {seat: facts.changes for seat, facts in private.items()},
        "shared": {team: facts.changes for team, facts in shared.items()},
        "viewers": viewers,
        "values": values.listed,
    }
    room = max(MIN_ROOM_FOR_NOTES, MAX_BYTES - len(_to_json(data)))
    notes = placed_notes(record, moments, answers, seats, room=room)
    return _to_json(data | {"notes": attrs.asdict(notes)})


class _Values:
    """Each value once."""

    def __init__(self) -> None:
        self.listed: list[object] = []
        self._places: dict[str, int] = {}

    def place(self, value: object) -> int:
        place = self._places.setdefault(_to_json(value), len(self.listed))
        if place == len(self.listed):
            self.listed.append(value)
        return place


class _Facts:
    """The changes in one view."""

    def __init__(self, values: _Values) -> None:
        self.changes: dict[str, list[int]] = {}
        self._values = values
        self._latest: Mapping[str, object] = {}

    def note(self, step: int, facts: Mapping[str, object]) -> None:
        for key, value in facts.items():
            if step == 0 or value != self._latest[key]:
                self.changes.setdefault(key, []).extend((step, self._values.place(value)))
        self._latest = facts


def _public_facts(view: PublicView) -> dict[str, object]:
    seats, position = range(view.rules.players), Position(view, {})
    return {
        "phase": view.phase,
        "dealer": view.dealer,
        "holder": view.holder,
        "cards": [hand_size(seat, view.holder) for seat in seats],
        "score": view.score,
        "stock": view.stock_size,
        "discard": view.discard[-_LATEST:],
        "beat": view.beat and {"team": view.beat.team, "endsAt": view.beat.ends_at},
        "tellsLeft": view.tells_left,
        "suspectsLeft": view.suspects_left,
        "signChangesLeft": view.sign_changes_left,
    } | {f"tells{seat}": position.tells_of(seat)[-_LATEST:] for seat in seats}


def _private_facts(view: Observation) -> dict[str, object]:
    four = four_in(view.hand)
    return {"hand": view.hand, "four": four and four.symbol, "named": view.named}


def _team_facts(view: Observation) -> dict[str, object]:
    return {
        "sign": view.sign,
        "signed": {entry.seat: entry.until for entry in view.signed},
        "inTime": [entry.seat for entry in signed_in_time(view)],
    }


def _rounds(moments: Sequence[Moment]) -> list[dict[str, int]]:
    """Each round's number, first step and last."""
    rounds: dict[int, dict[str, int]] = {}
    for step, moment in enumerate(moments):
        number = moment.state.deals
        rounds.setdefault(number, {"number": number, "first": step})["last"] = step
    return list(rounds.values())


class _Account:
    """The game as one viewer follows it."""

    def __init__(
        self, viewer: Viewer, record: Record, values: _Values, translations: Translations | None
    ) -> None:
        self.seats = seats_seen_by(viewer, record.start)
        self._viewer = viewer
        self._translations = translations
        self._end = record.final.clock
        self._values = values
        self._scorer = Scorer(spectate(record.start), record.taken_over)
        self._lines: list[int] = []
        self._reasons: dict[int, Reasons] = {}

    def see(self, moment: Moment, position: Position) -> None:
        news = news_for(moment.state, self._viewer)[moment.told :]
        for event in news:
            line = dict(_marks(event, moment.source), text=sentence(event, self._translations))
            if isinstance(event, events.Dealt):
                dealt = Message(sentences.DEALS.other, name=name(event.dealer))
                line["brief"] = dealt.text(self._translations)
            self._lines.append(self._values.place(line))
        if position.public.deals not in self._reasons:
            self._reasons[position.public.deals] = Reasons()
        self._reasons[position.public.deals].see(position, news)
        self._scorer.see(moment, news, position.seats.values())

    def data(self) -> dict[str, object]:
        place = self._values.place
        self._scorer.wait_until(self._end)
        summary = attrs.asdict(self._scorer.summary())
        summary["rounds"] = [
            place(each | {"calls": len(each["calls"])}) for each in summary["rounds"]
        ]
        summary["highlights"] = [*map(place, summary["highlights"])]
        reasons = [
            [place(line.text(self._translations)) for line in each.lines]
            for each in self._reasons.values()
        ]
        return {
            "id": _IDS.get(self._viewer, str(self._viewer)),
            "seats": self.seats,
            "news": self._lines,
            "reasons": [*map(place, reasons)],
            "summary": summary,
        }


_KINDS: dict[type, str] = {
    events.Dealt: "deal",
    events.Passed: "pass",
    events.Fired: "tell",
    events.SignChanged: "sign",
    events.Called: "call",
    events.Suspected: "miss",
    events.CallCancelled: "cancel",
    events.CallSettled: "show",
    events.RoundEnded: "end",
    events.GameEnded: "end",
}


def _marks(event: Event, source: str | None) -> Iterator[tuple[str, Any]]:
    """What the timeline and the table need to mark an event."""
    yield "kind", "catch" if getattr(event, "caught", False) else _KINDS.get(type(event), "other")
    for field in ("seat", "team", "target", "hand"):
        if (value := getattr(event, field, None)) is not None:
            yield field, value
    # Where the event keeps its player secret, so would the source give them away.
    if source in ("idle", "stand_in", "bot") and getattr(event, "seat", None) is not None:
        yield "source", source
