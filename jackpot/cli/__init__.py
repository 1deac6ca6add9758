"""The ``jackpot`` command: it parses, calls the library and prints."""

import sys
from importlib.util import find_spec

from jackpot.arena.errors import ARENA_EXTRA
from jackpot.errors import missing_extra


def main() -> None:
    """Run the command, or say in one line what it needs."""
    if not all(map(find_spec, ("typer", "rich", *ARENA_EXTRA))):
        sys.exit(str(missing_extra("The jackpot command", "cli")))
    from jackpot.cli.app import run

    run()
