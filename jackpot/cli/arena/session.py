"""What the command was asked for, and what has come of it so far."""

from pathlib import Path

import attrs

from jackpot.arena import BotCrash, MatchResult
from jackpot.arena.entrants import NamedBot
from jackpot.arena.matches.matchup import Matchup, name_of
from jackpot.arena.report.cross_table import CrossTable, cross_table
from jackpot.arena.terms import Terms
from jackpot.cli.flags import table_flags
from jackpot.cli.shell import command_line
from jackpot.errors import JackpotError


@attrs.define(kw_only=True)
class Session:
    """One use of the command. A pairing is known by its two sides' places in ``sides``."""

    sides: list[list[NamedBot]]
    terms: Terms
    contest: bool
    seed: int
    games: int
    stop_early: bool
    results: dict[tuple[int, int], MatchResult] = attrs.Factory(dict)
    saved: list[Path] = attrs.Factory(list)
    pages: list[Path] = attrs.Factory(list)
    interrupted: bool = False
    error: str | None = None
    """What stopped it, if that was not Ctrl-C."""

    @property
    def names(self) -> list[str]:
        return [name_of(side) for side in self.sides]

    @property
    def cross_table(self) -> CrossTable:
        games = (
            (a, b, game.score) for (a, b), result in self.results.items() for game in result.games
        )
        return cross_table(len(self.sides), games)

    def matchup(self, a: int, b: int) -> Matchup:
        return Matchup(self.sides[a], self.sides[b], self.terms, self.seed)

    def replay_command(self, a: int, b: int, number: int) -> str:
        flags = table_flags(self.terms.rules, self.terms.pace, contest=self.contest)
        flags += ["--in-process"] * self.terms.in_process
        flags += ["--seed", str(self.seed), "--replay", str(number)]
        return command_line(["jackpot", "arena", self.names[a], self.names[b], *flags])


def explained(error: JackpotError) -> str:
    """An error's message and, if a bot failed, the lines of its code or the hand that it held."""
    if not isinstance(error, BotCrash):
        return str(error)
    lines = [str(error), error.trace]
    if error.trace.startswith("TypeError"):  # No frames, so the call itself did not fit.
        lines.append("A bot has __init__(self, rng) and act(self, view, news).")
    if error.answer is not None:
        lines.append(f"It held {' '.join(map(str, error.view.hand))}.")
    return "\n".join(filter(None, lines))
