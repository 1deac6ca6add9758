"""``jackpot contest``."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from jackpot.arena.contests.running import Contest, open_contest
from jackpot.cli.contest_report import as_data, print_report
from jackpot.cli.pool import INTERRUPTED, as_jobs, workers
from jackpot.cli.progress import progress_bar
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue, JackpotError

_RESUME = "The finished games are saved, and the same command goes on from there."


def contest(
    file: Annotated[Path, typer.Argument(help="The contest's TOML file.")],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", help="The folder for the results. Give it again to resume."),
    ],
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Games to play at once. One for each core.")
    ] = None,
    retry: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Play again the games that this entrant forfeited."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
) -> None:
    """Rank anyone's bots, in any language, and write a leaderboard."""
    if scheduler is not None and jobs is not None:
        raise InvalidValue("give --jobs or --scheduler, not both")
    processes, status = as_jobs(jobs), 0
    with open_contest(file, out, retry or ()) as opened:
        try:
            _play(opened, processes, scheduler)
        except KeyboardInterrupt:
            status = INTERRUPTED
            print(f"Interrupted. {_RESUME}", file=sys.stderr)
        finally:
            result = opened.publish()
    for note in result.notes:
        print(printable(note), file=sys.stderr)
    if as_json:
        print(json.dumps(as_data(result)))
    else:
        print_report(result)
    raise typer.Exit(status or int(result.unplayed > 0))


def _play(opened: Contest, jobs: int, scheduler: str | None) -> None:
    if due := opened.unplayed:
        place = workers(min(jobs, due)) if scheduler is None else _dask(scheduler)
        with progress_bar(due) as advance, place as executor:
            opened.play(executor, advance)


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise JackpotError("--scheduler needs Dask: run pip install distributed") from None
    try:
        client = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise JackpotError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        with client:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
    except (distributed.KilledWorker, CancelledError) as error:
        raise JackpotError(f"the Dask cluster failed: {error!r}. {_RESUME}") from error
