"""Property-based testing for code that uses Jackpot, and for its rules. Needs extra ``testing``."""

from jackpot.errors import missing_extra as _missing_extra

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError:
    raise _missing_extra("jackpot.testing", "testing") from None

from jackpot.testing.contract import check_bot
from jackpot.testing.hosts.check import check_host, check_room_host
from jackpot.testing.invariants import BrokenRule, check_invariants
from jackpot.testing.machine import GameMachine
from jackpot.testing.registry import register_types as _register_types
from jackpot.testing.strategies import actions, events, observations, records, rules, states

__all__ = [
    "BrokenRule",
    "GameMachine",
    "actions",
    "check_bot",
    "check_host",
    "check_invariants",
    "check_room_host",
    "events",
    "observations",
    "records",
    "rules",
    "states",
]

_register_types()
