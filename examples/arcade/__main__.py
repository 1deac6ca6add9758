"""Watch bots play one of three older card games, or take a seat yourself."""

import argparse
import io
import os
import secrets
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from jackpot import JackpotError

from . import bots, jass, jig, joker_hearts
from .keyboard import ask, parse, spell
from .table import Game, check
from .telling import describe

COMMAND = "python -m examples.arcade"


class Entry(NamedTuple):
    game: Game[Any, Any, Any]
    bot: Callable[[Any], object]


GAMES = {
    "jass": Entry(jass, bots.jass_bot),
    "jig": Entry(jig, bots.jig_bot),
    "joker-hearts": Entry(joker_hearts, bots.joker_hearts_bot),
}


def play(name: str, *, players: int, seed: int, seat: int | None, moves: list[str]) -> None:
    """Tell a game to its end. The seed and the person's moves are all that it takes to resume."""
    game, bot = GAMES[name]
    state, events = game.new_game(players, seed)
    if seat is not None:
        check("seat", seat, range(players))
    earlier, made = [parse(move) for move in moves], list[str]()
    print(f"Playing {name} for {players}" + ("." if seat is None else f". You are seat {seat}."))
    again = f"{COMMAND} {name} --players {players} --seed {seed}"
    try:
        while True:
            for event in events:
                print(describe(event, you=seat))
            if state.turn is None:
                return
            view = game.observe(state, state.turn)
            if view.seat == seat:
                action = earlier.pop(0) if earlier else ask(game, view)
                made.append(spell(action))
                state, events = game.apply(state, view.seat, action)
            else:
                state, events = game.apply(state, view.seat, bot(view))
    except (EOFError, KeyboardInterrupt):
        if seat is not None:
            again += f" --seat {seat}"
        if made := made + [spell(action) for action in earlier]:
            again += f" --moves {' '.join(made)}"
        print(f"\nStopped. To go on from here:\n{again}")


def main() -> None:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("game", choices=GAMES, type=str.lower)
    add = parser.add_argument
    add("--players", type=int, default=4, metavar="N", help="jass 2 to 4, jig 2 to 8; 4 by default")
    add("--seed", type=int, default=secrets.randbits(32), metavar="N", help="fixes every deal")
    add("--seat", type=int, metavar="N", help="play this seat, counting from 0")
    add("--moves", nargs="+", default=[], metavar="MOVE", help="your moves so far, to resume")
    args = parser.parse_args()
    if args.moves and args.seat is None:
        parser.error("--moves needs --seat")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected stream may have no suit symbols.
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    try:
        play(args.game, players=args.players, seed=args.seed, seat=args.seat, moves=args.moves)
    except JackpotError as error:
        parser.error(str(error))
    except BrokenPipeError:  # The reader has left, as head does. Python will flush once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
