"""Doing what is due, in order: deals, settlements, idle passes and bots' turns."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

import attrs

from jackpot.bot import Bot, BotFactory, Wait
from jackpot.engine import chance, legality
from jackpot.errors import IllegalAction, InvalidValue, JackpotError
from jackpot.hosting.agenda import HOST, Agenda
from jackpot.hosting.failure import BotError
from jackpot.hosting.history import History
from jackpot.hosting.pace import Pace, as_pace, delay_ms
from jackpot.model.actions import Action, Deal, Pass, PlayerAction, Tick
from jackpot.model.cards import Card, Hand
from jackpot.model.events import Event
from jackpot.model.phases import BETWEEN_ROUNDS, OVER, PLAYING
from jackpot.model.time import MAX_CLOCK, to_ms
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe, observe_at

OnWake: TypeAlias = Callable[[Observation, Sequence[Event], PlayerAction | Wait | None], object]

MAX_IDLE_WAKES = 50_000
"""How often the bots may wake, with no move made, while one of them holds the game up."""

_END_OF_TIME = to_ms(MAX_CLOCK)
_ANSWERS = "A bot answers with an action, a Wait or None."


@attrs.define
class _Seated:
    """A bot, how much of the news it has heard, and its last wake."""

    bot: Bot
    cursor: int = 0
    failed: bool = False
    view: Observation | None = None
    news: Sequence[Event] = ()
    answer: object = None


class Runner:
    """A game with its bots and timers, in milliseconds of game time."""

    def __init__(self, history: History, pace: Pace, seed: int) -> None:
        self.history = history
        self.bots: dict[int, _Seated] = {}
        self._on_wake: OnWake | None = None
        self._pace = as_pace(pace)
        self._seed = seed
        self._agenda = Agenda(pace)
        self._idle_wakes = 0
        self._rounds = 0  # How many have ended.
        self._handovers: dict[int, tuple[int, Bot | None]] = {}
        # Not a bound method, whose cycle would keep a finished table until the collector runs.
        self._chore: Callable[[Runner, int], None] = Runner._deal
        self._plan()

    def make_bot(self, seat: int, factory: BotFactory, now: int) -> Bot:
        """Call a factory, with a generator from which no secret can be worked out."""
        if not callable(factory):
            raise InvalidValue(
                f"the bot for seat {seat} must be a class or a function that takes a "
                f"random.Random, not a {type(factory).__name__} object"
            )
        try:
            return factory(Random(self._seed_for("bot", seat, now)))
        except Exception as error:
            view, record = observe(self.history.state, seat), self.history.record
            message = f"making the bot for seat {seat} raised {type(error).__name__}"
            raise BotError(message, view, (), None, record) from error

    def seat(self, seat: int, bot: Bot | None, now: int) -> None:
        """Give a seat to a bot, which will hear all of its news, or take it back."""
        self.bots.pop(seat, None)
        self._handovers.pop(seat, None)
        self._agenda.remove(seat)
        if bot is not None:
            self.bots[seat] = _Seated(bot)
            in_round = self.history.state.phase not in legality.CLOSED
            self._agenda.add(seat, self._seed_for("reaction", seat, now), now if in_round else None)
        self._plan()

    def seat_later(self, seat: int, bot: Bot | None, due: int) -> None:
        """Do `seat` at a later time, unless that seat changes hands first."""
        self._handovers[seat] = (due, bot)
        self._plan()

    def _seed_for(self, purpose: str, seat: int, now: int) -> int:
        since_start = now - to_ms(self.history.start.clock)
        return chance.derive_seed(self._seed, f"{purpose} {seat}", since_start)

    def deal_due(self) -> int | None:
        state = self.history.state
        if state.phase is not BETWEEN_ROUNDS:
            return None
        ended = state._ledger.last_round
        due = to_ms(state.clock)
        return max(due, to_ms(ended.at) + delay_ms(self._pace.between_rounds)) if ended else due

    def idle_pass_due(self) -> int | None:
        seconds, state = self._pace.idle_pass, self.history.state
        if seconds is None or state.phase is not PLAYING:
            return None
        return max(to_ms(self.history.free_to_pass_since) + delay_ms(seconds), to_ms(state.clock))

    def next_work(self) -> tuple[int, int] | None:
        """When something is next due, and whose it is: a seat's, or the `HOST`'s."""
        queue = self._agenda.queue
        return (queue[0][0], queue[0][2]) if queue else None

    def do_next(self) -> None:
        """Do the host's chore, or wake a bot, whichever is due first."""
        now, _, seat = self._agenda.queue[0]
        if seat == HOST:
            self._chore(self, now)
            return
        self._agenda.wake_first()
        seated, state, events = self.bots[seat], self.history.state, self.history.events
        seated.view = view = observe_at(state, seat, now / 1000)
        seated.news = news = redact(events[seated.cursor :], seat)
        seated.cursor, seated.answer, seated.failed = len(events), None, False
        try:
            seated.answer = answer = seated.bot.act(view, news)
        except Exception as error:
            raise self._blame(seat, f"raised {type(error).__name__}") from error
        if self._on_wake is not None:
            self._on_wake(view, news, answer)
        if answer is not None:
            self._obey(seat, answer, now)
        # A beat ends by itself, and a person may take all day, so only a bot can hold a game up.
        if state.phase is PLAYING and state.holder in self.bots:
            self._idle_wakes += 1
            if self._idle_wakes > MAX_IDLE_WAKES:
                self._idle_wakes = 0
                raise self._stalled(f" in {MAX_IDLE_WAKES:,} wakes of the table's bots")

    def run(self, until: int) -> None:
        """Do all that is due by a time, in order."""
        queue = self._agenda.queue
        while queue and queue[0][0] <= until:
            self.do_next()

    def play_out(self, rounds: int | None = None, on_wake: OnWake | None = None) -> None:
        """Run to the end of the game, or of so many rounds, with a bot in every seat."""
        if on_wake is not None and not callable(on_wake):
            raise InvalidValue(f"on_wake must be a function, not a {type(on_wake).__name__}")
        self._on_wake = on_wake
        queue, last = self._agenda.queue, None if rounds is None else self._rounds + rounds
        while queue and queue[0][0] <= _END_OF_TIME and self._rounds != last:
            self.do_next()
        if self.history.state.phase is not OVER and self._rounds != last:
            raise self._stalled(", and nothing is left to wake it")

    def act(self, action: Action, now: int) -> None:
        """Apply an action, and let the bots hear of it."""
        before = self.history.state
        state = self.history.add(action, now / 1000)
        if state.moves != before.moves:
            self._idle_wakes = 0
        if state.phase in legality.CLOSED:
            self._rounds += 1
            self._agenda.rest()
        else:
            self._agenda.hear_news(now)
        if state.phase is not before.phase or self._pace.idle_pass is not None:
            self._plan()

    def _obey(self, seat: int, answer: PlayerAction | Wait, now: int) -> None:
        if type(answer) is Wait:
            self._agenda.wait(seat, now, answer.seconds)
            return
        try:
            self.act(legality.own_action(answer, seat), now)
        except JackpotError as error:
            raise self._blame(seat, _refused(answer, error)) from error

    def _plan(self) -> None:
        """Put the host's next chore on the agenda."""
        beat = self.history.state.beat
        due: int | None
        if beat:
            due, self._chore = to_ms(beat.ends_at), Runner._settle
        elif (due := self.idle_pass_due()) is not None:
            self._chore = Runner._pass_for_holder
        else:
            due, self._chore = self.deal_due(), Runner._deal
        for seat, (at, _) in self._handovers.items():
            if due is None or at < due:
                due, self._chore = at, partial(Runner._hand_over, seat=seat)
        self._agenda.set_chore(due)

    def _hand_over(self, now: int, seat: int) -> None:
        self.seat(seat, self._handovers[seat][1], now)

    def _settle(self, now: int) -> None:
        self.act(Tick(), now)

    def _deal(self, now: int) -> None:
        self.act(Deal(), now)

    def _pass_for_holder(self, now: int) -> None:
        state = self.history.state
        assert state.holder is not None
        self.act(Pass(state.holder, _spare_card(state.hands[state.holder])), now)

    def _stalled(self, how: str) -> BotError:
        """The error for a game that will never move on, which is the holder's doing (P1)."""
        holder = self.history.state.holder
        assert holder is not None
        return self._blame(holder, f"holds five cards but never passes{how}")

    def _blame(self, seat: int, problem: str) -> BotError:
        seated, history = self.bots[seat], self.history
        seated.failed = True
        view = seated.view or observe(history.state, seat)
        message = f"{type(seated.bot).__name__} in seat {seat}, at {view.clock} s, {problem}"
        return BotError(message, view, seated.news, seated.answer, history.record)


def _refused(answer: object, error: JackpotError) -> str:
    # The answer itself may be a card or a sign, so the message gives only its kind.
    why = error.reason.message if isinstance(error, IllegalAction) else _ANSWERS
    return f"answered with a {type(answer).__name__}. {why}"


def _spare_card(hand: Hand) -> Card:
    """The lowest card of the shortest suit, which is never one that a four needs."""
    suits = [card.suit for card in hand]
    return min(hand, key=lambda card: (suits.count(card.suit), card.rank))
