"""Stopping calls, with each seat answering for the opponent that it counts.

The team shares one suspect in the beat, and has no time to confer. So each seat bids with time: the
surer it is of its own opponent, the sooner it suspects.
"""

from math import inf, log
from random import Random

from jackpot import (
    CallCancelled,
    Called,
    CallSettled,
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
from jackpot.bots.reading.logistic import LogisticModel
from jackpot.bots.reading.suspecting import is_recent
from jackpot.bots.reading.tell_reader import TellReader
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.bots.teamwork.tuning import Tuning

_FRESH = 2.5  # Seconds for which a tell or a sign change warns of a call.
_SURE = 0.85  # The chance of being named that is bid at once.


class Defence:
    """Catches the next seat's fours, and bids for the beat's suspect."""

    def __init__(
        self, view: Observation, *, signals: PassSignals, count: TeamCount, opposition: Opposition
    ) -> None:
        self._signals, self._count, self._opposition = signals, count, opposition
        self._team, self._rules = view.team, view.rules
        self._models: dict[Tuning, LogisticModel] = {}
        self._theirs = opponents(view.seat, view.rules.players)
        self._fired_at: dict[int, float] = {}  # Each opponent's last tell since the sign was set.
        self._changed_at = -inf
        self._warned_at = -inf  # When the next seat last fired, unless it has been shown since.
        self._reader = TellReader()
        self._unread: list[Event] = []  # Tells need reading only when a call is made.
        self._called_at = -inf
        self._clues: dict[int, dict[str, float]] = {}  # For each seat that their call may name.

    def hear(self, view: Observation, event: Event) -> None:
        """Take in the next event, after the count has."""
        self._unread.append(event)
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
            self._reader.update(view, self._unread)
            self._called_at, self._unread = event.at, []
            self._clues = {} if event.team is self._team else self._clues_at(event.at)
        elif type(event) is CallCancelled or type(event) is CallSettled:
            if event.target in self._clues:
                self._model().learn(
                    list(self._clues.values()), list(self._clues).index(event.target)
                )
            self._clues = {}
        elif type(event) is Dealt:
            self._fired_at = {}

    def odds(self, now: float) -> float:
        """The chance that the next seat has a four, by its cards and by any fresh warning."""
        four, doubt = self._count.theirs_now.four, 1.0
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
        # A catch brings two unseen cards. Unless they give those freely, each must cost a tell.
        at_once = not self._opposition.waits_for_tells and view.tells_left[count.watched]
        if not (at_once or self._may_be_named(count.watched, view.clock)):
            return None
        if not count.theirs_now.certain:
            spare = left - bool(view.rules.suspects_per_beat)
            bar = tuning.suspect_with_plenty if spare > 1 else tuning.suspect_with_one
            if not spare or self.odds(view.clock) < bar:
                return None
        return Suspect(view.seat, count.watched)

    def named(self) -> dict[int, float]:
        """The chance that the call names each opponent who may have signed."""
        chances = self._model().odds(list(self._clues.values())) if self._clues else []
        return dict(zip(self._clues, chances, strict=True))

    def bid(self, view: Observation, rng: Random) -> Suspect | Wait | None:
        """In the other side's beat: suspect, or leave a surer partner the time to."""
        suspects = {a.target: a for a in legal_actions(view) if type(a) is Suspect}
        named, watched = self.named(), self._count.watched
        if not suspects or not named:
            return None
        if len(named) == 1:
            return suspects[next(iter(named))]
        luck = self._signals.secret("bid", self._called_at, view.seat) - 0.5
        sureness = named.get(watched, 0) * (1 + 2 * self._opposition.tuning.bid_noise * luck)
        due = self._called_at + (view.rules.beat_length - SLOT) * (1 - sureness / _SURE)
        if view.clock < due:
            return Wait(max(0, due - view.clock - SLOT / 4))
        if watched in named and self._count.theirs.four:
            return suspects[watched]
        others = [seat for seat in named if seat != watched]
        return suspects[rng.choices(others, [named[seat] + 1e-9 for seat in others])[0]]

    def _model(self) -> LogisticModel:
        tuning = self._opposition.tuning
        if tuning not in self._models:
            cards, tells = 2 * tuning.trust_in_cards, 2 * tuning.trust_in_tells
            weights = {"cards": cards, "tells": tells, "no four": -6}
            self._models[tuning] = LogisticModel(weights, tuning.learning_in_beats)
        return self._models[tuning]

    def _clues_at(self, now: float) -> dict[int, dict[str, float]]:
        reading, count = self._reader.named(), self._count
        seats = [seat for seat in self._theirs if self._may_be_named(seat, now)] or self._theirs
        clues = {seat: {"tells": log(reading[seat] + 0.01) / 2} for seat in seats}
        if (own := clues.get(count.watched)) is not None:
            four = count.theirs_now.four
            own["cards"] = (four**0.5 - self._opposition.tuning.usual_four**0.5) * 3 if four else 0
            own["no four"] = not four
        return clues

    def _may_be_named(self, seat: int, now: float) -> bool:
        fired_at = self._fired_at.get(seat, -inf)
        return self._rules.in_the_room or is_recent(fired_at, now, self._rules)
