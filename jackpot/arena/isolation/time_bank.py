"""How long a bot may take.

A bot is charged for the processor time of all its processes, whenever they use it, and for time
that it spends asleep or blocked while it owes an answer. Waiting for a core is free, so a busy
machine costs it nothing. Sleep is counted in short spells, each at most as long as it was meant to
be, so a run that is stopped and continued costs it nothing either.
"""

import os
import sys
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import SupportsFloat

import attrs

from jackpot.arena.isolation.keeper import all_pids, descendants, stat_of
from jackpot.model.values import seconds_between

THINK = 0.1
STARTUP = 10.0

_WAKES_IN_BANK = 30
_SMALLEST_BANK = 1.0
_A_DAY = 86_400
_SPELLS = (0.005, 0.05)
# A bot that seems asleep may be waiting for a core out of our sight, as in a container. So on a
# busy machine its sleep counts for less, down to this share.
_LEAST_SHARE = 0.25
_BACKSTOP = 0.01  # Even waiting for a core or a disk must end some time.


@attrs.frozen(kw_only=True)
class Limits:
    """A bot's allowances, in seconds."""

    think: float
    bank: float
    startup: float


def as_limits(
    think: SupportsFloat = THINK,
    bank: SupportsFloat | None = None,
    startup: SupportsFloat = STARTUP,
) -> Limits:
    """Checked allowances. With no bank, it follows from ``think``."""
    each = seconds_between(think, "think", 0.0001, _A_DAY)
    usual = min(max(_SMALLEST_BANK, round(_WAKES_IN_BANK * each, 6)), _A_DAY)
    return Limits(
        think=each,
        bank=seconds_between(usual if bank is None else bank, "bank", each, _A_DAY),
        startup=seconds_between(startup, "startup", 0.001, _A_DAY),
    )


class ProcessTree:
    """A keeper and all that descends from it, as Linux's /proc shows them.

    :param strangers: The processes that were there before it, which need never be looked at.
    """

    def __init__(self, root: int, strangers: set[int]) -> None:
        self._members = {root}
        self._seen = strangers

    def seconds(self) -> float:
        """The processor time so far, with that of processes that have ended."""
        alive = all_pids()
        self._members &= alive
        self._members |= descendants(self._members, alive - self._seen)
        self._seen = alive
        stats = filter(None, map(stat_of, sorted(self._members)))
        return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def asleep(self) -> bool:
        """Whether no thread is running, or waiting for a core or a disk."""
        for pid in self._members:
            with suppress(OSError):
                for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
                    if (stat := stat_of(f"{pid}/task/{thread}")) and stat[0] in b"RD":
                        return False
        return True


class TimeBank:
    """One seat's seconds: first its allowance for starting, then a bank that each wake refills."""

    def __init__(self, limits: Limits, tree: ProcessTree | None) -> None:
        self.spell = _SPELLS[1]
        """How long to wait for an answer before calling `charge`."""
        self.wakes = 0
        """The wakes that are not yet credited."""
        self._limits = limits
        self._tree = tree
        self._left, self._most = limits.startup, inf
        self._used = 0.0

    def open(self) -> None:
        """The bot has started, and its bank is full."""
        self._use()
        self._left = self._most = self._limits.bank
        self.spell = min(max(self._limits.think / 2, _SPELLS[0]), _SPELLS[1])

    def sleep_in_spell(self) -> float:
        """What to charge for a spell that has just passed with no answer."""
        asleep = self._tree is None or self._tree.asleep()
        return self.spell * (_share_of_a_core() if asleep else _BACKSTOP)

    def charge(self, sleep: float = 0) -> bool:
        """Bring the account up to date, and say whether any time is left."""
        earned, self.wakes = self.wakes * self._limits.think, 0
        self._left = min(self._left + earned - max(self._use(), sleep), self._most)
        return self._left > 0

    def _use(self) -> float:
        before = self._used
        self._used = max(before, self._tree.seconds() if self._tree else 0)
        return self._used - before


def _share_of_a_core() -> float:
    if sys.platform != "linux":
        return _LEAST_SHARE
    # The count of running threads includes this one, which stands in for the bot's.
    running = int(Path("/proc/loadavg").read_bytes().split()[3].partition(b"/")[0])
    return min(max(len(os.sched_getaffinity(0)) / max(running, 1), _LEAST_SHARE), 1)
