"""Bots' own words on their answers, gathered while a game is played."""

import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import final

import attrs

from jackpot.bot import Bot, BotFactory, Wait
from jackpot.errors import InvalidValue
from jackpot.model.actions import PlayerAction
from jackpot.model.events import Event
from jackpot.review.names import one_line
from jackpot.views.view import Observation

MAX_NOTE = 300


@attrs.frozen
class Answer:
    """A bot's answer, and what it said of it."""

    seat: int
    at: float
    heard: int
    """How many of the game's events had happened."""
    action: PlayerAction | None
    note: str


@final
class Notes:
    """Asks each bot that has ``explain() -> str`` about its answers, for `html` to show.

    Play one game with its ``bots`` and ``on_wake``. The table gets the very bots that your
    factories make, and a bot's ``random.Random`` is put back after ``explain``, so the game is the
    one that would have been played anyway. A note is cut to 300 characters. If ``explain`` raises,
    or returns anything but text or ``None``, the note says so.

    :param bots: A factory for every seat, as for `~jackpot.play`.

    >>> import jackpot as jp
    >>> class Talker(jp.bots.Collector):
    ...     def explain(self):
    ...         return "I like hearts"
    >>> notes = Notes([Talker] * 4)
    >>> record = jp.play(jp.Rules(players=4), notes.bots, seed=7, rounds=1, on_wake=notes.on_wake)
    >>> "I like hearts" in jp.review.html(record, seat=0, notes=notes)
    True
    """

    bots: dict[int, BotFactory]
    """The factories to play with, by seat."""

    def __init__(self, bots: Sequence[BotFactory] | Mapping[int, BotFactory]) -> None:
        if not isinstance(bots, Sequence | Mapping):
            raise InvalidValue(
                f"bots must be a list or a dict by seat, not a {type(bots).__name__}"
            )
        by_seat = bots.items() if isinstance(bots, Mapping) else enumerate(bots)
        self.bots = {
            seat: partial(self._make, seat, factory) if callable(factory) else factory
            for seat, factory in by_seat
        }
        self._made: dict[int, tuple[Bot, Random]] = {}
        self._heard: Counter[int] = Counter()
        self._last_said: dict[int, str] = {}
        self._answers: list[Answer] = []

    def on_wake(
        self, view: Observation, news: Sequence[Event], answer: PlayerAction | Wait | None
    ) -> None:
        """Ask the bot that has just answered. Give this to `~jackpot.play` as ``on_wake``."""
        seat = view.seat
        if seat not in self._made:
            raise InvalidValue(
                "a game with notes must be played by the notes' own bots: notes.bots"
            )
        self._heard[seat] += len(news)
        note = note_of(*self._made[seat])
        action = answer if isinstance(answer, PlayerAction) else None
        # A bot that sits still for the same reason is woken many times, and says it once.
        if action is not None or (note and note != self._last_said.get(seat)):
            self._answers.append(Answer(seat, view.clock, self._heard[seat], action, note))
        self._last_said[seat] = note

    def _make(self, seat: int, factory: BotFactory, rng: Random) -> Bot:
        if seat in self._made:
            raise InvalidValue("Notes are for one game: make new ones for the next")
        bot = factory(rng)
        self._made[seat] = bot, rng
        return bot


def answers_in(notes: Notes) -> Sequence[Answer]:
    """Every action and every new note, in order."""
    if not isinstance(notes, Notes):
        raise InvalidValue(f"notes must be a review.Notes, not a {type(notes).__name__}")
    return notes._answers


def note_of(bot: Bot, rng: Random) -> str:
    """What a bot says of its last answer, in one line. Its generator is left as it was."""
    try:
        explain = getattr(bot, "explain", None)
        if explain is None:
            return ""
        before = rng.getstate()
        try:
            note = explain()
        finally:
            rng.setstate(before)
        if not isinstance(note, str | None):
            note = f"explain() must return text, not a {type(note).__name__}"
        return one_line(note or "", MAX_NOTE)
    except (Exception, SystemExit) as error:
        return one_line(f"explain() raised {traceback.format_exception_only(error)[-1]}", MAX_NOTE)
