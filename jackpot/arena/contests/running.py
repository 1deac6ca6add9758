"""A contest from start to finish."""

from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from itertools import combinations, islice
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, TypeAlias

from jackpot.arena.contests.editions import Editions
from jackpot.arena.contests.entrants import Entrant
from jackpot.arena.contests.folder import CONTENTS, PAGE, Folder
from jackpot.arena.contests.games import Fixture, Report, play_game
from jackpot.arena.contests.page import write_pages
from jackpot.arena.contests.ratings import standings
from jackpot.arena.contests.results import ContestGame, ContestResult
from jackpot.arena.contests.settings import Settings, read_settings
from jackpot.arena.contests.sources import find_sources
from jackpot.arena.contests.stored import StoredGame
from jackpot.arena.isolation import fork_server
from jackpot.engine.chance import derive_seed
from jackpot.errors import InvalidValue
from jackpot.model.seats import team_of
from jackpot.model.values import show

OnGame: TypeAlias = Callable[[ContestGame], object]

# An executor does not say how many workers it has, so each game that returns allows one more.
_FIRST_IN_FLIGHT, _MOST_IN_FLIGHT = 32, 512
_PAGE_SECONDS = 60


def contest(
    file: str | PathLike[str] | Mapping[str, Any],
    out: str | PathLike[str],
    *,
    executor: Executor | None = None,
    on_game: OnGame | None = None,
) -> ContestResult:
    """Play the games that a folder lacks, and write its leaderboard. See :doc:`/contest`.

    :param file: The contest's TOML file. Or a dict with the same keys, whose paths start from the
        current folder.
    :param out: The folder for the results. Each game is saved as it ends, so after Ctrl-C or a
        crash the same call goes on from there.
    :param executor: Where to play, if not from this thread. The result does not depend on it, and
        it is left open. Workers on other machines need the entrants at the same paths.
    :param on_game: Called with each new game once it is saved, in this thread.
    :raises ~jackpot.InvalidValue: If a key, value or path is wrong. No game is played.
    :raises ~jackpot.DecodeError: If the folder is damaged, or is from a newer release.

    >>> from tempfile import TemporaryDirectory
    >>> bots = {"Ada": "collector", "Bisi": "random"}
    >>> with TemporaryDirectory() as out:
    ...     result = contest({"games": 2, "seed": 1, "rules": {"players": 4}, "bots": bots}, out)
    >>> [(each.name, each.wins) for each in result.standings]
    [('Ada', 2), ('Bisi', 0)]
    """
    if executor is not None and not isinstance(executor, Executor):
        hint = ": use its get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidValue(
            f"executor must be a concurrent.futures.Executor, not {show(executor)}{hint}"
        )
    if on_game is not None and not callable(on_game):
        raise InvalidValue(f"on_game must be a function, not {show(on_game)}")
    if not isinstance(out, str | PathLike):
        raise InvalidValue(f"out must be a folder's path, not {show(out)}")
    settings = read_settings(file)
    with closing(Folder(Path(out))) as folder:
        run = Run(settings, folder)
        try:
            run.play(executor, on_game)
        finally:
            result = run.publish()
    return result


