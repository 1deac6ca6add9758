"""Playing every pairing, and saving the games that the first bot did not win."""

import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, redirect_stdout
from itertools import combinations
from pathlib import Path

import attrs

from jackpot import review
from jackpot.arena import BotCrash, Game, Interrupted
from jackpot.arena.entrants import NamedBot
from jackpot.arena.files import add_file
from jackpot.arena.fixtures import Fixture, play_fixture
from jackpot.arena.matches.matchup import Matchup
from jackpot.arena.matches.running import play_match
from jackpot.arena.scheduling import play_in_order
from jackpot.cli.arena.session import Session, explained
from jackpot.cli.pool import workers
from jackpot.cli.progress import progress_bar
from jackpot.errors import JackpotError
from jackpot.record import Record


@attrs.frozen(kw_only=True)
class Saving:
    """Where the first side's lost and drawn games go, and whether each gets a page too."""

    folder: Path
    pages: bool


def play_all(session: Session, jobs: int, saving: Saving | None) -> None:
    """Fill in a session's results, up to Ctrl-C or a failure."""
    pairings = list(combinations(range(len(session.sides)), 2))
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # What a bot prints is not the report.
        # A bar would hide a debugger's prompt.
        bar = progress_bar(session.games * len(pairings), wanted=not session.terms.in_process)
        advance = stack.enter_context(bar)
        matchups = [stack.enter_context(closing(session.matchup(*each))) for each in pairings]
        executor = stack.enter_context(workers(jobs))
        for (a, b), matchup in zip(pairings, matchups, strict=True):
            _play(session, a, b, matchup, executor, advance, saving if a == 0 else None)


def _play(
    session: Session,
    a: int,
    b: int,
    matchup: Matchup,
    executor: Executor | None,
    advance: Callable[[Game], None],
    saving: Saving | None,
) -> None:
    saved: dict[int, Path] = {}

    def save(game: Game, record: Record) -> None:
        assert saving is not None
        sides = f"{_short(session.sides[a])}-vs-{_short(session.sides[b])}"
        wanted = saving.folder / f"{sides}-game-{game.number}-team-{game.team}.jsonl"
        saved[game.number] = add_file(wanted, record.dumps().encode())
        session.saved.append(saved[game.number])

    try:
        session.results[a, b] = play_match(
            matchup,
            session.games,
            executor,
            stop_early=session.stop_early,
            on_game=advance,
            on_loss=save if saving else None,
        )
    except Interrupted as interrupted:
        if interrupted.result.games:
            session.results[a, b] = interrupted.result
        raise
    except BotCrash as crash:
        command = session.replay_command(a, b, crash.number)
        raise JackpotError(f"{explained(crash)}\nTo see it again: {command}") from crash
    if saving and saving.pages:
        fixtures = map(matchup.fixture, saved)
        for fixture, page in play_in_order(_page_of, fixtures, executor):
            file = saved[fixture.number].with_suffix(".html")
            session.pages.append(add_file(file, page.encode()))


def _page_of(fixture: Fixture) -> str:
    """Play a game again, asking its bots for their notes."""
    played = play_fixture(fixture, notes=True)
    return review.html(played.record, review.ALL, notes=played.notes)


def _short(side: Sequence[NamedBot]) -> str:
    """``old/bot.py:MyBot(bait=2)+Expert`` as ``MyBot_bait_2+Expert``, safe on any system."""
    names = (re.sub(r"\W+", "_", bot.short_name.removesuffix(")")) for bot in side)
    return "+".join(names).encode()[:80].decode(errors="ignore")
