"""Whole games between bots, with no waiting."""

from typing import SupportsIndex

from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.hosting.opening import Bots, open_game
from jackpot.hosting.runner import OnWake
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.tags import Tags
from jackpot.model.tells import TellsLike
from jackpot.model.values import int_between
from jackpot.record import Record


def play(
    rules: Rules | None = None,
    bots: Bots = (),
    *,
    seed: SupportsIndex | None = None,
    tells: TellsLike | None = None,
    pace: Pace = Pace(),
    state: GameState | None = None,
    rounds: SupportsIndex | None = None,
    on_wake: OnWake | None = None,
    tags: Tags | None = None,
) -> Record:
    """Play a game on a `Table` in virtual time, with a bot in every seat.

    :param rules: The table's options. With ``state``, leave them out.
    :param bots: A factory for every seat, as a list or a dict by seat. It must be given.
    :param rounds: Stop once this many rounds have ended, dead deals included.
    :param on_wake: Called as ``on_wake(view, news, answer)`` each time a bot answers.
    :param tags: The record's `~Record.tags`, such as the bots' names.
    :raises BotError: If a bot raises or answers illegally, or if the holder never passes: nobody
        is left to wake, or the bots wake 50,000 times with no move made.

    >>> from jackpot.bots import Collector, RandomBot
    >>> play(Rules(players=4), [Collector, RandomBot] * 2, seed=7).final.winner
    <Team.A: 'A'>
    """
    runner = open_game(rules, bots, seed=seed, tells=tells, pace=pace, state=state, tags=tags)
    if runner.people:
        raise InvalidValue(f"bots must fill every seat, but seat {min(runner.people)} has none")
    limit = None if rounds is None else int_between(rounds, "rounds", 1, 10**9)
    runner.play_out(limit, on_wake)
    return runner.history.record
