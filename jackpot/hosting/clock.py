"""Between the host's clock and game time."""

from __future__ import annotations

from typing import SupportsFloat

import attrs

from jackpot.model.time import as_clock, to_ms


@attrs.define
class GameClock:
    """Game time, in milliseconds. It never goes back, and stands still in a pause."""

    offset: int
    """The host's clock, less game time."""
    latest: int | None = None
    """The host's clock, at its highest since the last pause."""
    paused_at: int | None = None

    @classmethod
    def starting(cls, start: SupportsFloat, game_ms: int) -> GameClock:
        """A clock that shows this game time when the host's shows ``start``."""
        return cls(offset=to_ms(as_clock(start, "start")) - game_ms)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def peek(self, now: SupportsFloat) -> int:
        """The game time at the host's ``now``."""
        host_ms = self._host_ms(now)
        return host_ms - self.offset if self.paused_at is None else self.paused_at

    def move_to(self, now: SupportsFloat) -> int:
        """Note that the host's clock has reached ``now``, and give the game time."""
        self.latest = host_ms = self._host_ms(now)
        return host_ms - self.offset if self.paused_at is None else self.paused_at

    def pause(self, now: SupportsFloat) -> None:
        self.paused_at = self.move_to(now)

    def unpause(self, now: SupportsFloat) -> None:
        """Tie game time to the host's clock afresh, even if that has stepped back."""
        game_ms = self.move_to(now)
        if self.paused:
            self.latest = to_ms(as_clock(now, "now"))
            self.offset, self.paused_at = self.latest - game_ms, None

    def host_time(self, game_ms: int | None) -> float | None:
        """When a game time comes on the host's clock. In a pause, nobody knows."""
        return None if game_ms is None or self.paused else (game_ms + self.offset) / 1000

    def _host_ms(self, now: SupportsFloat) -> int:
        host_ms = to_ms(as_clock(now, "now"))
        return host_ms if self.latest is None else max(host_ms, self.latest)
