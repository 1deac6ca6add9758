"""Who meets whom under which rules, and how any one game between them is played."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from functools import partial
from itertools import cycle, islice
from typing import TypeAlias

import attrs

from jackpot.arena.loading import NamedBot
from jackpot.arena.traces import users_trace
from jackpot.bot import BotFactory
from jackpot.engine.chance import derive_seed
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import open_game
from jackpot.hosting.runner import OnWake
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import TEAMS, Team, seating
from jackpot.model.values import MAX_SAFE_INTEGER, show
from jackpot.record import Record

Side: TypeAlias = BotFactory | Sequence[BotFactory]
"""One bot for the whole team, or a list of bots that is repeated to fill the team's seats."""

_LONGEST_TAG = 200  # Ten of these fit in a record.

on_game_start: ContextVar[Callable[[Matchup, int], None]] = ContextVar("on_game_start")
"""Set in a worker process, which notes each game's number in case a bot kills it."""


class BotCrash(BotError):
    """A `~jackpot.BotError` in a match. It also says which game, and where the bot raised.

    ``jackpot.play(rules, crash.bots, seed=crash.seed, pace=pace)`` raises it again, in this
    process and with its traceback.
    """

    number: int
    """The game's place in the match, from 0."""
    seed: int
    """The game's seed."""
    bots: tuple[BotFactory, ...]
    """The game's bots, by seat."""
    trace: str
    """What the bot raised, as a short traceback of its author's frames. Empty if the bot
    did not raise. It is text, so it survives the trip from another process, unlike ``__cause__``.
    """


@attrs.frozen
class Matchup:
    """All that decides a match's games. Games ``2n`` and ``2n + 1`` are a pair."""

    a: tuple[BotFactory, ...]
    b: tuple[BotFactory, ...]
    rules: Rules
    pace: Pace
    seed: int

    def seed_of(self, number: int) -> int:
        return derive_seed(self.seed, "arena pair", number // 2) & MAX_SAFE_INTEGER

    def team_of_a(self, number: int) -> Team:
        return TEAMS[number % 2]

    def bots_of(self, number: int) -> tuple[BotFactory, ...]:
        a, b = (islice(cycle(side), self.rules.players // 2) for side in (self.a, self.b))
        return seating(a, b) if self.team_of_a(number) is Team.A else seating(b, a)

    def name(self, side: Sequence[BotFactory]) -> str:
        """A side's name, or a bot's. If the sides would share one, it has their parameters too."""
        return name_of(side, parameters=name_of(self.a) == name_of(self.b))

    def tags_of(self, number: int) -> dict[str, str]:
        """A game's names. They leave out the bots' files, unless that would confuse two bots."""
        full = {id(bot): self.name([bot]) for bot in (*self.a, *self.b)}
        short = {id(bot): _short_name(bot) or full[id(bot)] for bot in (*self.a, *self.b)}
        names = short if len(set(short.values())) == len(set(full.values())) else full
        team = self.team_of_a(number)
        sides = {f"team {team}": self.a, f"team {team.other}": self.b}
        sides |= {f"seat {seat}": (bot,) for seat, bot in enumerate(self.bots_of(number))}
        tags = {key: _as_tag("+".join(names[id(b)] for b in side)) for key, side in sides.items()}
        return {"event": f"Arena, seed {self.seed}, game {number}", **tags}

    def play(
        self,
        number: int,
        on_wake: OnWake | None = None,
        bots: Mapping[int, BotFactory] | None = None,
    ) -> tuple[Record, Sequence[Event]]:
        """The game that `jackpot.play` would give, with its events, which saves replaying it.

        :param bots: Factories to call in place of the game's own, as from `review.Notes`.
        """
        if (note := on_game_start.get(None)) is not None:
            note(self, number)
        seed = self.seed_of(number)
        try:
            seated, tags = bots or self.bots_of(number), self.tags_of(number)
            runner = open_game(self.rules, seated, seed=seed, pace=self.pace, tags=tags)
            runner.play_out(on_wake=on_wake)
        except BotError as error:
            message = f"Game {number} (seed {seed}): {error}"
            crash = BotCrash(message, error.view, error.news, error.answer, error.record)
            crash.number, crash.seed = number, seed
            crash.trace = "" if error.answer is not None else users_trace(error.__cause__)
            raise self.with_bots(crash) from error.__cause__
        except SystemExit as error:  # It would end the match with no word, and look like success.
            message = f"Game {number} (seed {seed}): a bot called sys.exit\n{users_trace(error)}"
            raise JackpotError(message) from error
        return runner.history.record, runner.history.events[:]

    def with_bots(self, crash: BotCrash) -> BotCrash:
        crash.bots = self.bots_of(crash.number)
        return crash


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


def _short_name(bot: BotFactory) -> str | None:
    return bot.short_name if isinstance(bot, NamedBot) else None


def _plain(value: object) -> str:
    # Another object's repr may hold its address, and a name must be the same in every process.
    return show(value) if isinstance(value, int | float | str | None) else "..."


def _as_tag(name: str) -> str:
    whole = name.encode(errors="replace").decode()  # A path may hold bytes that are no text.
    return whole if len(whole) <= _LONGEST_TAG else f"{whole[: _LONGEST_TAG - 1]}…"
