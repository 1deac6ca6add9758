"""Who meets whom in a match, under what names, and on which seeds."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from typing import SupportsIndex, TypeAlias

from jackpot.arena.entrants import Entrant, LocalBot, NamedBot, Recipe
from jackpot.arena.entrants.objects import is_shipped, pickled
from jackpot.arena.errors import BotCrash, require_extra
from jackpot.arena.fixtures import Failure, Fixture, Played, play_fixture
from jackpot.arena.seats.programs import Program
from jackpot.arena.terms import Terms
from jackpot.bot import BotFactory
from jackpot.engine.chance import as_seed, derive_seed
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.runner import OnWake
from jackpot.model.rules import Rules
from jackpot.model.seats import TEAMS, Team, seating
from jackpot.model.values import MAX_SAFE_INTEGER, show

Side: TypeAlias = BotFactory | Sequence[BotFactory]
"""One bot for the whole team, or a list of bots that is repeated to fill the team's seats."""

_LONGEST_TAG = 200  # Ten of these fit in a record.


class Matchup:
    """All that decides a match's games. Games ``2n`` and ``2n + 1`` are a pair.

    :param travels: Whether its games will be played in other processes than this one.
    """

    def __init__(
        self, a: Side, b: Side, terms: Terms, seed: SupportsIndex | None, *, travels: bool = False
    ) -> None:
        self.terms, self.seed = terms, as_seed(seed)
        self.sides = as_side(a, "a", terms.rules), as_side(b, "b", terms.rules)
        # If the sides would share a name, each has its parameters too.
        self._with_parameters = name_of(self.sides[0]) == name_of(self.sides[1])
        self.a, self.b = (self._entrant(side, travels) for side in self.sides)
        self._names_by_team = [self._names_in(number) for number in (0, 1)]

    def seed_of(self, number: int) -> int:
        return derive_seed(self.seed, "arena pair", number // 2) & MAX_SAFE_INTEGER

    def bots_of(self, number: int) -> tuple[BotFactory, ...]:
        a, b = (islice(cycle(side), self.terms.rules.players // 2) for side in self.sides)
        return seating(a, b) if team_of_a(number) is Team.A else seating(b, a)

    def fixture(self, number: int) -> Fixture:
        event = f"Arena, seed {self.seed}, game {number}"
        return Fixture(
            teams=(self.a, self.b) if team_of_a(number) is Team.A else (self.b, self.a),
            number=number,
            seed=self.seed_of(number),
            terms=self.terms,
            tags={"event": event, **self._names_by_team[number % 2]},
        )

    def play(self, number: int, *, on_wake: OnWake | None = None, notes: bool = False) -> Played:
        """One game, alone."""
        try:
            return play_fixture(self.fixture(number), on_wake=on_wake, notes=notes)
        finally:
            self.close()

    def close(self) -> None:
        """End the processes that were kept ready for its bots."""
        recipes = [each for side in (self.a, self.b) for each in side.recipes]
        if not all(isinstance(recipe, LocalBot) for recipe in recipes):
            from jackpot.arena.seats import launcher

            launcher.release([*recipes, None])

    def crash_of(self, number: int, failure: Failure) -> JackpotError:
        """The error for a game that a bot stopped."""
        error, process = failure.error, failure.process
        bots, seed = self.bots_of(number), self.seed_of(number)
        name = self._name([bots[error.seat]])
        if process is not None and process.loading:
            raised = process.problem.startswith("raised")
            why = f"could not be loaded:\n{process.trace}" if raised else process.problem
            return InvalidValue(f"{name} {why}")
        place = f"{name} in seat {error.seat}, at {error.view.clock} s"
        message = f"Game {number} (seed {seed}): {place}, {failure.problem}"
        crash = BotCrash(message, error.view, error.news, error.answer, error.record)
        crash.number, crash.seed, crash.bots, crash.trace = number, seed, bots, failure.trace
        crash.__cause__ = process.error if process else error.__cause__
        return crash

    def _entrant(self, side: Sequence[BotFactory], travels: bool) -> Entrant:
        recipes = tuple(self._recipe(bot, travels) for bot in side)
        return Entrant(name=self._name(side), recipes=recipes)

    def _recipe(self, bot: BotFactory, travels: bool) -> Recipe:
        if isinstance(bot, Program):
            return bot.command
        if isinstance(bot, NamedBot):
            return LocalBot(bot.load()) if bot.is_shipped else bot
        if is_shipped(bot) or (self.terms.in_process and not travels):
            return LocalBot(bot)
        require_extra("A match of your own bots, unless in_process=True,")
        return pickled(bot, self._name([bot]))

    def _name(self, side: Sequence[BotFactory]) -> str:
        return name_of(side, parameters=self._with_parameters)

    def _names_in(self, number: int) -> dict[str, str]:
        """A game's tags. They leave out the bots' files, unless that would confuse two bots."""
        bots = [bot for side in self.sides for bot in side]
        full = {id(bot): self._name([bot]) for bot in bots}
        short = full | {id(bot): bot.short_name for bot in bots if isinstance(bot, NamedBot)}
        names = short if len(set(short.values())) == len(set(full.values())) else full
        team = team_of_a(number)
        sides = {f"team {team}": self.sides[0], f"team {team.other}": self.sides[1]}
        sides |= {f"seat {seat}": (bot,) for seat, bot in enumerate(self.bots_of(number))}
        return {key: _as_tag("+".join(names[id(b)] for b in side)) for key, side in sides.items()}


def team_of_a(number: int) -> Team:
    """The team that side ``a`` plays in a game."""
    return TEAMS[number % 2]


def as_side(side: Side, name: str, rules: Rules) -> tuple[BotFactory, ...]:
    """A checked side, as it was listed."""
    bots = tuple(side) if isinstance(side, Sequence) and not isinstance(side, str) else (side,)
    seats = rules.players // 2
    if not 1 <= len(bots) <= seats:
        raise InvalidValue(
            f"{name} must list 1 to {seats} bots at a table of {rules.players}, not {len(bots)}"
        )
    for bot in bots:
        if not callable(bot):
            raise InvalidValue(
                f"{name} must be a bot's class, a function that takes a random.Random, or a list "
                f"of those, not {show(bot)}"
            )
    return bots


def name_of(side: Sequence[BotFactory], *, parameters: bool = False) -> str:
    """A side's name, such as ``Expert+Collector``, or with parameters ``Mine(bait=2)``."""
    return "+".join(_bot_name(bot, parameters) for bot in side)


def _bot_name(bot: BotFactory, parameters: bool) -> str:
    if not isinstance(bot, partial):
        return getattr(bot, "__name__", type(bot).__name__)
    given = [*map(_plain, bot.args), *(f"{key}={_plain(v)}" for key, v in bot.keywords.items())]
    name = _bot_name(bot.func, parameters)
    return f"{name}({', '.join(given)})" if parameters and given else name


def _plain(value: object) -> str:
    # Another object's repr may hold its address, and a name must be the same in every process.
    return show(value) if isinstance(value, int | float | str | None) else "..."


def _as_tag(name: str) -> str:
    whole = name.encode(errors="replace").decode()  # A path may hold bytes that are no text.
    return whole if len(whole) <= _LONGEST_TAG else f"{whole[: _LONGEST_TAG - 1]}…"
