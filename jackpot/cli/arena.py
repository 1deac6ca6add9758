"""``jackpot arena``."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import redirect_stdout
from itertools import combinations
from pathlib import Path
from typing import Annotated, TypeAlias

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from jackpot.arena import BotCrash, Game, Interrupted, match
from jackpot.arena.loading import load_side
from jackpot.arena.matches import MAX_GAMES, as_games, as_matchup
from jackpot.arena.matchup import as_side, name_of
from jackpot.bot import BotFactory
from jackpot.cli.arena_losses import save_loss
from jackpot.cli.arena_pool import workers
from jackpot.cli.arena_report import Contest, as_data, as_text, crash_message, printable
from jackpot.cli.story import tell_story
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.values import MAX_SAFE_INTEGER, int_between
from jackpot.record import Record

Bots: TypeAlias = Sequence[BotFactory]

_MAX_JOBS = 61 if sys.platform == "win32" else 256  # Windows has no larger process pools.
_INTERRUPTED = 130  # What a shell reports for Ctrl-C.


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Two or more: a shipped bot such as expert, your own as mybot:MyBot, or a mixed "
            "team such as expert+collector.",
        ),
    ],
    games: Annotated[int, typer.Option(help="Games for each pairing. An even number.")] = 200,
    players: Annotated[int, typer.Option(help="4, 6 or 8.")] = Rules().players,
    in_the_room: Annotated[
        bool, typer.Option("--in-the-room", help="The four alone decides a call.")
    ] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    stop_early: Annotated[
        bool, typer.Option("--stop-early", help="Stop as soon as the verdict is clear.")
    ] = False,
    jobs: Annotated[int, typer.Option(help="Processes to play in. The result is the same.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
    save_losses: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save the first bot's lost games for jackpot replay."),
    ] = None,
    replay: Annotated[
        int | None, typer.Option(metavar="N", help="Play only game N of the match, and tell it.")
    ] = None,
) -> None:
    """Find out which bot is better. With more than two, each plays every other."""
    if len(bots) < 2:
        raise InvalidValue("name at least two bots, as in: jackpot arena mybot:MyBot expert")
    if replay is not None and (len(bots) > 2 or as_json or save_losses):
        raise InvalidValue("--replay tells one game between two bots: no --json or --save-losses")
    rules = Rules(players=players, in_the_room=in_the_room)
    int_between(seed, "seed", -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER)
    int_between(jobs, "jobs", 1, _MAX_JOBS)
    contest = Contest([], rules, seed, as_games(games), stop_early)
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is no part of the report.
            sides = [as_side(load_side(text), text, rules) for text in bots]
            contest.names = [name_of(side) for side in sides]
            if replay is None:
                _play_all(contest, sides, min(jobs, games // 2), save_losses)
        if replay is not None:
            _tell_game(contest, sides, int_between(replay, "replay", 0, MAX_GAMES))
            return
    except JackpotError as error:
        raise JackpotError(printable(str(error))) from error
    _print(contest, as_json)
    if contest.interrupted:
        raise typer.Exit(_INTERRUPTED)


def _play_all(contest: Contest, sides: Sequence[Bots], jobs: int, folder: Path | None) -> None:
    if folder is not None:
        if folder.is_file():
            raise InvalidValue(f"--save-losses needs a folder, but {folder} is a file")
        folder.mkdir(parents=True, exist_ok=True)
    console = Console(stderr=True)
    pairings = list(combinations(range(len(sides)), 2))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with workers(jobs) as pool, progress:
            progress.add_task("Playing", total=contest.games * len(pairings))
            for done, (a, b) in enumerate(pairings, 1):
                _play_match(contest, sides, a, b, pool, progress, folder if a == 0 else None)
                progress.update(progress.task_ids[0], completed=contest.games * done)
    except KeyboardInterrupt:
        contest.interrupted = True
    except BrokenExecutor as error:
        raise JackpotError(
            "a worker process died. A bot may have ended it, or memory ran out. "
            "Run the same command without --jobs to see where."
        ) from error


def _play_match(
    contest: Contest,
    sides: Sequence[Bots],
    a: int,
    b: int,
    pool: Executor | None,
    progress: Progress,
    folder: Path | None,
) -> None:
    names, task = (contest.names[a], contest.names[b]), progress.task_ids[0]

    def save(game: Game, record: Record) -> None:
        assert folder is not None
        contest.saved.append(save_loss(folder, *names, game, record))

    try:
        contest.results[a, b] = match(
            sides[a],
            sides[b],
            games=contest.games,
            rules=contest.rules,
            seed=contest.seed,
            executor=pool,
            stop_early=contest.stop_early,
            on_game=lambda _: progress.advance(task),
            on_loss=None if folder is None else save,
        )
    except Interrupted as interrupted:
        if interrupted.result.games:
            contest.results[a, b] = interrupted.result
        raise
    except BotCrash as crash:
        command = contest.replay_command(*names, crash.number)
        raise JackpotError(crash_message(crash, command)) from crash


def _tell_game(contest: Contest, sides: Sequence[Bots], number: int) -> None:
    matchup = as_matchup(sides[0], sides[1], contest.rules, Pace(), contest.seed)
    seats = (f"{seat} {name_of([bot])}" for seat, bot in enumerate(matchup.bots_of(number)))
    print(printable(f"Game {number}, seed {matchup.seed_of(number)}. Seats: {', '.join(seats)}."))
    try:
        record, _ = matchup.play(number)
    except BotCrash as crash:
        tell_story(crash.record, None)
        raise JackpotError(crash_message(crash, "")) from crash
    tell_story(record, None)


def _print(contest: Contest, as_json: bool) -> None:
    if as_json:
        print(json.dumps(as_data(contest)))
        return
    console = Console(markup=False, emoji=False, highlight=False)
    for part in as_text(contest):
        # Lines are left whole, so that a command can be copied.
        console.print(part, soft_wrap=not isinstance(part, Table))
