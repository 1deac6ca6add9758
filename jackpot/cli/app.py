"""The commands, and what becomes of their errors."""

import io
import json
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from jackpot import codec
from jackpot.cli import arena, contest, games
from jackpot.cli.helptext import TidyCommand, TidyGroup
from jackpot.cli.text import printable
from jackpot.errors import JackpotError

app = typer.Typer(
    cls=TidyGroup,
    help="Watch and replay games of Jackpot, compare bots, and hold contests.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    pretty_exceptions_enable=False,  # Its tracebacks can show local variables, and so secrets.
)
app.command(cls=TidyCommand)(games.watch)
app.command(cls=TidyCommand)(games.replay)
app.command(cls=TidyCommand)(arena.arena)
app.command(cls=TidyCommand)(contest.contest)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"jackpot {version('jackpot-rules')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Show the version and exit."),
    ] = False,
) -> None:
    """The options that come before a command. Their callbacks do the work."""


@app.command(cls=TidyCommand)
def schema() -> None:
    """Print the JSON Schema of rules, actions, events, views, states and a bot's lines."""
    print(json.dumps(codec.schema(), indent=2))


def run() -> None:
    """Run the command line. Our own errors, and those of files, take one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A redirected stream may have no suit symbols.
    try:
        app(prog_name="jackpot")
    except JackpotError as error:
        sys.exit(printable(f"jackpot: {error}"))
    except OSError as error:
        problem = f"{error.strerror}: {error.filename!r}" if error.filename else error
        sys.exit(f"jackpot: {problem}")
