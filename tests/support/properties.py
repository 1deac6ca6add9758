"""What the property tests share."""

from enum import Enum
from functools import cache

import attrs
from hypothesis import settings

import jackpot as jp

TIMES = ("at", "clock", "ends_at", "until")


def share(fraction, **more):
    """Settings for a costly test: a share of the profile's examples, so that ``deep`` is deeper."""
    return settings(max_examples=round(settings().max_examples * fraction), **more)


def ms(seconds):
    whole = round(seconds * 1000)
    assert whole / 1000 == seconds, "every time is a whole number of milliseconds"
    return whole


def plain(value, origin=0):
    """A value as strings, lists and dicts, with its times in milliseconds after an origin."""
    kind = type(value)
    if kind is jp.Card or isinstance(value, Enum):
        return str(value)
    if kind is tuple:
        return [plain(item, origin) for item in value]
    if kind is jp.Rules:
        return _options(value)
    if not hasattr(kind, "__attrs_attrs__"):
        assert kind in (int, bool, type(None))
        return value
    data = {"type": kind.__name__}
    for field in kind.__attrs_attrs__:
        item = getattr(value, field.name)
        data[field.name] = ms(item) - origin if field.name in TIMES else plain(item, origin)
    return data


@cache
def _options(rules):
    return attrs.asdict(rules)


def every_action(state, seat):
    """All that a seat could try, but for signs, of which these are the borderline ones."""
    longest, tell = state.rules.max_sign_length, state.tells[-1]
    targets = range(-1, state.rules.players + 1)
    return [
        *(jp.Pass(seat, card) for card in jp.DECK),
        *(jp.Fire(seat, fired) for fired in jp.Tell),
        *(jp.Call(seat, target) for target in (*targets, None)),
        *(jp.Suspect(seat, target) for target in targets),
        *(jp.SetSign(seat, [tell] * length) for length in range(longest + 2)),
        *(jp.SetSign(seat, [tell, last][-longest:]) for last in jp.Tell),
    ]


def edge_times(state):
    """Now, just before it, and each side of the end of a beat."""
    times = [ms(state.clock) - 1, ms(state.clock)]
    if state.beat:
        times += [ms(state.beat.ends_at) - 1, ms(state.beat.ends_at)]
    return [time / 1000 for time in times]


def forge(state, **changes):
    """A state with fields changed by force, wherever they are kept."""
    ledger = {name: changes.pop(name) for name in [*changes] if hasattr(state._ledger, name)}
    return attrs.evolve(state, ledger=attrs.evolve(state._ledger, **ledger), **changes)
