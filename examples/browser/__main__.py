"""Serve Jackpot tables to browsers."""

import argparse
import logging
from functools import partial
from pathlib import Path

from aiohttp import web
from sqlalchemy.exc import DBAPIError

from .app import make_app
from .settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m examples.browser",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in")
    parser.add_argument("--port", default=8000, type=int, help="0 picks a free one")
    parser.add_argument("--data", default="jackpot-tables", type=Path, help="where tables are kept")
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        help="the page's public address, such as https://example.com, if a proxy hides it",
    )
    args = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        app = make_app(Settings(folder=args.data, origins=tuple(args.origin)))
        say = partial(print, flush=True)
        web.run_app(app, host=args.host, port=args.port, shutdown_timeout=1, print=say)
    except DBAPIError as error:
        parser.exit(1, f"Cannot open the tables in {args.data}: {error.orig}\n")
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot start on {args.host}:{args.port} with {args.data}: {error}\n")


if __name__ == "__main__":
    main()
