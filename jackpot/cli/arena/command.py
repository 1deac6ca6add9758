"""The command's flags, and what it does with them."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from jackpot.arena.loading import read_side
from jackpot.arena.matches import MAX_GAMES, as_games
from jackpot.arena.matchup import as_side
from jackpot.cli.arena.data import as_data
from jackpot.cli.arena.one_game import replay_game
from jackpot.cli.arena.playing import Saving, play_all
from jackpot.cli.arena.report import as_text
from jackpot.cli.arena.run import Run
from jackpot.cli.flags import with_table_flags
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue, JackpotError
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import MAX_SAFE_INTEGER, int_between

_MAX_JOBS = 61 if sys.platform == "win32" else 256  # Windows has no larger process pools.
_INTERRUPTED = 130  # What a shell reports for Ctrl-C.


@with_table_flags
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Two or more: a shipped bot such as expert, your own as mybot:MyBot or "
            '"mybot:MyBot(bait=2)", or a mixed team such as expert+collector.',
        ),
    ],
    *,
    rules: Rules,
    pace: Pace,
    games: Annotated[
        int, typer.Option(metavar="N", help="Games for each pairing. An even number.")
    ] = 200,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    stop_early: Annotated[
        bool, typer.Option("--stop-early", help="Stop as soon as the verdict is clear.")
    ] = False,
    jobs: Annotated[
        int, typer.Option(metavar="N", help="Processes to play in. The result is the same.")
    ] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
    save_losses: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save the first bot's lost games for jackpot replay."),
    ] = None,
    pages: Annotated[
        bool, typer.Option("--pages", help="With --save-losses, write a replay page for each too.")
    ] = False,
    replay: Annotated[
        int | None, typer.Option(metavar="N", help="Play only game N of the match, and tell it.")
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --replay, write a page with the bots' notes."),
    ] = None,
) -> None:
    """Find out which bot is better. With more than two, each plays every other.

    Each deal is played twice, so a bot that keeps anything between games makes a verdict worthless.
    """
    if len(bots) < 2:
        raise InvalidValue("name at least two bots, as in: jackpot arena mybot:MyBot expert")
    if replay is not None and (len(bots) > 2 or as_json or save_losses):
        raise InvalidValue("--replay tells one game between two bots: no --json or --save-losses")
    if html is not None and replay is None:
        raise InvalidValue("--html needs --replay N. For all losses: --save-losses DIR --pages")
    if pages and save_losses is None:
        raise InvalidValue("--pages needs --save-losses DIR. For one game: --replay N --html FILE")
    int_between(seed, "seed", -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER)
    int_between(jobs, "jobs", 1, _MAX_JOBS)
    try:
        run = Run(
            sides=[read_side(text) for text in bots],
            rules=rules,
            pace=pace,
            seed=seed,
            games=as_games(games),
            stop_early=stop_early,
        )
        for text, side in zip(bots, run.sides, strict=True):
            as_side(side, text, rules)
        if replay is not None:
            where = replay_game(run, int_between(replay, "replay", 0, MAX_GAMES), html)
        else:
            where = play_all(run, min(jobs, games // 2), _saving(save_losses, pages))
            if run.results or run.interrupted:
                _print(run, as_json)
        if run.error:
            raise JackpotError(run.error)
    except JackpotError as error:
        raise JackpotError(printable(str(error))) from error
    if where:
        print(printable(where), file=sys.stderr)
    if run.interrupted:
        raise typer.Exit(_INTERRUPTED)


def _saving(folder: Path | None, pages: bool) -> Saving | None:
    if folder is None:
        return None
    if folder.is_file():
        raise InvalidValue(f"--save-losses needs a folder, but {folder} is a file")
    folder.mkdir(parents=True, exist_ok=True)
    return Saving(folder=folder, pages=pages)


def _print(run: Run, as_json: bool) -> None:
    if as_json:
        print(json.dumps(as_data(run)), flush=True)
        return
    console = Console(markup=False, emoji=False, highlight=False)
    for part in as_text(run):
        # Lines are left whole, so that a command can be copied.
        console.print(part, soft_wrap=not isinstance(part, Table))
