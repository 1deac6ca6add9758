"""Playing one game of a contest, in whichever process or machine it is sent to."""

from functools import partial
from itertools import cycle, islice
from random import Random
from uuid import UUID, uuid4

import attrs

from jackpot.arena.contests.entrants import Entrant, Player
from jackpot.arena.contests.forfeits import as_forfeit
from jackpot.arena.contests.results import Forfeit
from jackpot.arena.contests.settings import Terms
from jackpot.arena.contests.sources import Manifest, Sources
from jackpot.arena.isolation.failures import Cause
from jackpot.arena.isolation.programs import Command
from jackpot.arena.isolation.seats import ProgramBot, PythonBot
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.failure import BotError
from jackpot.hosting.virtual import play
from jackpot.model.seats import TEAMS, seating, team_of
from jackpot.record import Record

# The statuses of a process that someone else ended, or the system for want of memory.
_KILLED = (None, -1, -2, -9, -15)  # With its keeper, or by SIGHUP, SIGINT, SIGKILL or SIGTERM.


@attrs.frozen(kw_only=True)
class Fixture:
    """A game to play. It is one opaque argument, since Dask looks inside tuples."""

    teams: tuple[Entrant, Entrant]
    sources: tuple[Sources, Sources]
    number: int
    terms: Terms
    event: str
    seed: int = attrs.field(repr=False)
    # Dask merges equal calls, so without this one contest could cancel another's work.
    identity: UUID = attrs.field(factory=uuid4)


@attrs.frozen(kw_only=True)
class Report:
    """What comes back of a game."""

    winner: str | None
    letters: tuple[int, int]
    forfeit: Forfeit | None
    record: str
    output: tuple[bytes, ...]
    """What each seat printed."""
    manifests: tuple[Manifest, ...]
    """Each team's files as the game ended, on the machine that played it."""
    killed: bool
    """Whether it was forfeited by a process that was killed, perhaps for no fault of its own."""


def play_game(fixture: Fixture) -> Report:
    """Play a game. If a bot's process is killed, it takes a second time to count against it."""
    for entrant in fixture.teams:
        for player in entrant.side:
            _check_reachable(entrant, player)
    report = _Game(fixture).play()
    return _Game(fixture).play() if report.killed else report


def _check_reachable(entrant: Entrant, player: Player) -> None:
    """A worker that lacks a program or a folder must not turn that into forfeits."""
    try:
        if isinstance(player, Command):
            player.check()
        elif not player.base.is_dir():
            raise InvalidValue(f"there is no folder {player.base}.")
    except InvalidValue as error:
        raise JackpotError(f"a worker cannot run {entrant.name!r}: {error}") from None


class _Game:
    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture
        self._bots: dict[int, ProgramBot | PythonBot] = {}

    def play(self) -> Report:
        fixture, terms = self._fixture, self._fixture.terms
        seats = terms.rules.players // 2
        players = seating(*(islice(cycle(team.side), seats) for team in fixture.teams))
        factories = [partial(self._start, seat, player) for seat, player in enumerate(players)]
        tags = {f"team {team}": fixture.teams[team].name for team in TEAMS}
        tags["event"] = fixture.event
        try:
            record = play(terms.rules, factories, seed=fixture.seed, pace=terms.pace, tags=tags)
        except BotError as error:
            return self._report(error.record, self._forfeit(error))
        else:
            return self._report(record, None)
        finally:
            self._end_all()

    def _start(self, seat: int, player: Player, rng: Random) -> ProgramBot | PythonBot:
        limits = self._fixture.terms.limits
        self._bots[seat] = bot = (
            ProgramBot(player.words, player.folder, limits)
            if isinstance(player, Command)
            else PythonBot(player, limits)
        )
        bot.start(rng)
        return bot

    def _forfeit(self, error: BotError) -> Forfeit:
        fixture, team = self._fixture, team_of(error.seat)
        files = fixture.sources[team].files()
        forfeit = as_forfeit(error, fixture.teams[team].name, self._bots.get(error.seat), files)
        if forfeit is None:
            problem = f"{type(error.__cause__).__name__}: {error.__cause__}"
            raise JackpotError(
                f"this machine could not play a game: {problem}"
            ) from error.__cause__
        return forfeit

    def _end_all(self) -> tuple[bytes, ...]:
        for bot in self._bots.values():
            bot.hang_up()
        return tuple(bot.end().output for bot in self._bots.values())

    def _report(self, record: Record, forfeit: Forfeit | None) -> Report:
        fixture, end = self._fixture, record.final
        winner = end.winner if forfeit is None else team_of(forfeit.seat).other
        output = self._end_all()
        if forfeit is not None:  # Or its replay would stop short, and not say why.
            event = f"{fixture.event}: {forfeit.name} forfeits ({forfeit.cause})"
            record = attrs.evolve(record, tags={**record.tags, "event": event})
        return Report(
            winner=None if winner is None else fixture.teams[winner].name,
            letters=end.score,
            forfeit=forfeit,
            record=record.dumps(),
            output=output,
            manifests=tuple(sources.manifest() for sources in fixture.sources),
            killed=forfeit is not None
            and forfeit.cause is Cause.CRASH
            and self._bots[forfeit.seat].end().status in _KILLED,
        )
