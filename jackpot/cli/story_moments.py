"""A record as the moments that one viewer saw, and the few of them that make its story."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from jackpot.engine.passing import four_in
from jackpot.engine.state import GameState
from jackpot.model import events
from jackpot.model.phases import Phase
from jackpot.model.seats import team_of
from jackpot.record import Record
from jackpot.review import ALL
from jackpot.review.viewers import Viewer, news_for
from jackpot.views.view import observe

_LEAD_UP = 4.0
"""The seconds before a call in which the calling team's tells are part of the story."""


class StoryMoment(NamedTuple):
    """An event as the viewer saw it, and the step that it came from."""

    event: events.Event
    round: int
    before: GameState
    after: GameState
    steps: int
    """How many of the record's actions lead to ``after``."""


def moments_of(record: Record, viewer: Viewer) -> Iterator[StoryMoment]:
    """All that a viewer saw, in order."""
    states = chain([record.start] * 2, (state for _, _, state in record.steps()))
    for steps, (before, after) in enumerate(pairwise(states)):
        news = news_for(after, viewer)
        for place, event in enumerate(news):
            # One step can end a round and deal the next.
            deal_to_come = any(isinstance(each, events.Dealt) for each in news[place + 1 :])
            yield StoryMoment(event, after.deals - deal_to_come, before, after, steps)


def highlights(moments: Iterable[StoryMoment], viewer: Viewer) -> Iterator[StoryMoment]:
    """Each four, sign, catch and call. They are chosen by what the viewer saw, and nothing else."""
    untold: list[StoryMoment] = []
    for moment in moments:
        event = moment.event
        if isinstance(event, events.Passed | events.Fired | events.SignChanged):
            untold.append(moment)
        elif _is_a_turning_point(moment):
            yield from (
                each for each in untold if _stands_out(each, viewer) or _leads_to(event, each.event)
            )
            yield moment
            untold = []
    yield from (each for each in untold if _stands_out(each, viewer))


def _is_a_turning_point(moment: StoryMoment) -> bool:
    if isinstance(moment.event, events.Suspected):
        return moment.event.caught or moment.before.phase is Phase.BEAT
    return not isinstance(moment.event, events.Reshuffled)


def _stands_out(moment: StoryMoment, viewer: Viewer) -> bool:
    event = moment.event
    if isinstance(event, events.Passed):
        if viewer is not ALL and viewer != event.to:
            return False
        had, has = (four_in(state.hands[event.to]) for state in (moment.before, moment.after))
        return has is not None and had is None
    if isinstance(event, events.SignChanged):
        return event.sign is not None and not sets_the_same_sign(moment)
    return completes_a_sign(moment, viewer)


def _leads_to(later: events.Event, event: events.Event) -> bool:
    if not (isinstance(later, events.Called) and isinstance(event, events.Fired)):
        return False
    return team_of(event.seat) is later.team and later.at - event.at <= _LEAD_UP


def completes_a_sign(moment: StoryMoment, viewer: Viewer) -> bool:
    """Whether this is a tell that finishes its player's sign, and the viewer can know that."""
    event = moment.event
    if not isinstance(event, events.Fired) or viewer is None:
        return False
    signed = observe(moment.after, viewer if isinstance(viewer, int) else event.seat).signed
    return any(each.seat == event.seat for each in signed)


def sets_the_same_sign(moment: StoryMoment) -> bool:
    """The sign is in the event only for those who may know it, and they knew the last one too."""
    event = moment.event
    if not isinstance(event, events.SignChanged) or not moment.steps:
        return False
    return event.sign == moment.before.signs[event.team]
