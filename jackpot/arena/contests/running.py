"""A contest from start to finish."""

from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from itertools import combinations
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, TypeAlias

from jackpot.arena.contests.folder import Folder
from jackpot.arena.contests.games import Judged, NotPlayed, play_and_judge
from jackpot.arena.contests.settings import ContestSettings, read_settings
from jackpot.arena.contests.standings import standings
from jackpot.arena.contests.stored import StoredGame
from jackpot.arena.contests.versions import Versions
from jackpot.arena.errors import require_extra
from jackpot.arena.fixtures import Fixture
from jackpot.arena.report.page import leaderboard
from jackpot.arena.report.results import ContestGame, ContestResult
from jackpot.arena.scheduling import check_executor, play_in_order
from jackpot.arena.seats import launcher
from jackpot.arena.terms import check_callback
from jackpot.bots.names import suggestion
from jackpot.engine.chance import derive_seed
from jackpot.errors import InvalidValue
from jackpot.model.seats import Team, team_of
from jackpot.model.values import show

OnGame: TypeAlias = Callable[[ContestGame], object]
_Key: TypeAlias = tuple[str, str, int]
"""A game: its entrants in the order of the alphabet, and its number."""

_PAGE_SECONDS = 60


def contest(
    file: str | PathLike[str] | Mapping[str, Any],
    out: str | PathLike[str],
    *,
    executor: Executor | None = None,
    on_game: OnGame | None = None,
    retry: str | Collection[str] = (),
) -> ContestResult:
    """Play the games that a folder lacks, and write its leaderboard. See :doc:`/contest`.

    :param file: The contest's TOML file. Or a dict with the same keys, whose paths start from the
        current folder.
    :param out: The folder for the results. Games are saved one by one, so after Ctrl-C or a crash
        the same call goes on from there.
    :param executor: Where to play, if not from this thread. The result does not depend on it, and
        it is left open. Workers on other machines need the entrants at the same paths.
    :param on_game: Called with each new game once it is saved, in this thread.
    :param retry: An entrant, or several, whose forfeited games are played again, on new deals.
    :raises ~jackpot.InvalidValue: If a key, value or path is wrong, or this machine cannot confine
        an entrant. No game is played.
    :raises ~jackpot.DecodeError: If the folder is damaged, or is from a newer release.

    >>> from tempfile import TemporaryDirectory
    >>> bots = {"Ada": "collector", "Bisi": "random"}
    >>> with TemporaryDirectory() as out:
    ...     result = contest({"games": 2, "seed": 1, "rules": {"players": 4}, "bots": bots}, out)
    >>> [(each.place, each.name, each.points) for each in result.standings]
    [(1, 'Ada', 2.0), (2, 'Bisi', 0.0)]
    """
    check_executor(executor)
    check_callback(on_game, "on_game")
    with open_contest(file, out, retry) as opened:
        try:
            opened.play(executor, on_game)
        finally:
            result = opened.publish()
    return result


@contextmanager
def open_contest(
    file: str | PathLike[str] | Mapping[str, Any],
    out: str | PathLike[str],
    retry: str | Collection[str],
) -> Iterator["Contest"]:
    """Read a contest's file, and hold its folder."""
    require_extra("A contest")
    if not isinstance(out, str | PathLike):
        raise InvalidValue(f"out must be a folder's path, not {show(out)}")
    settings = read_settings(file, Path(out).resolve())
    names = [entry.name for entry in settings.entries]
    retried = [retry] if isinstance(retry, str) or not isinstance(retry, Collection) else retry
    for name in retried:
        if name not in names:
            hint = suggestion(str(name), names)
            raise InvalidValue(f"there is no entrant {show(name)} to retry.{hint}")
    with closing(Folder(Path(out))) as folder:
        try:
            yield Contest(settings, folder, retried)
        finally:
            launcher.release([None])


