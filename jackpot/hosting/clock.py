"""Between the host's clock and game time. Both are in milliseconds."""

from __future__ import annotations

from typing import SupportsFloat

import attrs

from jackpot.model.time import as_clock, to_ms


def host_ms(now: SupportsFloat, name: str = "now") -> int:
    """A checked reading of the host's clock."""
    return to_ms(as_clock(now, name))


@attrs.frozen
class GameClock:
    """Game time. It never goes back, stands still in a pause, and leaves out an outage."""

    offset: int
    """The host's clock, less game time."""
    latest: int | None = None
    """The host's clock, at its highest since it was last tied to game time."""
    paused_at: int | None = None
    guessed: bool = False
    """Whether nobody has yet said what the host's clock shows, so that 0 was assumed."""

    @classmethod
    def tied(cls, now: int, game: int) -> GameClock:
        """A running clock that shows this game time now."""
        return cls(offset=now - game, latest=now)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def moved_to(self, now: int, due: int | None, outage: int | None) -> GameClock:
        """This clock, once the host's has shown ``now``.

        :param due: The game time at which people began to wait for the host, if they do.
        :param outage: The longest jump that is believed.
        """
        offset, latest = self.offset, self.latest
        if outage is not None and not self.paused:
            if self.guessed and abs(now) > outage:
                return GameClock.tied(now, -offset)
            if latest is not None and now < latest - outage:
                return GameClock.tied(now, latest - offset)
            if due is not None:
                reached = due if latest is None else max(due, latest - offset)
                if now - offset > reached + outage:
                    return GameClock.tied(now, reached)
        return GameClock(offset, now if latest is None else max(now, latest), self.paused_at)

    def game_at(self, now: int) -> int:
        """The game time when the host's clock shows this."""
        return now - self.offset if self.paused_at is None else self.paused_at

    @property
    def reached(self) -> int:
        """The latest game time, for a clock that has been moved."""
        assert self.latest is not None
        return self.game_at(self.latest)

    def host_time(self, game: int | None) -> float | None:
        """When a game time comes on the host's clock, in seconds. In a pause, nobody knows."""
        return None if game is None or self.paused else (game + self.offset) / 1000
