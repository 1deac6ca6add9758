"""The check that any server must pass."""

from jackpot.errors import InvalidValue
from jackpot.model.pace import Pace, as_pace
from jackpot.model.values import show
from jackpot.testing.hosts import report
from jackpot.testing.hosts.judging import Factory, Judge, Leak
from jackpot.testing.hosts.stories import trials


def check_host(factory: Factory, *, pace: Pace = Pace()) -> None:
    """Check that a server rules as a `~jackpot.Table` does, and sends no client a secret.

    It plays about ninety short games, the same in every run. They come in pairs that differ only
    in what is secret from one client, which must be sent the same in both, in whatever format.
    Other seats' refused attempts are secret too. Once a game is over, nothing is.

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
    :raises AssertionError: With a short game to paste, if the host rules wrongly or leaks.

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
    if not callable(factory):
        raise InvalidValue(
            f"factory must be a class or a function of (state, now), not {show(factory)}"
        )
    pace = as_pace(pace)
    judge = Judge(factory, pace)
    for trial in trials(pace):
        if failure := judge.failure(trial):
            failure = judge.shortened(failure)
            if isinstance(failure, Leak):
                raise AssertionError(report.leak(failure, judge.start))
            raise AssertionError(report.wrong_ruling(failure, judge.start, pace)) from failure.error
