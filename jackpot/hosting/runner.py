"""Doing what is due, in order: deals, settlements, idle passes, seat changes and bots' turns.

The agenda holds at most one wake for each bot, and one timer for the host. Running the game is
taking its first appointment, again and again, and stamping the work with its time. An action
then puts every listening bot back on the agenda, a reaction time later, and the next timer follows
from the new state. Nothing here depends on when or how often the runner is called, so neither does
the game.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from jackpot.bot import BotFactory, Wait
from jackpot.engine import chance, legality
from jackpot.errors import InvalidValue, JackpotError
from jackpot.hosting.agenda import HOST, Agenda, Appointment, at_first
from jackpot.hosting.failure import BotError
from jackpot.hosting.history import History
from jackpot.hosting.passer import spare_card
from jackpot.hosting.seated import FAILURES, Seated, as_factory
from jackpot.model.actions import Action, Deal, Pass, PlayerAction, Source, Tick
from jackpot.model.events import Event
from jackpot.model.pace import Pace, as_pace, delay_ms
from jackpot.model.phases import BETWEEN_ROUNDS, OVER, PLAYING
from jackpot.model.time import MAX_CLOCK, to_ms
from jackpot.views.redaction import redact
from jackpot.views.view import Observation, observe_at

OnWake: TypeAlias = Callable[[Observation, Sequence[Event], PlayerAction | Wait | None], object]

MAX_IDLE_WAKES = 50_000
"""How often the bots may wake, with no move made, before a holder that is a bot gets the blame."""

MAX_WAKES_FOR_A_PERSON = 100_000
"""How often they may wake while a person holds the fifth card, before they sleep until news."""

_DEAL, _TICK = Deal(), Tick()
_MOST_DOUBLINGS = 30
_END_OF_TIME = to_ms(MAX_CLOCK)


class SeatChange(NamedTuple):
    """A seat's coming change of hands: to a bot, or to a person if that is ``None``."""

    due: int
    to: Seated | None


