"""A match from start to finish."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from typing import SupportsIndex

from jackpot.arena.batches import play_pairs
from jackpot.arena.evidence import Verdict
from jackpot.arena.matchup import Matchup, Side, as_side
from jackpot.arena.results import Game, MatchResult
from jackpot.arena.scoring import Scoreboard
from jackpot.engine.chance import as_seed
from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace, as_pace
from jackpot.model.rules import Rules, as_rules
from jackpot.model.values import int_between, show
from jackpot.record import Record

MAX_GAMES = 10**9


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a match. It stops a program as any `KeyboardInterrupt` does."""

    result: MatchResult
    """The match up to its first unfinished pair. With no games, the score is 0.5."""


def match(
    a: Side,
    b: Side,
    *,
    games: SupportsIndex,
    rules: Rules = Rules(),
    seed: SupportsIndex | None = 0,
    pace: Pace = Pace(),
    executor: Executor | None = None,
    stop_early: bool = False,
    on_game: Callable[[Game], object] | None = None,
    on_loss: Callable[[Game, Record], object] | None = None,
) -> MatchResult:
    """Play two sides against each other. Each seed is played twice, with the sides swapped.

    :param a: A bot's factory, or a list of them for a mixed team. The result is this side's.
    :param b: The other side.
    :param games: An even number. With ``stop_early``, it is the most that will be played.
    :param seed: Decides every game. ``None`` picks a fresh one, which the result holds.
    :param executor: Where to play, if not in this thread. The result does not depend on it, and
        it is left open.
    :param stop_early: Stop at the first pair after which the verdict is clear. The interval is
        then a wider one, which holds wherever the match stops.
    :param on_game: Called with each game, in order and in this thread.
    :param on_loss: Called likewise with each game that ``a`` lost, and its record.
    :raises BotCrash: For the first game in which a bot fails.
    :raises Interrupted: On Ctrl-C, with the games so far.

    >>> from jackpot.bots import Collector, RandomBot
    >>> result = match(Collector, RandomBot, games=20, rules=Rules(players=4))
    >>> result.wins, result.verdict.value
    (20, 'better')
    """
    count = as_games(games)
    matchup = as_matchup(a, b, rules, pace, seed)
    if executor is not None and not isinstance(executor, Executor):
        hint = ": use its get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidValue(
            f"executor must be a concurrent.futures.Executor, not {show(executor)}{hint}"
        )
    if stop_early not in (True, False):
        raise InvalidValue(f"stop_early must be True or False, not {show(stop_early)}")
    for name, callback in (("on_game", on_game), ("on_loss", on_loss)):
        if callback is not None and not callable(callback):
            raise InvalidValue(f"{name} must be a function, not {show(callback)}")

    board = Scoreboard(matchup, sequential=stop_early)
    try:
        with closing(play_pairs(matchup, count // 2, executor, on_loss is not None)) as pairs:
            for pair in pairs:
                for game, report in zip(board.add(pair), pair, strict=True):
                    if on_loss is not None and report.record is not None:
                        on_loss(game, report.record)
                    if on_game is not None:
                        on_game(game)
                if stop_early and board.verdict() is not Verdict.UNCLEAR:
                    return board.result(stopped_early=game.number + 1 < count)
    except KeyboardInterrupt as error:
        interrupted = Interrupted()
        interrupted.result = board.result()
        raise interrupted from error
    return board.result()


def as_games(games: SupportsIndex) -> int:
    """A checked number of games."""
    count = int_between(games, "games", 2, MAX_GAMES)
    if count % 2:
        raise InvalidValue(f"games must be even, since each seed is played twice, not {count}")
    return count


def as_matchup(a: Side, b: Side, rules: Rules, pace: Pace, seed: SupportsIndex | None) -> Matchup:
    """The checked terms of a match."""
    rules, pace = as_rules(rules), as_pace(pace)
    return Matchup(as_side(a, "a", rules), as_side(b, "b", rules), rules, pace, as_seed(seed))
