"""Our types, for ``st.from_type`` and ``st.builds``. Enums and unions need no entry.

There is no entry point for Hypothesis to load this by, as that would add the time of
``import jackpot`` to every ``import hypothesis`` on the machine.
"""

from typing import Any, get_args

from hypothesis import strategies as st

from jackpot.bot import Wait
from jackpot.engine.state import GameState
from jackpot.errors import Reason
from jackpot.hosting.room import Room
from jackpot.hosting.table import Table
from jackpot.model.actions import Call, Concede, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.cards import DECK, Card
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.phases import BEAT, Beat, Signed
from jackpot.model.rules import Rules
from jackpot.model.seats import TABLE_SIZES, TEAMS
from jackpot.model.tells import Tell
from jackpot.record import Record
from jackpot.testing.strategies import events_of_kind, observations, records, rules, states
from jackpot.views.frame import Frame
from jackpot.views.reply import Refusal, Reply
from jackpot.views.view import Observation, PublicView, RevealedCall, RevealedView, reveal, spectate


def register_types() -> None:
    """Actions are well formed, but belong to no game. All the rest come from real play."""
    seats = st.integers(0, max(TABLE_SIZES) - 1)
    cards, tells = st.sampled_from(DECK), st.sampled_from(Tell)
    seconds = (st.integers(0, 30_000) | st.integers(0, 86_400_000)).map(lambda ms: ms / 1000)
    paces = st.builds(Pace, st.tuples(seconds, seconds).map(sorted), seconds, st.none() | seconds)
    tables = st.builds(Table.resume, records(), st.just(0), pace=paces)
    rooms = st.builds(_room, states(), paces)
    strategies: dict[type, st.SearchStrategy[Any]] = {
        Rules: rules(),
        GameState: states(),
        Observation: observations(),
        PublicView: states().map(spectate),
        RevealedView: states().map(reveal),
        RevealedCall: states(phase=BEAT).map(lambda state: reveal(state).call),
        Record: records(),
        Beat: states(phase=BEAT).map(lambda state: state.beat),
        Signed: st.builds(Signed, seats, seconds),
        Card: cards,
        Pass: st.builds(Pass, seats, cards),
        Fire: st.builds(Fire, seats, tells),
        SetSign: st.builds(SetSign, seats, st.lists(tells, min_size=1, max_size=5)),
        Call: st.builds(Call, seats, st.none() | seats),
        Suspect: st.builds(Suspect, seats, seats),
        Deal: st.just(Deal()),
        Concede: st.builds(Concede, st.sampled_from((*TEAMS, None))),
        Tick: st.just(Tick()),
        **{kind: events_of_kind(kind) for kind in get_args(Event)},
        Pace: paces,
        Wait: st.builds(Wait, seconds),
        Table: tables,
        Frame: tables.flatmap(_frames),
        Room: rooms,
        Reply: rooms.flatmap(_replies),
        Refusal: st.sampled_from(Reason).map(lambda code: Refusal(code, code.message)),
    }
    for kind, strategy in strategies.items():
        st.register_type_strategy(kind, strategy)


def _frames(table: Table) -> st.SearchStrategy[Frame]:
    clients = st.sampled_from([*range(table.state.rules.players), None])
    return st.builds(table.frame, clients, st.just(0), st.integers(0, table.cursor))


def _room(state: GameState, pace: Pace) -> Room:
    return Room(state=state, people=range(state.rules.players), pace=pace)


def _replies(room: Room) -> st.SearchStrategy[Reply]:
    clients = st.sampled_from([*sorted(room.people), None])
    return st.builds(room.receive, clients, st.sampled_from(['{"cursor": null}', "{"]), st.just(0))
