"""Refusing a call that arrives while a table is in the middle of another."""

from jackpot.errors import JackpotError


class Guard:
    """Lets one call in at a time. Unlike a lock it never waits, and it can be pickled."""

    def __init__(self) -> None:
        self._token = [True]  # Taking it is one step, whatever other threads do.

    def __enter__(self) -> None:
        try:
            self._token.pop()
        except IndexError:
            raise JackpotError(
                "this table is in the middle of another call. Use a table from one thread at a "
                "time, and let a bot act only by its answer"
            ) from None

    def __exit__(self, *_: object) -> None:
        self._token.append(True)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Guard, ()  # A copy of a table is in the middle of no call.
