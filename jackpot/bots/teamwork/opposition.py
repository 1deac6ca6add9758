"""Finding out what kind of side the other one is, which decides the numbers to play by."""

from math import inf
from statistics import fmean

from jackpot import (
    Called,
    Dealt,
    Event,
    Observation,
    Passed,
    RoundEnded,
    SignChanged,
    Suspected,
    Team,
    opponents,
)
from jackpot.bots.teamwork.pass_signals import SLOT
from jackpot.bots.teamwork.team_count import TeamCount
from jackpot.bots.teamwork.tuning import Tunings

CATCH_COMES_WITHIN = 2 * SLOT
_TALKATIVE = 0.3  # The share of a side's passes that may carry a message, if it talks.
_DEAD_DEAL = -0.2  # As a round's result, where a win is 1 and a loss is -1.
_FIRST_HOPE = {False: (0.5, 0.5, 0.5), True: (0, 0, 0)}  # Imagined results, by whether they count.
_MOST_EVIDENCE = 2


class Opposition:
    """Notes whether the other side may count exactly, and what it does about a certain four.

    To count exactly, a side must tell each other what they were given. That shows, as long holds
    or as sign changes. It can be hidden, so against a quiet side the team goes by results: it
    supposes whichever has done better in this game.
    """

    def __init__(self, view: Observation, count: TeamCount, tunings: Tunings) -> None:
        self.counts = False
        """Whether the other side may count exactly."""
        self.tuning = tunings.against_readers
        """The numbers to play by now."""
        self.certain_since = inf
        """Since when a count has been certain of this seat's four, and of its last pass."""
        self._seat, self._team, self._count, self._tunings = view.seat, view.team, count, tunings
        self._theirs = opponents(view.seat, view.rules.players)
        self._passes = self._messages = 0
        self._held_since = inf
        self._results = {counts: list(hope) for counts, hope in _FIRST_HOPE.items()}
        self._counts_by_results = False
        self._just_passed = False  # The other side names that card only with its next pass.
        self._judged = False  # Whether the four in hand has been counted for or against.
        self._caught_less_left = 1

    @property
    def waits_for_tells(self) -> bool:
        """Whether they count, and yet leave a certain four alone until it is signed."""
        return self.counts and self._caught_less_left <= 0

    def hear(self, event: Event) -> None:
        """Take in the next event, after the count has."""
        self._watch_four(event)
        if type(event) is Passed:
            if event.seat in self._theirs:
                self._their_pass(event.at)
            self._held_since = event.at
        elif type(event) is SignChanged:
            self._messages += event.team is not self._team
        elif type(event) is RoundEnded:
            self._round_ended(event.winner)
        elif type(event) is Dealt or type(event) is Called:
            self._held_since = inf

    def _their_pass(self, at: float) -> None:
        self._passes += 1
        self._messages += at - self._held_since > SLOT
        self.counts = self._counts_by_results or self._messages > _TALKATIVE * self._passes
        tunings = self._tunings
        self.tuning = tunings.against_counters if self.counts else tunings.against_readers

    def _round_ended(self, winner: Team | None) -> None:
        result = _DEAD_DEAL if winner is None else 1 if winner is self._team else -1
        self._results[self.counts].append(result)
        self._counts_by_results = fmean(self._results[True]) > fmean(self._results[False])

    def _watch_four(self, event: Event) -> None:
        if self.certain_since < inf and not self._judged:
            if event.at - self.certain_since > CATCH_COMES_WITHIN:
                self._judge(-1)
            elif type(event) is Suspected and event.target == self._seat:
                self._judge(1)
            elif type(event) is Called or type(event) is Dealt:
                self._judged = True
        if type(event) is Passed or type(event) is Dealt:
            self._just_passed = type(event) is Passed and event.seat == self._seat
        if self._count.mine.certain and not self._just_passed:
            self.certain_since = min(self.certain_since, event.at)
        else:
            self.certain_since, self._judged = inf, False

    def _judge(self, evidence: int) -> None:
        self._judged = True
        total = self._caught_less_left + evidence
        self._caught_less_left = max(1 - _MOST_EVIDENCE, min(_MOST_EVIDENCE, total))
