"""Timing how long the holder keeps its fifth card, which a team can use to say something.

That time is cut into *slots*, each a little longer than a reaction at the default pace, so a bot
can pass in the one that it likes. Nothing that a person must attend to changes, and no option
limits it.
"""

from typing import final

from jackpot import CallCancelled, Dealt, Event, Passed, Wait

SLOT = 1.25
"""Seconds. A bot at the default pace wakes within this long."""


@final
class HoldClock:
    """Runs from the moment when the holder became free to pass."""

    def __init__(self) -> None:
        self._since: float | None = None

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        if type(event) is Passed or type(event) is Dealt or type(event) is CallCancelled:
            self._since = event.at

    def slot(self, time: float) -> int | None:
        """The slot that a time is in, from 0, or ``None`` if the hold's start was not heard."""
        return None if self._since is None else int(round(time - self._since, 3) / SLOT)

    def wait_for(self, slot: int, now: float) -> Wait | None:
        """The wait until a slot opens, or ``None`` if it already has."""
        seconds = 0 if self._since is None else round(self._since + SLOT * slot - now, 3)
        return Wait(seconds) if seconds > 0 else None
