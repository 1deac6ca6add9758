"""An earlier home of `printable`."""

from jackpot.cli.text import printable

__all__ = ["printable"]
