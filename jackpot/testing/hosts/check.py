"""The checks that any server must pass."""

from collections.abc import Callable, Iterable
from functools import partial

from jackpot.engine.opening import new_game
from jackpot.engine.state import GameState
from jackpot.errors import InvalidValue
from jackpot.hosting.room import Room
from jackpot.model.pace import Pace, as_pace
from jackpot.model.values import show
from jackpot.testing.hosts.drivers import Driver, RoomDriver, RoomHost, TableHost
from jackpot.testing.hosts.judging import Judge, WrongRuling
from jackpot.testing.hosts.reference import Trial
from jackpot.testing.hosts.report import explain
from jackpot.testing.hosts.scenarios import trials

_FAR_FROM_ZERO = 1000.0


def check_room_host(
    factory: Callable[[Room, float], RoomHost], *, pace: Pace = Pace(idle_pass=20)
) -> None:
    """Check that a server on a `~jackpot.Room` plays each message, and tells each client its due.

    It plays the games of `check_host` in a room's protocol, with a hello from every client. It adds
    some in which a request to concede moves `~jackpot.Room.next_wakeup`, as a bot's plans do.

    :param factory: Called as ``factory(room, now)``, with a new room that has a person in every
        seat and ``grace=None``. It serves that room, and gives an object with these members:

        ``send(seat, text, now)``
            That seat's client sends a message, as JSON. ``None`` is a spectator.
        ``advance(now)``
            The host's timer rings.
        ``received(seat)``
            All that this client was ever sent, as anything that ``==`` compares, with no random
            ids, real times or heartbeats in it.
        ``room``
            The host's room now.
    :param pace: The pace of those rooms.
    :raises AssertionError: With a short game to paste, if the host fails.
    """
    __tracebackhide__ = True
    _check_factory(factory, "room")
    pace = as_pace(pace)
    _check(partial(RoomDriver, factory, pace, _FAR_FROM_ZERO), trials(pace, in_room=True))


def check_host(factory: Callable[[GameState, float], TableHost], *, pace: Pace = Pace()) -> None:
    """Check that a server rules as a `~jackpot.Table` does, and tells each client its due.

    It plays about 120 short games, the same in every run, in pairs. Most pairs differ only in what
    is secret from one client, which must be sent the same in both, in whatever format. Other seats'
    refused attempts are secret too. Once a game is over, nothing is. The rest differ in a seat's
    own cards or sign, so it must not be sent the same.

    :param factory: Called as ``factory(state, now)``, it opens a table of people on that state,
        with any options and perhaps in mid-round. It gives an object with these members:

        ``send(seat, action, seen, now)``
            That seat's client sends ``action``, as plain data that may name another seat. ``seen``
            counts as `Table.cursor <jackpot.Table.cursor>` does. A refusal may raise or not.
        ``advance(now)``
            The host's timer rings. This is each game's first call.
        ``received(seat)``
            All that this client was ever sent, as anything that ``==`` compares, with no random
            ids or real times in it. ``None`` is a spectator.
        ``state``
            The host's `~jackpot.GameState` now.
    :param pace: The pace of the host's tables.
    :raises AssertionError: With a short game to paste, if the host fails.

    >>> import jackpot as jp
    >>> class Trusting:
    ...     def __init__(self, state, now):
    ...         self.table = jp.Table(state=state, start=now)
    ...         self.advance = self.table.advance
    ...     def send(self, seat, action, seen, now):
    ...         action = jp.codec.from_data(action, jp.Action)
    ...         self.table.submit(action.seat, action, now, seen=seen)
    ...     def received(self, seat):
    ...         return self.table.news(seat)
    ...     state = property(lambda self: self.table.state)
    >>> check_host(Trusting)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: The host should refuse the last action of seat ...
    """
    __tracebackhide__ = True
    _check_factory(factory, "state")
    pace, start = as_pace(pace), 0.0 if _takes_its_clock_as_game_time(factory) else _FAR_FROM_ZERO
    _check(partial(Driver, factory, pace, start), trials(pace, in_room=False))


def _check(new_driver: Callable[[], Driver], trials: Iterable[Trial]) -> None:
    __tracebackhide__ = True
    judge = Judge(new_driver)
    for trial in trials:
        if failure := judge.failure(trial):
            failure = judge.shortened(failure)
            cause = failure.error if isinstance(failure, WrongRuling) else None
            raise AssertionError(explain(failure)) from cause


def _check_factory(factory: object, takes: str) -> None:
    if not callable(factory):
        raise InvalidValue(
            f"factory must be a class or a function of ({takes}, now), not {show(factory)}"
        )


def _takes_its_clock_as_game_time(factory: Callable[[GameState, float], TableHost]) -> bool:
    """A host on `apply` may, where a `Table` starts its own. Its games then open at 0."""
    try:
        host = factory(new_game(seed=0), _FAR_FROM_ZERO)
        host.advance(_FAR_FROM_ZERO)
        # A table that was never told its start may get to the same time, by idle passes.
        return host.state.clock == _FAR_FROM_ZERO and not host.state.moves
    except Exception:  # The first trial will meet it again, and has a game to show for it.
        return False
