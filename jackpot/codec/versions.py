"""The versions of what is saved, and the steps that bring old data up to date.

A step works on plain data, before any of it is checked, and takes it from one version to the next.
A new field with a default needs no step, since it may always be left out. A field that is renamed,
or whose meaning or default changes, needs a new version and a step.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from jackpot.codec.errors import Malformed
from jackpot.model.values import show

Data: TypeAlias = Mapping[str, Any]
Steps: TypeAlias = Sequence[Callable[[Data], Data]]
"""The step from version 1 to 2, then from 2 to 3, and so on."""

FIRST_OPTIONS = frozenset(
    {
        "players",
        "table_tells",
        "tells_per_round",
        "max_sign_length",
        "call_window",
        "beat_length",
        "suspects_per_round",
        "suspects_per_beat",
        "cards_lost",
        "word",
        "passes_per_player",
        "max_moves",
        "in_the_room",
    }
)
"""Every release has written these, so a state or a view that lacks one is damaged."""


def _state_1_to_2(state: Data) -> Data:
    """Format 1 had no limit on sign changes."""
    upgraded = {"sign_changes_left": None, **state}
    if isinstance(rules := state.get("rules"), Mapping):
        upgraded["rules"] = {"sign_changes_per_round": None, **rules}
    return upgraded


def _record_1_to_2(header: Data) -> Data:
    """Format 1 had no tags. The header's state has a version of its own."""
    return {"tags": {}, **header}


def _only_gains_fields(data: Data) -> Data:
    """All that is new has a default. The new version lets an older release say why it fails."""
    return data


def _table_1_to_2(table: Data) -> Data:
    """Version 1 kept a key without its action."""
    keys = table.get("keys")
    if isinstance(keys, list) and all(isinstance(of_seat, list) for of_seat in keys):
        keys = [[{"key": key, "action": None} for key in of_seat] for of_seat in keys]
    return {**table, "keys": keys}


STATE: Steps = (_state_1_to_2, _only_gains_fields)
RECORD: Steps = (_record_1_to_2, _only_gains_fields)
TABLE: Steps = (_table_1_to_2,)
ROOM: Steps = ()


def latest(steps: Steps) -> int:
    return len(steps) + 1


FORMAT_VERSION = latest(STATE)
"""States and records share their version."""


def upgrade(data: Data, steps: Steps) -> Data:
    """Data of any version that this release knows, as the latest would have it."""
    version, ours = data.get("version"), latest(steps)
    if "version" not in data:
        raise Malformed("missing", field="version")
    if type(version) is int and version > ours:
        problem = f"format {show(version)} is newer than this release, which reads format {ours}"
        raise Malformed(f"{problem}: upgrade jackpot-rules", field="version")
    if version is None or type(version) not in (int, float) or version not in range(1, ours + 1):
        raise Malformed(f"expected {'1 to ' * (ours > 1)}{ours}", version, field="version")
    for step in steps[int(version) - 1 :]:
        data = step(data)
    return data