class Runner:
    """A game with its bots and timers, in milliseconds of game time.

    :param seed: Decides the bots' generators and their reaction times.
    :param people: The seats that have been people's. A bot in one of them is a stand-in.
    """

    def __init__(self, history: History, pace: Pace, seed: int, people: Iterable[int]) -> None:
        self.history = history
        self.pace = as_pace(pace)
        self.seed = seed
        self.people = frozenset(people)
        self.bots: dict[int, Seated] = {}
        self.seat_changes: dict[int, SeatChange] = {}
        self.agenda = Agenda(pace)
        self.idle_wakes = 0
        """The bots' wakes in open play since the last move."""
        self._on_wake: OnWake | None = None
        self._rounds = 0  # How many have ended.
        # Not a bound method, whose cycle would keep a finished table until the collector runs.
        self._on_timer: Callable[[Runner, int], None] = Runner._deal
        self._plan()

    def make_bot(self, seat: int, factory: BotFactory, now: int) -> Seated:
        """Call a factory, with a generator of its own."""
        seed = self._seed_for("bot", seat, now)
        seated = Seated(seat=seat, factory=as_factory(factory, seat), seed=seed, rng=Random(seed))
        seated.make(self.history, self.pace)
        return seated

    def seat(self, seat: int, bot: Seated | None, now: int) -> None:
        """Give a seat to a bot, which will hear all of its news, or to a person."""
        self.unseat(seat)
        if bot is None:
            self.people |= {seat}
            self.history.give_to_people([seat])
            return
        self.bots[seat], state = bot, self.history.state
        if seat == state.holder:
            self.idle_wakes = 0  # A new holder is not to blame for the last one.
        in_round = state.phase not in legality.CLOSED
        self.agenda.add(seat, self._seed_for("reaction", seat, now), now if in_round else None)

    def unseat(self, seat: int) -> None:
        """Take away a seat's bot, and call off its coming change."""
        if self.bots.pop(seat, None) and seat == self.history.state.holder:
            self.idle_wakes = 0
        self.seat_changes.pop(seat, None)
        self.agenda.remove(seat)
        self._plan()

    def seat_later(self, seat: int, bot: Seated | None, due: int) -> None:
        """Do `seat` at a later time, unless that seat changes hands first."""
        self.seat_changes[seat] = SeatChange(due, bot)
        self._plan()

    def take_bots_of(self, older: "Runner") -> None:
        """Take over the bots of a runner whose game this one continues."""
        for seat in self.bots.keys() & older.bots.keys():
            self.bots[seat].take_bot_of(older.bots[seat])

    def deal_due(self) -> int | None:
        state = self.history.state
        if state.phase is not BETWEEN_ROUNDS:
            return None
        ended, due = state.last_round, to_ms(state.clock)
        return max(due, to_ms(ended.at) + delay_ms(self.pace.between_rounds)) if ended else due

    def idle_pass_due(self) -> int | None:
        seconds, state = self.pace.idle_pass, self.history.state
        if seconds is None or state.phase is not PLAYING:
            return None
        return max(to_ms(self.history.free_to_pass_since) + delay_ms(seconds), to_ms(state.clock))

    def next_due(self) -> int | None:
        queue = self.agenda.queue
        return queue[0][0] if queue else None

    def do_next(self) -> None:
        """Run the host's timer, or wake a bot, whichever is due first."""
        agenda = self.agenda
        now, _, seat = moment = agenda.queue[0]
        if seat == HOST:
            self._on_timer(self, now)
            return
        del agenda.queue[0]
        seated, history = self.bots[seat], self.history
        state, events = history.state, history.events
        try:
            if (bot := seated.bot) is None:
                bot = seated.make_again(history, self.pace)
            seated.view = view = observe_at(state, seat, now / 1000)
            seated.news = news = redact(events[seated.cursor :], seat)
            seated.cursor = len(events)
            try:
                seated.answer = answer = bot.act(view, news)
            except FAILURES as error:
                raise seated.raised(error, history) from error
            if self._on_wake is not None:
                self._on_wake(view, news, answer)
            if seated.interests is not None and (answer is None or type(answer) is Pass):
                agenda.sleep(seat, seated.interests.topics)
            else:
                agenda.listening[seat] = None
            if type(answer) is Wait:
                agenda.wait(seat, now, answer.seconds)
            elif answer is not None:
                try:
                    source: Source = "stand_in" if seat in self.people else "bot"
                    self.act(legality.own_action(answer, seat), moment, source)
                except JackpotError as error:
                    raise seated.refused(error, history) from error
        except BaseException:
            self._note_failure(seated, now)
            raise
        seated.failures = 0
        if state.phase is PLAYING:  # A beat ends by itself.
            self.idle_wakes += 1
            if self.idle_wakes > MAX_IDLE_WAKES:
                self._held_up()

    def run(self, until: int) -> None:
        """Do all that is due by a time, in order."""
        queue = self.agenda.queue
        while queue and queue[0][0] <= until:
            self.do_next()

    def play_out(self, rounds: int | None = None, on_wake: OnWake | None = None) -> None:
        """Run to the end of the game, or of so many rounds, with a bot in every seat."""
        if on_wake is not None and not callable(on_wake):
            raise InvalidValue(f"on_wake must be a function, not a {type(on_wake).__name__}")
        self._on_wake = on_wake
        queue, last = self.agenda.queue, None if rounds is None else self._rounds + rounds
        while queue and queue[0][0] <= _END_OF_TIME and self._rounds != last:
            self.do_next()
        if self.history.state.phase is not OVER and self._rounds != last:
            raise self._stalled(", and nothing is left to wake it")

    def act(
        self, action: Action, moment: Appointment, source: Source, key: str | None = None
    ) -> None:
        """Apply an action, and let the bots hear of it."""
        before = self.history.state
        state = self.history.add(action, moment[0] / 1000, source, key)
        if state.moves != before.moves:
            self.idle_wakes = 0
        if state.phase in legality.CLOSED:
            self._rounds += 1
            self.agenda.rest()
        else:
            self.agenda.hear_news(moment, state.events)
        if state.phase is not before.phase or self.pace.idle_pass is not None:
            self._plan()

    def _seed_for(self, purpose: str, seat: int, now: int) -> int:
        since_start = now - to_ms(self.history.start.clock)
        return chance.derive_seed(self.seed, f"{purpose} {seat}", since_start)

    def _note_failure(self, seated: Seated, now: int) -> None:
        """No news may come until the holder passes, so it gets more tries, ever further apart."""
        self.agenda.asleep.pop(seated.seat, None)
        self.agenda.listening[seated.seat] = None
        if seated.seat == self.history.state.holder:
            self.agenda.wait(seated.seat, now, 2 ** min(seated.failures, _MOST_DOUBLINGS) - 1)
        seated.failures += 1

    def _held_up(self) -> None:
        """The bots wake and wake, but nobody moves. That must not go on for ever."""
        if self.history.state.holder in self.bots:
            self.idle_wakes = 0
            raise self._stalled(f" in {MAX_IDLE_WAKES:,} wakes of the table's bots")
        if self.idle_wakes >= MAX_WAKES_FOR_A_PERSON:  # Who may take all day, so it is no error.
            self.idle_wakes = 0
            self.agenda.rest()

    def _stalled(self, how: str) -> BotError:
        """The error for a game that will never move on, which is the holder's doing (P1)."""
        holder = self.history.state.holder
        assert holder is not None
        self.bots[holder].failures += 1
        return self.bots[holder].blame(f"holds five cards but never passes{how}", self.history)

    def _plan(self) -> None:
        """Put the host's next timer on the agenda."""
        beat = self.history.state.beat
        due: int | None
        if beat:
            due, self._on_timer = to_ms(beat.ends_at), Runner._settle
        elif (due := self.idle_pass_due()) is not None:
            self._on_timer = Runner._pass_for_holder
        else:
            due, self._on_timer = self.deal_due(), Runner._deal
        for seat, change in self.seat_changes.items():
            if due is None or change.due < due:
                due, self._on_timer = change.due, partial(Runner._change_seat, seat=seat)
        self.agenda.set_timer(due)

    def _change_seat(self, now: int, seat: int) -> None:
        self.seat(seat, self.seat_changes[seat].to, now)

    def _settle(self, now: int) -> None:
        self.act(_TICK, at_first(now), "host")

    def _deal(self, now: int) -> None:
        self.act(_DEAL, at_first(now), "host")

    def _pass_for_holder(self, now: int) -> None:
        state = self.history.state
        assert state.holder is not None
        self.act(Pass(state.holder, spare_card(state.hands[state.holder])), at_first(now), "idle")
