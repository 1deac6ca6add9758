"""Opening a game with its bots: a new one, or one that goes on from a record."""

from collections.abc import Mapping, Sequence
from typing import SupportsIndex, TypeAlias

from jackpot.bot import BotFactory
from jackpot.engine import chance
from jackpot.engine.access import seed_of
from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState, not_a_state
from jackpot.errors import InvalidValue
from jackpot.hosting.history import History
from jackpot.hosting.runner import Runner
from jackpot.model.actions import PlayerAction
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import as_seat
from jackpot.model.tags import Tags, as_tags
from jackpot.model.tells import TellsLike
from jackpot.model.time import to_ms
from jackpot.model.values import show
from jackpot.record import Record

Bots: TypeAlias = Mapping[int, BotFactory] | Sequence[BotFactory | None]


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
    if state is None:
        state = new_game(Rules() if rules is None else rules, seed=seed, tells=tells)
    elif not isinstance(state, GameState):
        raise not_a_state(state)
    elif tells is not None or rules not in (None, state.rules):
        raise InvalidValue("a state has its own rules and tells, so leave out rules and tells")
    secret = seed_of(state) if seed is None else chance.as_seed(seed)
    return _seat_all(History(state, as_tags(tags)), secret, bots, pace, people=set())


def resume_game(record: Record, bots: Bots | None, pace: Pace) -> Runner:
    """A game as it stood after a record's last action, with new bots."""
    if not isinstance(record, Record):
        raise InvalidValue(f"record must be a Record, not a {type(record).__name__}")
    history, people = History(record.start, record.tags), set()
    for (clock, action), source in zip(record.actions, record.sources, strict=True):
        history.add(action, clock, source)
        if source in ("person", "stand_in") and isinstance(action, PlayerAction):
            people.add(action.seat)
    return _seat_all(history, seed_of(record.start), bots, pace, people)


def _seat_all(
    history: History, seed: int, bots: Bots | None, pace: Pace, people: set[int]
) -> Runner:
    players, now = history.state.rules.players, to_ms(history.state.clock)
    factories = bots_by_seat(bots, players)
    runner = Runner(history, pace, seed, people | (set(range(players)) - factories.keys()))
    for seat, factory in factories.items():
        runner.seat(seat, runner.make_bot(seat, factory, now), now)
    return runner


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
    return {as_seat(seat, players): factory for seat, factory in pairs if factory is not None}
