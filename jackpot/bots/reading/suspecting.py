"""Choosing whom to suspect."""

from collections.abc import Mapping, Sequence
from random import Random

from jackpot import Dealt, Event, Fired, Observation, Rules, Suspect
from jackpot.bots.legal import suspect_of


def likeliest(view: Observation, odds: Mapping[int, float], rng: Random) -> Suspect | None:
    """Suspect the seat with the best odds, if the rules allow it now."""
    best = max(odds.values())
    return suspect_of(view, rng.choice([seat for seat in odds if odds[seat] == best]))


def is_recent(fired_at: float, now: float, rules: Rules) -> bool:
    """Whether an opponent's tell is worth remembering, going by the table's call window.

    This only steers a guess: the engine tells nobody whether the other side has signed in time.
    """
    return now - fired_at <= rules.call_window


def missed_tells(view: Observation, news: Sequence[Event]) -> Sequence[Fired]:
    """This round's tells from before a bot's first news, when a table starts from a position."""
    kinds = [type(event) for event in news]
    return () if Dealt in kinds else view.tell_log[: len(view.tell_log) - kinds.count(Fired)]
