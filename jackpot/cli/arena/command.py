"""The command's flags, and what it does with them."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from jackpot.arena.entrants.named import NamedBot, check_can_share_a_process, read_side
from jackpot.arena.matches.matchup import as_side
from jackpot.arena.seats.traces import users_trace
from jackpot.arena.terms import MAX_GAMES, Terms, as_games, as_limits
from jackpot.cli.arena.data import as_data
from jackpot.cli.arena.one_game import replay_game
from jackpot.cli.arena.playing import Saving, play_all
from jackpot.cli.arena.report import as_text
from jackpot.cli.arena.session import Session
from jackpot.cli.flags import with_table_flags
from jackpot.cli.pool import INTERRUPTED, as_jobs, notes_of
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue, JackpotError
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import MAX_SAFE_INTEGER, int_between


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
    contest: Annotated[
        bool, typer.Option("--contest", help="Use a contest's rules, pace, time and memory.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Games to play at once. One for each core.")
    ] = None,
    in_process: Annotated[
        bool,
        typer.Option("--in-process", help="Run the bots in this process, to debug or profile."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
    save_losses: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save each game that the first bot loses or draws."),
    ] = None,
    pages: Annotated[
        bool, typer.Option("--pages", help="With --save-losses, write a replay page for each too.")
    ] = False,
    replay: Annotated[
        int | None, typer.Option(metavar="N", help="Play only game N of the match, and tell it.")
    ] = None,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="With --replay, tell only this round, from 1.")
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --replay, write a page with the bots' notes."),
    ] = None,
) -> None:
    """Find out which bot is better. With more than two, each plays every other."""
    if len(bots) < 2:
        raise InvalidValue("name at least two bots, as in: jackpot arena mybot:MyBot expert")
    if replay is not None and (len(bots) > 2 or as_json or save_losses):
        raise InvalidValue("--replay tells one game between two bots: no --json or --save-losses")
    if html is not None and replay is None:
        raise InvalidValue("--html needs --replay N. For all losses: --save-losses DIR --pages")
    if round is not None and replay is None:
        raise InvalidValue("--round needs --replay N")
    if pages and save_losses is None:
        raise InvalidValue("--pages needs --save-losses DIR. For one game: --replay N --html FILE")
    limits = as_limits() if contest and not in_process else None
    session = Session(
        sides=[read_side(text) for text in bots],
        terms=Terms(rules=rules, pace=pace, limits=limits, in_process=in_process),
        contest=contest,
        seed=int_between(seed, "seed", -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER),
        games=as_games(games),
        stop_early=stop_early,
    )
    for text, side in zip(bots, session.sides, strict=True):
        as_side(side, text, rules)
    if in_process:
        _load_here([bot for side in session.sides for bot in side])
    processes = min(as_jobs(1 if in_process and jobs is None else jobs), games // 2)
    try:
        if replay is None:
            play_all(session, processes, _saving(save_losses, pages))
        else:
            replay_game(session, int_between(replay, "replay", 0, MAX_GAMES), round, html)
    except KeyboardInterrupt as interrupt:
        session.interrupted = True
        for note in notes_of(interrupt):
            print(printable(note), file=sys.stderr)
    except JackpotError as error:
        session.error = printable(str(error))
    if replay is None and (session.results or session.interrupted):
        _print(session, as_json)
    if session.error:
        raise JackpotError(session.error)
    if session.interrupted:
        raise typer.Exit(INTERRUPTED)


def _load_here(bots: list[NamedBot]) -> None:
    check_can_share_a_process(bots)
    with redirect_stdout(sys.stderr):
        for bot in bots:
            try:
                bot.load()
            except InvalidValue:
                raise
            except (Exception, SystemExit) as error:
                problem = f"{bot.__name__} could not be loaded:\n{users_trace(error)}"
                raise InvalidValue(problem) from error


def _saving(folder: Path | None, pages: bool) -> Saving | None:
    if folder is None:
        return None
    if folder.is_file():
        raise InvalidValue(f"--save-losses needs a folder, but {folder} is a file")
    folder.mkdir(parents=True, exist_ok=True)
    return Saving(folder=folder, pages=pages)


def _print(session: Session, as_json: bool) -> None:
    if as_json:
        print(json.dumps(as_data(session)), flush=True)
        return
    console = Console(markup=False, emoji=False, highlight=False)
    for part in as_text(session):
        # Lines are left whole, so that a command can be copied.
        console.print(part, soft_wrap=not isinstance(part, Table))
