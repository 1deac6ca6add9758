"""A match from start to finish."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import SupportsIndex

from jackpot.arena.fixtures import Failure
from jackpot.arena.matches.matchup import Matchup, Side
from jackpot.arena.matches.results import Game, MatchResult
from jackpot.arena.matches.scoreboard import Scoreboard, Scored, play_and_score
from jackpot.arena.scheduling import check_executor, play_in_order
from jackpot.arena.terms import Terms, as_games, check_callback
from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace, as_pace
from jackpot.model.rules import Rules, as_rules
from jackpot.model.values import show
from jackpot.record import Record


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
    in_process: bool = False,
    on_game: Callable[[Game], object] | None = None,
    on_loss: Callable[[Game, Record], object] | None = None,
) -> MatchResult:
    """Play two sides against each other. Each seed is played twice, with the sides swapped.

    In each game, each seat of your own bots has a fresh process, with a copy of the bot as it was
    when the match began. So nothing passes between partners, or from one game to the next.

    :param a: A bot's factory, or a list of them for a mixed team. The result is this side's.
    :param b: The other side.
    :param games: An even number. With ``stop_early``, it is the most that will be played.
    :param seed: Decides every game. ``None`` picks a fresh one, which the result holds.
    :param executor: Where to play, if not from this thread. The result does not depend on it, and
        it is left open.
    :param stop_early: Stop at the first pair after which the verdict is clear. The interval is
        then a wider one, which holds wherever the match stops.
    :param in_process: Run every Python bot in the table's process, for speed, a debugger or a
        profiler. The verdict then holds only if no bot keeps anything in a class or a module.
    :param on_game: Called with each game, in order and in this thread.
    :param on_loss: Called likewise with each game that ``a`` lost or drew, and its record.
    :raises BotCrash: For the first game in which a bot fails.
    :raises Interrupted: On Ctrl-C, with the games so far.

    >>> from jackpot.bots import Collector, RandomBot
    >>> result = match(Collector, RandomBot, games=20, rules=Rules(players=4))
    >>> result.wins, result.verdict.value
    (20, 'better')
    """
    count = as_games(games)
    check_executor(executor)
    for name, switch in ("stop_early", stop_early), ("in_process", in_process):
        if switch not in (True, False):
            raise InvalidValue(f"{name} must be True or False, not {show(switch)}")
    check_callback(on_game, "on_game")
    check_callback(on_loss, "on_loss")
    terms = Terms(rules=as_rules(rules), pace=as_pace(pace), in_process=in_process)
    travels = not isinstance(executor, ThreadPoolExecutor | None)
    with closing(Matchup(a, b, terms, seed, travels=travels)) as matchup:
        return play_match(
            matchup, count, executor, stop_early=stop_early, on_game=on_game, on_loss=on_loss
        )


def play_match(
    matchup: Matchup,
    games: int,
    executor: Executor | None,
    *,
    stop_early: bool,
    on_game: Callable[[Game], object] | None,
    on_loss: Callable[[Game, Record], object] | None,
) -> MatchResult:
    """`match`, with its arguments checked."""
    board, pair = Scoreboard(matchup, sequential=stop_early), list[Scored]()
    play = partial(play_and_score, keep_records=on_loss is not None)
    fixtures = map(matchup.fixture, range(games))
    try:
        with closing(play_in_order(play, fixtures, executor)) as results:
            for fixture, result in results:
                if isinstance(result, Failure):
                    raise matchup.crash_of(fixture.number, result)
                pair.append(result)
                if len(pair) < 2:
                    continue
                for game, scored in zip(board.add(*pair), pair, strict=True):
                    if on_loss is not None and scored.record is not None:
                        on_loss(game, scored.record)
                    if on_game is not None:
                        on_game(game)
                pair.clear()
                if stop_early and board.is_decided():
                    return board.result(stopped_early=fixture.number + 1 < games)
    except KeyboardInterrupt as error:
        interrupted = Interrupted()
        interrupted.result = board.result()
        raise interrupted from error
    return board.result()
