"""One game between two entrants, in whichever process or machine it is sent to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, Any

import attrs

from jackpot.arena.entrants import Command, Entrant, LocalBot, NamedBot, Recipe
from jackpot.arena.errors import ProcessFailure, ProgramError
from jackpot.arena.seats.traces import users_trace
from jackpot.arena.terms import Terms
from jackpot.bot import Bot, Wait
from jackpot.errors import JackpotError
from jackpot.hosting.failure import BotError
from jackpot.hosting.interests import declared_by
from jackpot.hosting.opening import open_game
from jackpot.hosting.runner import OnWake
from jackpot.model.actions import Action, PlayerAction
from jackpot.model.events import Event
from jackpot.model.seats import seating, team_of
from jackpot.model.values import show
from jackpot.record import Record
from jackpot.review import Notes
from jackpot.views.view import Observation

if TYPE_CHECKING:
    from jackpot.arena.seats.box import Box
    from jackpot.arena.seats.remote import ProgramBot, PythonBot, RemoteBot


@attrs.frozen(kw_only=True)
class Fixture:
    """A game to play."""

    teams: tuple[Entrant, Entrant]
    """Team A and team B."""
    number: int
    """Its place among the games of its pairing."""
    seed: int = attrs.field(repr=False)
    terms: Terms
    tags: Mapping[str, str]


@attrs.frozen
class Thinking:
    """How long a team's bots took to answer, by the clock."""

    seconds: float = 0
    wakes: int = 0

    def __add__(self, other: Thinking) -> Thinking:
        return Thinking(self.seconds + other.seconds, self.wakes + other.wakes)

    @property
    def mean(self) -> float | None:
        return self.seconds / self.wakes if self.wakes else None


@attrs.frozen(kw_only=True)
class Failure:
    """A bot that stopped a game."""

    error: BotError
    """What the table said."""
    process: ProcessFailure | None
    """What its process did, if the table did not just refuse its answer or tire of waiting."""
    problem: str
    """What the bot did, as a clause."""
    trace: str
    """The lines of its code that raised or hung, or else a program's last output."""
    output: str
    """The last that it printed."""
    place_of_act: str


@attrs.frozen(kw_only=True)
class Played:
    """What came of a fixture."""

    record: Record
    events: Sequence[Event]
    thinking: tuple[Thinking, ...]
    """By team."""
    output: Mapping[int, bytes]
    """What each seat with a process of its own printed."""
    failure: Failure | None
    notes: Notes | None


