"""Answering no sooner than a reaction time after the event that is answered.

A table wakes a bot a reaction time after the first news that it has not heard. Later news can land
just before that wake, and a bot that acts on it looks impossibly quick to a person.

To wait after every event would let a person freeze a bot with a stream of tells or sign changes. So
an answer waits only for the events that it could be an answer to.
"""

from collections.abc import Sequence

from jackpot import (
    Event,
    Fired,
    Observation,
    Pass,
    Passed,
    PlayerAction,
    SignChanged,
    Suspect,
    team_of,
)


def too_soon(
    action: PlayerAction, view: Observation, news: Sequence[Event], reaction: float
) -> bool:
    """Whether an action could be an answer to news that is less than a reaction time old."""
    for event in reversed(news):
        if round(view.clock - event.at, 3) >= reaction:
            break
        if _could_answer(action, event, view):
            return True
    return False


def _could_answer(action: PlayerAction, event: Event, view: Observation) -> bool:
    if type(event) is Passed:
        watched = action.target if type(action) is Suspect else view.seat
        return event.to == view.seat or watched in (event.seat, event.to)
    if type(event) is not Fired and type(event) is not SignChanged:
        return True
    if type(action) is Pass or view.beat:  # The beat's suspect goes by what came before the call.
        return False
    team = team_of(event.seat) if type(event) is Fired else event.team
    return team is not view.team if type(action) is Suspect else team is view.team
