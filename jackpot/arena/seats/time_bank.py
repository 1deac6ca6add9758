"""How much time and memory a bot has used.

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
from time import monotonic

import psutil

from jackpot.arena.terms import Limits

_SPELLS = (0.005, 0.05)
# Reading a bot's processor time costs more than a quick wake, and finding its children far more.
_CHARGE_AFTER, _SEARCH_EVERY = 0.02, 0.25
# A bot that seems asleep may be waiting for a core out of our sight, as in a container. So on a
# busy machine its sleep counts for less, down to this share.
_LEAST_SHARE = 0.25
_BACKSTOP = 0.01  # Even waiting for a core or a disk must end some time.


class ProcessTree:
    """A process and all that descends from it."""

    def __init__(self, pid: int | None) -> None:
        self._members: list[psutil.Process] = []
        with suppress(psutil.Error):
            self._members = [psutil.Process(pid)] if pid else []

    def search(self) -> None:
        """Find the processes that it has now."""
        with suppress(psutil.Error, IndexError):
            self._members[1:] = self._members[0].children(recursive=True)

    def seconds(self) -> float:
        """The processor time so far, with that of children that have ended."""
        total = 0.0
        for process in self._members:
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def megabytes(self) -> float:
        """The memory that they hold."""
        total = 0
        for process in self._members:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 2**20

    def is_asleep(self) -> bool:
        """Whether no thread is running, or waiting for a core or a disk. Only Linux tells."""
        busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        for process in self._members if sys.platform == "linux" else ():
            with suppress(psutil.Error):
                if any(psutil.Process(each.id).status() in busy for each in process.threads()):
                    return False
        return True


class TimeBank:
    """One seat's seconds: first its allowance for starting, then a bank that each wake refills."""

    def __init__(self, limits: Limits, tree: ProcessTree) -> None:
        self.limits, self.tree = limits, tree
        self.spell = _SPELLS[1]
        """How long to wait for an answer before calling `charge`."""
        self._left, self._most = limits.startup, inf
        self._used = 0.0
        self._wakes, self._waited = 0, 0.0  # What has happened since the last charge.
        self._searched_at = monotonic()

    def open(self) -> None:
        """The bot has started, and its bank is full."""
        self._use(search=True)
        self._left = self._most = self.limits.bank
        self._waited = 0
        self.spell = min(max(self.limits.think / 2, _SPELLS[0]), _SPELLS[1])

    def wake(self) -> float:
        """Credit a wake, and give the seconds that the bot now has, or a little less."""
        self._wakes += 1
        left = self._left + self._wakes * self.limits.think - self._waited
        return round(min(max(left, 0), self._most), 3)

    def is_due_after(self, seconds: float) -> bool:
        """Note how long an answer took, and say whether it is time to `charge`."""
        self._waited += seconds
        return self._waited > _CHARGE_AFTER or monotonic() - self._searched_at > _SEARCH_EVERY

    def sleep_in_spell(self) -> float:
        """What to charge for a spell that has just passed with no answer."""
        return self.spell * (_share_of_a_core() if self.tree.is_asleep() else _BACKSTOP)

    def charge(self, sleep: float = 0) -> bool:
        """Bring the account up to date, and say whether any time is left."""
        used = self._use(search=monotonic() - self._searched_at > _SEARCH_EVERY)
        earned, self._wakes, self._waited = self._wakes * self.limits.think, 0, 0
        self._left = min(self._left + earned - max(used, sleep), self._most)
        return self._left > 0

    def _use(self, *, search: bool) -> float:
        if search:
            self.tree.search()
            self._searched_at = monotonic()
        before = self._used
        self._used = max(before, self.tree.seconds())
        return self._used - before


def _share_of_a_core() -> float:
    if sys.platform != "linux":
        return _LEAST_SHARE
    # The count of running threads includes this one, which stands in for the bot's.
    running = int(Path("/proc/loadavg").read_bytes().split()[3].partition(b"/")[0])
    # It is the whole machine's, so the cores are too, although a worker keeps to one of them.
    return min(max((os.cpu_count() or 1) / max(running, 1), _LEAST_SHARE), 1)
