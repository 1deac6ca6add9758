"""The ``jackpot`` command: it parses, calls the library and prints."""

import sys

from jackpot.errors import missing_extra


def main() -> None:
    """Run the command, or say in one line what it needs."""
    try:
        from jackpot.cli.app import run
    except ModuleNotFoundError as error:
        if error.name not in ("typer", "rich", "rich.console"):
            raise
        sys.exit(str(missing_extra("The jackpot command", "cli")))
    run()
