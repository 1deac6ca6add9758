"""An earlier home of `workers`."""

from jackpot.arena.pool import workers

__all__ = ["workers"]
