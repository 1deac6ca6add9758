"""``jackpot contest``."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from jackpot.arena.contests.folder import Folder
from jackpot.arena.contests.running import Run
from jackpot.arena.contests.settings import read_settings
from jackpot.arena.pool import workers
from jackpot.cli.contest_report import as_data, print_report
from jackpot.cli.progress import progress_bar
from jackpot.cli.text import printable
from jackpot.errors import InvalidValue, JackpotError
from jackpot.model.values import int_between

_MAX_JOBS = 61 if sys.platform == "win32" else 256  # Windows has no larger process pools.
_INTERRUPTED = 130  # What a shell reports for Ctrl-C.
_RESUME = "The finished games are saved, and the same command goes on from there."


def contest(
    file: Annotated[Path, typer.Argument(help="The contest's TOML file.")],
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", help="The folder for the results. Give it again to resume."),
    ],
    jobs: Annotated[int, typer.Option(help="Games to play at once. The result is the same.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report in JSON.")] = False,
) -> None:
    """Rate anyone's bots, in any language, and write a leaderboard. It is no security sandbox."""
    int_between(jobs, "jobs", 1, _MAX_JOBS)
    if scheduler is not None and jobs != 1:
        raise InvalidValue("give --jobs or --scheduler, not both")
    status = 0
    try:
        settings = read_settings(file)
        with closing(Folder(out)) as folder:
            run = Run(settings, folder)
            try:
                _play(run, jobs, scheduler)
            except KeyboardInterrupt:
                status = _INTERRUPTED
                print(f"Interrupted. {_RESUME}", file=sys.stderr)
            finally:
                result = run.publish()
    except JackpotError as error:
        raise JackpotError(printable(str(error))) from error
    for note in result.notes:
        print(printable(note), file=sys.stderr)
    if as_json:
        print(json.dumps(as_data(result)))
    else:
        print_report(result)
    raise typer.Exit(status or int(result.unplayed > 0))


def _play(run: Run, jobs: int, scheduler: str | None) -> None:
    if not run.unplayed:
        return
    place = workers(min(jobs, run.unplayed)) if scheduler is None else _dask(scheduler)
    try:
        with place as executor, progress_bar() as progress:
            task = progress.add_task("Playing", total=run.unplayed)
            run.play(executor, lambda _: progress.advance(task))
    except BrokenExecutor as error:
        raise JackpotError(f"a worker process died. {_RESUME}") from error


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