class Run:
    """One run of a contest, on an open folder."""

    def __init__(self, settings: Settings, folder: Folder) -> None:
        self._settings, self._folder = settings, folder
        self._entrants = sorted(settings.entrants, key=lambda each: each.name)
        self._played = 0
        ours = [folder.path / name for name in CONTENTS] + [*filter(None, [settings.file])]
        self._sources = find_sources(self._entrants, settings.folder, ours)
        self._seed = folder.secret_seed() if settings.seed is None else settings.seed
        self._editions = Editions(folder, self._entrants, self._sources, settings.terms, self._seed)
        saved = folder.read_games()
        self._editions.note_what_is_set_aside(saved)
        self._games: dict[tuple[str, str, int], ContestGame] = {}
        for game in saved:
            if self._editions.counts(game) and game.number < settings.games:
                self._count(game)

    @property
    def unplayed(self) -> int:
        size = len(self._entrants)
        return size * (size - 1) // 2 * self._settings.games - len(self._games)

    def play(self, executor: Executor | None, on_game: OnGame | None) -> None:
        """Play every game that is missing."""
        published = monotonic()
        with closing(_reports(self._fixtures(), executor)) as reports:
            for fixture, report in reports:
                game = self._save(fixture, report)
                if game is not None and on_game is not None:
                    on_game(game)
                if monotonic() - published > _PAGE_SECONDS:
                    self.publish()
                    published = monotonic()

    def publish(self) -> ContestResult:
        """Write the leaderboard as it stands."""
        games = tuple(game for _, game in sorted(self._games.items()))
        result = ContestResult(
            standings=standings([each.name for each in self._entrants], games),
            played=self._played,
            unplayed=self.unplayed,
            notes=tuple(self._editions.notes),
            page=self._folder.path / PAGE,
            games=games,
        )
        write_pages(self._settings, result)
        return result

    def _fixtures(self) -> Iterator[Fixture]:
        """A game of each pairing in turn, so that the standings are fair at any moment."""
        for number in range(self._settings.games):
            for a, b in combinations(self._entrants, 2):
                is_due = (a.name, b.name, number) not in self._games
                if is_due and self._editions.changed.isdisjoint((a.name, b.name)):
                    yield self._fixture(*((b, a) if number % 2 else (a, b)), number)

    def _fixture(self, a: Entrant, b: Entrant, number: int) -> Fixture:
        # No two games share a seed: not with the sides swapped, a mended entrant or other rules. So
        # a record, a replay, or what a bot has seen says nothing of any game that is still to come.
        editions = self._editions
        pairing = f"contest {editions.terms} {editions.of(a.name)} {editions.of(b.name)}"
        return Fixture(
            teams=(a, b),
            sources=(self._sources[a.name], self._sources[b.name]),
            number=number,
            terms=self._settings.terms,
            event=self._settings.title,
            seed=derive_seed(self._seed, pairing, number),
        )

    def _save(self, fixture: Fixture, report: Report) -> ContestGame | None:
        editions, (a, b) = self._editions, (team.name for team in fixture.teams)
        for seat, output in enumerate(report.output):
            if output:
                name, other = (a, b) if team_of(seat) == "A" else (b, a)
                heading = f"== Game {fixture.number} against {other}, seat {seat}\n".encode()
                self._folder.add_to_log(name, heading + output.removesuffix(b"\n") + b"\n")
        for name, manifest in zip((a, b), report.manifests, strict=True):
            editions.check(name, manifest)
        if not editions.changed.isdisjoint((a, b)):
            return None
        game = StoredGame(
            terms=editions.terms,
            editions=(editions.of(a), editions.of(b)),
            teams=(a, b),
            number=fixture.number,
            winner=report.winner,
            letters=report.letters,
            forfeit=report.forfeit,
        )
        self._folder.add_game(game, report.record)
        self._played += 1
        return self._count(game)

    def _count(self, game: StoredGame) -> ContestGame:
        counted = ContestGame(
            teams=game.teams,
            number=game.number,
            winner=game.winner,
            letters=game.letters,
            forfeit=game.forfeit,
            record=self._folder.record_of(game),
        )
        return self._games.setdefault((min(game.teams), max(game.teams), game.number), counted)


def _reports(
    fixtures: Iterator[Fixture], executor: Executor | None
) -> Generator[tuple[Fixture, Report], None, None]:
    """Each game as it ends. Closing the generator cancels those that have not begun."""
    flying: dict[Future[Report], Fixture] = {}
    try:
        if executor is None:
            yield from ((fixture, play_game(fixture)) for fixture in fixtures)
            return
        allowed = _FIRST_IN_FLIGHT
        while True:
            for fixture in islice(fixtures, allowed - len(flying)):
                flying[executor.submit(play_game, fixture)] = fixture
            if not flying:
                return
            done = wait(flying, return_when=FIRST_COMPLETED).done
            # Finished games are saved before a worker's failure ends the run.
            for future in sorted(done, key=lambda each: each.exception() is not None):
                yield flying.pop(future), future.result()
                allowed = min(allowed + 1, _MOST_IN_FLIGHT)
    finally:
        for future in reversed(flying):
            future.cancel()
        fork_server.stop()
