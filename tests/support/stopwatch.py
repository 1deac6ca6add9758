"""A spectator with a stopwatch, who looks for rules of timing that give a secret away."""

from math import inf
from typing import NamedTuple

import jackpot as jp

WINDOWS = [step / 20 for step in range(1, 11)]
"""Seconds before a call."""
DELAYS = [step / 10 for step in range(1, 51)]
"""Seconds that a card is held."""
SEEN = {
    "acted": (jp.Passed, jp.Fired, jp.Suspected),
    "passed": (jp.Passed,),
    "fired": (jp.Fired,),
}


class Rule(NamedTuple):
    """A guess that a spectator could make, and how it fared."""

    text: str
    right: int
    cases: int

    @property
    def share(self):
        return self.right / self.cases


class Stopwatch:
    """Times the calls and passes of games of four, where they are made by some seats."""

    def __init__(self, records, seats=range(4)):
        self.seats = seats
        self.calls = []  # Each with the last actions of its team, the latest first.
        self.passes = []  # How long each card was held, and whether with a four.
        for record in records:
            self._watch(record)

    def _watch(self, record):
        seen, held_since = [], 0
        for _, action, state in record.steps():
            for event in state.events:
                if isinstance(event, SEEN["acted"]):
                    seen.append(event)
                if isinstance(event, jp.Called) and action.seat in self.seats:
                    ours = [each for each in seen[-20:] if jp.team_of(each.seat) is event.team]
                    self.calls.append((event, ours[::-1]))
                if isinstance(event, jp.Passed) and event.seat in self.seats:
                    four = jp.four_in(state.hands[event.seat]) is not None
                    self.passes.append((round(event.at - held_since, 3), four))
                if isinstance(event, jp.Passed | jp.Dealt | jp.CallCancelled):
                    held_since = event.at

    def rules_for_calls(self, windows=WINDOWS):
        """Whom a call names, by who last did something. The opposite of each is a rule too."""
        for verb, kinds in SEEN.items():
            for window in windows:
                hits = []
                for call, earlier in self.calls:
                    last = next((event for event in earlier if isinstance(event, kinds)), None)
                    if last and round(call.at - last.at, 3) <= window:
                        hits.append(last.seat == call.target)
                who = f"{verb} last within {window} s"
                if hits:
                    yield Rule(f"whoever {who} is named", sum(hits), len(hits))
                    yield Rule(f"whoever {who} is not named", hits.count(False), len(hits))

    def rules_for_passes(self):
        """Who has a four, by how long they hold a card: under a time, over it, or just about it."""
        spans = (
            [(0, t) for t in DELAYS] + [(t, inf) for t in DELAYS] + [(t, t + 0.2) for t in DELAYS]
        )
        for low, high in spans:
            if fours := [four for delay, four in self.passes if low < delay <= high]:
                text = f"a pass after {low:.1f} to {high:.1f} s shows a four"
                yield Rule(text, sum(fours), len(fours))


def best(rules, *, cases):
    """The surest rule that had at least so many cases, or ``None``."""
    tried = [rule for rule in rules if rule.cases >= cases]
    return max(tried, key=lambda rule: (rule.share, rule.cases), default=None)
