"""What the command was asked for, and what has come of it so far."""

from pathlib import Path

import attrs

from jackpot.arena import MatchResult
from jackpot.arena.loading import NamedBot
from jackpot.arena.matches import as_matchup
from jackpot.arena.matchup import Matchup, name_of
from jackpot.arena.shell import command_line
from jackpot.cli.flags import table_flags
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules


@attrs.define(kw_only=True)
class Run:
    """One run of the command. A pairing is known by its two sides' places in ``sides``."""

    sides: list[list[NamedBot]]
    rules: Rules
    pace: Pace
    seed: int
    games: int
    stop_early: bool
    results: dict[tuple[int, int], MatchResult] = attrs.Factory(dict)
    unrepeatable: set[tuple[int, int]] = attrs.Factory(set)
    """The pairings in which a game went differently when it was played again."""
    saved: list[Path] = attrs.Factory(list)
    pages: list[Path] = attrs.Factory(list)
    interrupted: bool = False
    error: str | None = None
    """What stopped the run, if it was not Ctrl-C."""

    @property
    def names(self) -> list[str]:
        return [name_of(side) for side in self.sides]

    def matchup(self, a: int, b: int) -> Matchup:
        return as_matchup(self.sides[a], self.sides[b], self.rules, self.pace, self.seed)

    def replay_command(self, a: str, b: str, number: int) -> str:
        flags = [*table_flags(self.rules, self.pace), "--seed", str(self.seed)]
        return command_line(["jackpot", "arena", a, b, *flags, "--replay", str(number)])
