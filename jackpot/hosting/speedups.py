"""Tricks for speed in hosting. Each is tested against a plain version."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from jackpot.errors import JackpotError
from jackpot.hosting.agenda import HOST, NOT_BEGUN
from jackpot.model.actions import Pass
from jackpot.model.events import Event
from jackpot.model.phases import PLAYING
from jackpot.views.redaction import BROADCAST
from jackpot.views.view import observe_at

if TYPE_CHECKING:
    from jackpot.hosting.runner import Runner


def run_bots(runner: Runner, until: int, last_round: int | None, most_idle_wakes: int) -> None:
    """`Runner.do_next` again and again, in a new game between bots, which any error ends.

    News is redacted once for the whole table. The commonest answers, none and a pass, take a short
    way, and the runner is given all others.
    """
    history, agenda = runner.history, runner.agenda
    bots: dict[int, Any] = runner.bots
    queue, events, players = agenda.queue, history.events, len(bots)
    no_idle_pass = runner.pace.idle_pass is None
    seen: list[Event] = []  # The first event as each seat sees it, then the second, and so on.
    told = 0
    while queue and queue[0][0] <= until and runner._rounds != last_round:
        now, _, seat = moment = queue[0]
        if seat == HOST:
            runner._chore(runner, now)
            continue
        del queue[0]
        if told != len(events):
            for event in events[told:]:
                seen += BROADCAST[type(event)](event, players)
            told = len(events)

        seated, state, clock = bots[seat], history.state, now / 1000
        seated.view = view = observe_at(state, seat, clock)
        seated.news = news = tuple(seen[seated.cursor * players + seat :: players])
        seated.cursor = told
        try:
            seated.answer = answer = seated.bot.act(view, news)
        except Exception as error:
            raise seated.raised(error, history) from error

        passes = type(answer) is Pass
        if seated.interests is None or not (passes or answer is None):
            agenda.listening[seat] = None
        elif seat in agenda._topics and seat not in agenda.listening:
            agenda.asleep[seat] = NOT_BEGUN
        else:
            agenda.sleep(seat, seated.interests.topics)

        if passes and no_idle_pass and answer.seat == seat:
            try:
                after = history.add(answer, clock, "bot")
            except JackpotError as error:
                raise seated.refused(error, history) from error
            if after.phase is state.phase:
                runner.idle_wakes = 0
                agenda.hear_news(moment, after.events)
            else:
                runner._follow(state, moment)
        elif answer is not None:
            runner._obey(seated, answer, moment)
        if state.phase is PLAYING:
            runner.idle_wakes += 1
            if runner.idle_wakes > most_idle_wakes:
                runner._held_up()
