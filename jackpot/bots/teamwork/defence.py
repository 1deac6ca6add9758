"""Stopping calls, with each seat answering for the opponent that it counts.

The team shares one suspect in the beat, and has no time to confer. So each seat bids with time: the
surer it is of its own opponent, the sooner it suspects.
"""

from math import fsum, inf
from random import Random

from jackpot import (
    Called,
    Dealt,
    Event,
    Fired,
    Observation,
    SignChanged,
    Suspect,
    Suspected,
    Wait,
    legal_actions,
    opponents,
)
from jackpot.bots.reading.suspecting import is_recent
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import SLOT
from jackpot.bots.teamwork.team_count import TeamCount

_FRESH = 2.5  # Seconds for which a tell or a sign change warns of a call.
_SURE = 0.85  # The chance of being named that is bid at once.


class Defence:
    """Catches the next seat's fours, and bids for the beat's suspect."""

    def __init__(self, view: Observation, count: TeamCount, opposition: Opposition) -> None:
        self._count, self._opposition, self._team, self._rules = (
            count,
            opposition,
            view.team,
            view.rules,
        )
        self._theirs = opponents(view.seat, view.rules.players)
        self._fired_at: dict[int, float] = {}  # Each opponent's last tell since the sign was set.
        self._changed_at = -inf
        self._warned_at = -inf  # When the next seat last fired, unless it has been shown since.
        self._call: tuple[dict[int, float], float] = {}, -inf

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        if type(event) is Fired:
            if event.seat in self._theirs:
                self._fired_at[event.seat] = event.at
            if event.seat == self._count.watched:
                self._warned_at = event.at
        elif type(event) is Suspected:
            if event.target == self._count.watched:
                self._warned_at = -inf
        elif type(event) is SignChanged:
            if event.team is not self._team:
                self._fired_at, self._changed_at = {}, event.at
        elif type(event) is Called:
            self._call = dict(self._fired_at), event.at
        elif type(event) is Dealt:
            self._fired_at = {}

    def odds(self, now: float) -> float:
        """The chance that the next seat has a four, by its cards and by any fresh warning."""
        four, doubt = self._count.theirs.four, 1.0
        if now - self._warned_at < _FRESH:
            doubt = self._opposition.tuning.doubt_after_tell**3
        elif now - self._changed_at < _FRESH:
            doubt = self._opposition.tuning.doubt_after_change
        return four and four / (four + (1 - four) * doubt)

    def catch(self, view: Observation) -> Suspect | None:
        """Suspect before any call. The last suspect is risked only in the beat."""
        count, tuning, left = self._count, self._opposition.tuning, view.suspects_left[view.seat]
        if not left or not count.theirs.four:
            return None
        if not count.theirs.certain:
            spare = left - bool(view.rules.suspects_per_beat)
            bar = tuning.suspect_with_plenty if spare > 1 else tuning.suspect_with_one
            if not spare or self.odds(view.clock) < bar:
                return None
        harmless = not (view.tells_left[count.watched] or self._may_be_named(view.clock))
        return None if harmless else Suspect(view.seat, count.watched)

    def named(self, reading: dict[int, float]) -> dict[int, float]:
        """The chance that the call names each opponent, given the same chances by tells alone."""
        tuning, count = self._opposition.tuning, self._count
        fired_at, at = self._call
        weights = {}
        for seat, chance in reading.items():
            signed = self._rules.in_the_room or is_recent(fired_at.get(seat, -inf), at, self._rules)
            four = count.theirs.four if seat == count.watched else tuning.usual_four
            weights[seat] = signed * chance**tuning.trust_in_tells * four / (1.02 - four) + 1e-9
        total = fsum(weights.values())
        return {seat: weight / total for seat, weight in weights.items()}

    def bid(self, view: Observation, named: dict[int, float], rng: Random) -> Suspect | Wait | None:
        """In the other side's beat: suspect, or leave a surer partner the time to."""
        suspects = {a.target: a for a in legal_actions(view) if type(a) is Suspect}
        if not suspects:
            return None
        last_chance = view.rules.beat_length - SLOT
        watched, waited = self._count.watched, view.clock - self._call[1]
        due = last_chance * (1 - named[watched] / _SURE)
        if waited < due:
            return Wait(max(0, due - waited - SLOT / 4))
        if named[watched] > 1e-3:
            return suspects[watched]
        return suspects[rng.choices(list(named), list(named.values()))[0]]

    def _may_be_named(self, now: float) -> bool:
        fired_at = self._fired_at.get(self._count.watched, -inf)
        return self._rules.in_the_room or is_recent(fired_at, now, self._rules)
