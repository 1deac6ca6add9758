"""Between the host's clock and game time."""

from typing import SupportsFloat

from jackpot.model.time import as_clock, to_ms


class GameClock:
    """Game time, in milliseconds. It never goes back, and stands still in a pause."""

    def __init__(self, start: SupportsFloat, game_ms: int) -> None:
        self._offset = to_ms(as_clock(start, "start")) - game_ms
        self._latest: int | None = None  # The host's clock, at its highest so far.
        self._paused_at: int | None = None

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    def peek(self, now: SupportsFloat) -> int:
        """The game time at the host's ``now``."""
        host_ms = self._host_ms(now)
        return host_ms - self._offset if self._paused_at is None else self._paused_at

    def move_to(self, now: SupportsFloat) -> int:
        """Note that the host's clock has reached ``now``, and give the game time."""
        self._latest = self._host_ms(now)
        return self.peek(now)

    def pause(self, now: SupportsFloat) -> None:
        self._paused_at = self.move_to(now)

    def unpause(self, now: SupportsFloat) -> None:
        game_ms = self.move_to(now)
        self._offset, self._paused_at = self._host_ms(now) - game_ms, None

    def host_time(self, game_ms: int | None) -> float | None:
        """When a game time comes on the host's clock. In a pause, nobody knows."""
        return None if game_ms is None or self.paused else (game_ms + self._offset) / 1000

    def _host_ms(self, now: SupportsFloat) -> int:
        host_ms = to_ms(as_clock(now, "now"))
        return host_ms if self._latest is None else max(host_ms, self._latest)