def play_fixture(fixture: Fixture, *, on_wake: OnWake | None = None, notes: bool = False) -> Played:
    """The game that `jackpot.play` would give if no bot kept anything between seats or games.

    :param notes: Ask the bots to explain their answers, in place of calling ``on_wake``.
    """
    terms, seats = fixture.terms, _Seats(fixture.terms)
    teams = (
        [(entrant, recipe) for recipe in islice(cycle(entrant.recipes), terms.rules.players // 2)]
        for entrant in fixture.teams
    )
    bots = {seat: partial(seats.fill, seat, *each) for seat, each in enumerate(seating(*teams))}
    asker = Notes(bots) if notes else None
    events: Sequence[Event] = ()
    try:
        seated = asker.bots if asker else bots
        table = open_game(
            terms.rules, seated, seed=fixture.seed, pace=terms.pace, tags=fixture.tags
        )
        table.play_out(on_wake=asker.on_wake if asker else on_wake)
        record, events, failure = table.history.record, table.history.events[:], None
    except BotError as error:
        record, failure = error.record, seats.failure_of(error)
    except KeyboardInterrupt as interrupt:
        if stuck := getattr(interrupt, "__notes__", None):
            a, b = (team.name for team in fixture.teams)
            stuck[-1] = f"Interrupted in game {fixture.number} of {a} against {b}. {stuck[-1]}"
        raise
    finally:
        output = seats.clear()
    return Played(
        record=record,
        events=events,
        thinking=seats.thinking(),
        output=output,
        failure=failure,
        notes=asker,
    )


def _problem_in(error: BotError) -> str:
    cause = error.__cause__
    if cause is None:
        return str(error).partition(" s, ")[2] or str(error)
    if error.answer is None:
        return f"raised {type(cause).__name__}"
    answer = repr(error.answer) if isinstance(error.answer, Action) else show(error.answer)
    return f"answered {answer}. {cause}"


class _TimedBot:
    """A bot with a stopwatch."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.seconds, self.wakes = bot, 0.0, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self.bot, name)

    @property
    def wake_on(self) -> object:
        return declared_by(self.bot)

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | Wait | None:
        start = perf_counter()
        try:
            return self.bot.act(view, news)
        finally:
            self.seconds += perf_counter() - start
            self.wakes += 1


class _Seats:
    """The bots of one game, and what must be cleared away after it."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._timed: dict[int, _TimedBot] = {}
        self._remote: dict[int, RemoteBot] = {}
        self._boxes: list[Box] = []
        self._apart: set[int] = set()

    def fill(self, seat: int, entrant: Entrant, recipe: Recipe, rng: Random) -> Bot:
        is_ours = isinstance(recipe, LocalBot) or (
            isinstance(recipe, NamedBot) and recipe.is_shipped
        )
        if not isinstance(recipe, Command) and (is_ours or self._terms.in_process):
            bot = recipe.load()(rng)
            if not callable(getattr(bot, "act", None)):
                return bot  # The table says what is wrong with it.
        else:
            self._apart.add(seat)
            self._remote[seat] = bot = self._start(entrant, recipe, rng)
        self._timed[seat] = _TimedBot(bot)
        return self._timed[seat]

    def failure_of(self, error: BotError) -> Failure:
        """Whose fault an error was. Raises `JackpotError` if it was this machine's."""
        bot, cause = self._remote.get(error.seat), error.__cause__
        if bot is not None and bot.failure is None and error.answer is not None:
            with suppress(ProgramError):  # The bot keeps it as its failure.
                bot.check_nothing_is_spare()
        elif error.seat in self._apart and cause and not isinstance(cause, ProgramError):
            problem = f"{type(cause).__name__}: {cause}"
            raise JackpotError(f"this machine could not play a game: {problem}") from cause
        process = bot.failure if bot else None
        raised = cause if error.answer is None else None
        return Failure(
            error=error,
            process=process,
            problem=process.problem if process else _problem_in(error),
            trace=process.trace if process else users_trace(raised),
            output=bot.last_output() if bot else "",
            place_of_act=bot.place_of_act if bot else "",
        )

    def thinking(self) -> tuple[Thinking, ...]:
        totals = [Thinking(), Thinking()]
        for seat, bot in self._timed.items():
            totals[team_of(seat)] += Thinking(bot.seconds, bot.wakes)
        return tuple(totals)

    def clear(self) -> dict[int, bytes]:
        """End every process, and give what each printed."""
        for bot in self._remote.values():
            bot.hang_up()
        output = {seat: bot.end() for seat, bot in self._remote.items()}
        for box in self._boxes:
            box.discard()
        return output

    def _start(self, entrant: Entrant, recipe: Recipe, rng: Random) -> ProgramBot | PythonBot:
        # These need the arena's extra, which a match between shipped bots does without.
        from jackpot.arena.seats.placing import in_a_box, in_the_open
        from jackpot.arena.seats.remote import ProgramBot, PythonBot

        limits = self._terms.limits
        if entrant.sources and limits:
            placement = in_a_box(recipe, entrant, limits)
        else:
            placement = in_the_open(recipe, limits)
        self._boxes += filter(None, [placement.box])
        if isinstance(recipe, Command):
            return ProgramBot(recipe, placement, rng)
        return PythonBot(recipe, placement, rng)
