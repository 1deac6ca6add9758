"""Who meets whom under which rules, and how any one game between them is played."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from typing import TypeAlias

import attrs

from jackpot.arena.traces import users_trace
from jackpot.bot import BotFactory
from jackpot.engine.chance import derive_seed
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import open_game
from jackpot.hosting.pace import Pace
from jackpot.hosting.runner import OnWake
from jackpot.model.events import Event
from jackpot.model.rules import Rules
from jackpot.model.seats import TEAMS, Team, seating
from jackpot.model.values import MAX_SAFE_INTEGER, show
from jackpot.record import Record

Side: TypeAlias = BotFactory | Sequence[BotFactory]
"""One bot for the whole team, or a list of bots that is repeated to fill the team's seats."""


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

    def play(self, number: int, on_wake: OnWake | None = None) -> tuple[Record, Sequence[Event]]:
        """The game that `jackpot.play` would give, with its events, which saves replaying it."""
        seed = self.seed_of(number)
        try:
            runner = open_game(self.rules, self.bots_of(number), seed=seed, pace=self.pace)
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


def name_of(side: Sequence[BotFactory]) -> str:
    """A side's name, such as ``Expert+Collector``."""
    named = (bot.func if isinstance(bot, partial) else bot for bot in side)
    return "+".join(getattr(bot, "__name__", type(bot).__name__) for bot in named)
