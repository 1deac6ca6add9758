"""Opening a game with its bots: a new one, or one that goes on from a record."""

from collections.abc import Mapping, Sequence
from typing import SupportsIndex, TypeAlias, cast

import attrs

from jackpot.bot import BotFactory
from jackpot.engine import chance
from jackpot.engine.access import seed_of
from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.hosting.history import History
from jackpot.hosting.runner import Runner
from jackpot.hosting.seated import as_factory
from jackpot.model.actions import PlayerAction
from jackpot.model.log import Settings
from jackpot.model.pace import Pace, as_pace
from jackpot.model.phases import OVER
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.model.tags import Tags, as_tags
from jackpot.model.tells import TellsLike
from jackpot.model.time import to_ms
from jackpot.model.values import show
from jackpot.record import Record, log_of

Bots: TypeAlias = Mapping[int, BotFactory | None] | Sequence[BotFactory | None]


def open_game(
    rules: Rules | None = None,
    bots: Bots | None = None,
    *,
    seed: SupportsIndex | None = None,
    tells: TellsLike | None = None,
    pace: Pace = Pace(),
    state: GameState | None = None,
    tags: Tags | None = None,
) -> Runner:
    """A game in which nothing has happened yet. The arguments are those of `Table`."""
    state = opening_state(rules, state, seed, tells)
    secret = seed_of(state) if seed is None else chance.as_seed(seed)
    factories = bots_by_seat(bots, state.rules.players)
    history = History(state, Settings(as_tags(tags), as_pace(pace)), frozenset(factories))
    return _seat_all(history, secret, factories, pace, people=set())


def opening_state(
    rules: Rules | None,
    state: GameState | None,
    seed: SupportsIndex | None = None,
    tells: TellsLike | None = None,
) -> GameState:
    """The state that was given, or else a new game's."""
    if state is None:
        return new_game(Rules() if rules is None else rules, seed=seed, tells=tells)
    if not isinstance(state, GameState):
        raise not_a_state(state)
    if tells is not None or rules not in (None, state.rules):
        raise InvalidValue("a state has its own rules and tells, so leave out rules and tells")
    return state


def as_record(record: Record) -> Record:
    if not isinstance(record, Record):
        raise InvalidValue(f"record must be a Record, not a {type(record).__name__}")
    return record


def resume_game(record: Record, bots: BotFactory | Bots | None, pace: Pace | None) -> Runner:
    """A game as it stood after a record's last action, with new bots."""
    opening, *log = log_of(as_record(record))
    assert isinstance(opening, Settings)
    pace = (record.pace or Pace()) if pace is None else as_pace(pace)
    opening = attrs.evolve(opening, pace=opening.pace or pace)
    history = History(record.start, opening, record.bot_seats)
    people, with_bots = set(record.taken_over), set(record.bot_seats - opening.taken_over)
    for entry in log:
        if isinstance(entry, Settings):
            with_bots -= entry.taken_over - history.settings.taken_over
            history.change(entry)
            continue
        clock, action, source, key = entry
        history.add(action, clock, source, key)
        if isinstance(action, PlayerAction) and source in ("person", "stand_in", "bot"):
            (with_bots.discard if source == "person" else with_bots.add)(action.seat)
            if source != "bot":
                people.add(action.seat)

    history.change(attrs.evolve(history.settings, pace=pace))
    if callable(bots):
        bots = dict.fromkeys(with_bots, bots)
    factories = bots_by_seat(bots, record.start.rules.players)
    left_out = with_bots - set(bots or ()) if isinstance(bots, Mapping | None) else None
    if left_out and history.state.phase is not OVER:
        raise InvalidValue(
            f"bots has no factory for seat {min(left_out)}, which a bot was playing. To give the "
            f"seat to a person, say so, as in bots={{{min(left_out)}: None}}"
        )
    return _seat_all(history, seed_of(record.start), factories, pace, people)


def _seat_all(
    history: History, seed: int, factories: dict[int, BotFactory], pace: Pace, people: set[int]
) -> Runner:
    players, now = history.state.rules.players, to_ms(history.state.clock)
    runner = Runner(history, pace, seed, people | (set(range(players)) - factories.keys()))
    history.give_to_people(runner.people)
    for seat, factory in factories.items():
        runner.seat(seat, runner.make_bot(seat, factory, now), now)
    return runner


def no_factory(seat: int) -> InvalidValue:
    return InvalidValue(f"bots has no factory for seat {seat}, which a bot plays or will take")


def for_every_seat(bots: BotFactory | Bots | None, players: int) -> dict[int, BotFactory]:
    """Factories by seat, where a single one is for whichever seat needs it."""
    is_one = callable(bots) or hasattr(bots, "act")  # A bot in place of its class is then named.
    return bots_by_seat(cast("Bots | None", [bots] * players if is_one else bots), players)


def bots_by_seat(bots: Bots | None, players: int) -> dict[int, BotFactory]:
    if bots is None:
        return {}
    pairs: list[tuple[int, BotFactory | None]]
    if isinstance(bots, Mapping):
        pairs = list(bots.items())
    elif isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InvalidValue(
            f"bots must be a dict by seat or a list of {players}, such as [Collector] * {players}, "
            f"not {show(bots)}"
        )
    elif len(bots) != players:
        raise InvalidValue(f"bots must be a dict by seat or a list of {players}, not {len(bots)}")
    else:
        pairs = list(enumerate(bots))
    factories = {as_seat(seat, players): bot for seat, bot in pairs if bot is not None}
    return {seat: as_factory(factory, seat) for seat, factory in factories.items()}
