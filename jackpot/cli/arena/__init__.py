"""``jackpot arena``."""

from jackpot.cli.arena.command import arena

__all__ = ["arena"]