class Contest:
    """One run of a contest, on an open folder."""

    def __init__(self, settings: ContestSettings, folder: Folder, retry: Collection[str]) -> None:
        self._settings, self._folder = settings, folder
        self._entrants = {each.name: each.entrant for each in settings.entries}
        self._seed = folder.secret_seed() if settings.seed is None else settings.seed
        self._versions = Versions(folder, settings.entries, settings.terms, self._seed)
        saved = folder.read_games()
        self._versions.note_what_is_set_aside(saved)
        self._games: dict[_Key, StoredGame] = {}
        for game in sorted(saved, key=lambda each: -each.attempt):
            if self._versions.counts(game) and game.number < settings.games:
                self._games.setdefault(_key(game.teams, game.number), game)
        self._to_retry = {
            key for key, game in self._games.items() if game.forfeit and game.forfeit.name in retry
        }
        self._stopped: dict[str, str] = {}
        """The entrants that play no more in this run, each with a note that says why."""
        self._played = 0

    @property
    def unplayed(self) -> int:
        size = len(self._entrants)
        missing = size * (size - 1) // 2 * self._settings.games - len(self._games)
        return missing + len(self._to_retry)

    def play(self, executor: Executor | None, on_game: OnGame | None) -> None:
        """Play every game that is due."""
        published = monotonic()
        results = play_in_order(play_and_judge, self._fixtures(), executor)
        with closing(results):
            for fixture, result in results:
                if (game := self._take(fixture, result)) is not None and on_game is not None:
                    on_game(self._as_shown(game))
                if monotonic() - published > _PAGE_SECONDS:
                    self.publish()
                    published = monotonic()

    def publish(self) -> ContestResult:
        """Write the leaderboard as it stands, and the replays that it lacks."""
        settings, folder = self._settings, self._folder
        games = [game for _, game in sorted(self._games.items())]
        result = ContestResult(
            standings=standings(sorted(self._entrants), games, len(settings.terms.rules.letters)),
            played=self._played,
            unplayed=self.unplayed,
            notes=(*self._versions.notes, *self._stopped.values()),
            page=folder.page,
            games=tuple(map(self._as_shown, games)),
        )
        folder.write_replays(result.games, settings.replays)
        page = leaderboard(
            result,
            title=settings.title,
            games_each=settings.games,
            terms=settings.terms,
            links_of=folder.links_of,
        )
        folder.write_page(page)
        return result

    def _fixtures(self) -> Iterator[Fixture]:
        """A game of each pairing in turn, so that the standings are fair at any moment."""
        for number in range(self._settings.games):
            for a, b in combinations(sorted(self._entrants), 2):
                is_due = (a, b, number) not in self._games or (a, b, number) in self._to_retry
                if is_due and self._stopped.keys().isdisjoint((a, b)):
                    yield self._fixture(*((b, a) if number % 2 else (a, b)), number)

    def _fixture(self, a: str, b: str, number: int) -> Fixture:
        # No two games share a seed: not with the sides swapped, a mended entrant, other rules or a
        # retry. So a record, or what a bot has seen, says nothing of any game still to come.
        versions = self._versions
        pairing = f"contest {versions.terms} {versions.of(a)} {versions.of(b)}"
        if attempt := self._attempt(_key((a, b), number)):
            pairing += f" attempt {attempt}"
        return Fixture(
            teams=(self._entrants[a], self._entrants[b]),
            number=number,
            seed=derive_seed(self._seed, pairing, number),
            terms=self._settings.terms,
            tags={"team A": a, "team B": b, "event": self._settings.title},
        )

    def _attempt(self, key: _Key) -> int:
        return self._games[key].attempt + 1 if key in self._games else 0

    def _take(self, fixture: Fixture, result: Judged | NotPlayed) -> StoredGame | None:
        """Save a game, unless something has made it worthless."""
        a, b = (team.name for team in fixture.teams)
        if isinstance(result, NotPlayed):
            self._stop(result.name, result.problem)
            return None
        for seat, output in result.output.items():
            if output:
                name, other = (a, b) if team_of(seat) is Team.A else (b, a)
                heading = f"== Game {fixture.number} against {other}, seat {seat}\n".encode()
                self._folder.add_to_log(name, heading + output.removesuffix(b"\n") + b"\n")
        changed = False
        for name, manifest in zip((a, b), result.manifests, strict=True):
            if changes := self._versions.changes(name, manifest):
                self._stop(name, f"changed during the run, or differs on a worker ({changes})")
                changed = True
        if changed:
            return None
        key, (first, second) = _key((a, b), fixture.number), result.thinking
        game = StoredGame(
            terms=self._versions.terms,
            versions=(self._versions.of(a), self._versions.of(b)),
            teams=(a, b),
            number=fixture.number,
            attempt=self._attempt(key),
            winner=result.winner,
            letters=result.letters,
            forfeit=result.forfeit,
            seconds=(round(first.seconds, 6), round(second.seconds, 6)),
            wakes=(first.wakes, second.wakes),
        )
        self._folder.add_game(game, result.record)
        self._games[key] = game
        self._to_retry.discard(key)
        self._played += 1
        return game

    def _stop(self, name: str, problem: str) -> None:
        said = problem if problem.endswith((".", "?")) else f"{problem}."
        note = f"{name} {said} That is no forfeit: the next run plays its games."
        self._stopped.setdefault(name, note)

    def _as_shown(self, game: StoredGame) -> ContestGame:
        return ContestGame(
            teams=game.teams,
            number=game.number,
            winner=game.winner,
            letters=game.letters,
            forfeit=game.forfeit,
            record=self._folder.record_of(game),
        )


def _key(teams: tuple[str, str], number: int) -> _Key:
    return min(teams), max(teams), number
