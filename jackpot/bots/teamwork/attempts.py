"""Remembering the team's tries at a call, and which ways of signing have worked."""

from enum import Enum, auto
from math import inf

from jackpot import (
    CallCancelled,
    CallSettled,
    Dealt,
    Event,
    Fired,
    Observation,
    SignChanged,
    Suspected,
    team_of,
)
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.opposition import Opposition

_FIRST_HOPE = 3  # How many calls the hope of a way is worth, beside those of this game.


class Way(Enum):
    """How a four comes to be signed."""

    REQUESTED = auto()
    """Its seat asks for cover, and a partner who looks likelier gives the cue."""
    CUED = auto()
    """Its seat gives the cue, whatever the partners look like."""
    ALONE = auto()
    """Its seat just signs, and partners cover afterwards."""


class Attempts:
    """Follows the team's tells under its present sign, and its calls through the game."""

    def __init__(self, view: Observation, cues: Cues, opposition: Opposition) -> None:
        self.given_away = False
        """Whether a four has been caught just after it signed."""
        self._team, self._call_window = view.team, view.rules.call_window
        self._cues, self._opposition = cues, opposition
        self._fired_at: dict[int, float] = {}
        self._way = Way.ALONE  # That of the latest sign.
        self._outcomes: dict[Way, list[bool]] = {way: [] for way in Way}

    def hear(self, event: Event) -> None:
        """Take in the next event, after the cues have."""
        if type(event) is Fired:
            if team_of(event.seat) is self._team:
                self._fired_at[event.seat] = event.at
                if (cue := self._cues.open_cue(event.at)) is None:
                    self._way = Way.ALONE
                else:
                    self._way = Way.REQUESTED if cue.requested else Way.CUED
        elif type(event) is Suspected:
            age = event.at - self._fired_at.pop(event.target, -inf)
            self.given_away |= event.caught and age < self._call_window
        elif type(event) is CallCancelled or type(event) is CallSettled:
            if event.team is self._team:
                self._outcomes[self._way].append(type(event) is CallSettled)
        elif type(event) is Dealt or (type(event) is SignChanged and event.team is self._team):
            self._fired_at, self.given_away = {}, False

    def fired_at(self, seat: int) -> float:
        """When a seat last fired, or minus infinity if it has shown its hand since."""
        return self._fired_at.get(seat, -inf)

    def success(self, way: Way) -> float:
        """The share of calls that are expected to get through."""
        tuning, outcomes = self._opposition.tuning, self._outcomes[way]
        hope = {
            Way.REQUESTED: tuning.hope_of_request,
            Way.CUED: tuning.hope_of_cue,
            Way.ALONE: tuning.hope_alone,
        }[way]
        return (hope * _FIRST_HOPE + sum(outcomes)) / (_FIRST_HOPE + len(outcomes))
