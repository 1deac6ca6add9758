"""Fitting bots' notes to a record's moments, and to the room that a page has for them."""

import json
from collections.abc import Iterator, Sequence

import attrs

from jackpot.model.actions import Call, Suspect
from jackpot.record import Record
from jackpot.review.moments import Moment
from jackpot.review.notes import Answer


@attrs.frozen
class Placed:
    """Notes as the page reads them."""

    lines: list[tuple[int, int, float, bool, str]]
    """Step, seat, time, whether it explains that step's action or only follows it, and text."""
    dropped: dict[int, int]
    """How many of each seat's notes found no room."""
    parted: bool
    """Whether the bots played another game than the record's, from some answer on."""


def placed_notes(
    record: Record,
    moments: Sequence[Moment],
    answers: Sequence[Answer],
    seats: Sequence[int],
    *,
    room: int,
) -> Placed:
    """These seats' notes, each at its step. No other seat's answers are read.

    :param room: In bytes. Each seat has an equal share, so no bot can crowd another's notes out.
    """
    own = [answer for answer in answers if answer.seat in seats]
    steps = list(_steps(record, moments, own))
    round_ends = {moment.state.deals: step for step, moment in enumerate(moments)}

    def worth(index: int) -> tuple[bool, bool, int]:
        """Calls and suspects come first, then other actions, each nearest to a round's end."""
        action, step = own[index].action, steps[index]
        to_go = round_ends[moments[step].state.deals] - step
        return not isinstance(action, Call | Suspect), action is None, to_go

    left = {seat: room // len(seats) for seat in seats}
    kept, dropped = {}, dict.fromkeys(seats, 0)
    for index in sorted((i for i in range(len(steps)) if own[i].note), key=worth):
        answer = own[index]
        line = steps[index], answer.seat, answer.at, answer.action is not None, answer.note
        size = len(json.dumps(line)) + 5 * answer.note.count("<")  # Which the page escapes.
        if size <= left[answer.seat]:
            left[answer.seat] -= size
            kept[index] = line
        else:
            dropped[answer.seat] += 1
    return Placed([kept[index] for index in sorted(kept)], dropped, parted=len(steps) < len(own))


def _steps(record: Record, moments: Sequence[Moment], answers: Sequence[Answer]) -> Iterator[int]:
    """Each answer's step, for as long as the record has the actions that the bots answered with."""
    happened, last_step = len(record.start.events), {}
    for step, moment in enumerate(moments):
        if not moment.is_start:
            happened += len(moment.state.events) - moment.told
        last_step[happened] = step
    for answer in answers:
        if answer.heard not in last_step:
            return
        step = last_step[answer.heard]
        if answer.action is not None:
            step += 1
            made = [(moment.state.clock, moment.action) for moment in moments[step : step + 1]]
            if made != [(answer.at, answer.action)]:
                return
        yield step
