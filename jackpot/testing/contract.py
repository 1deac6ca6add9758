"""The contract that every bot must keep."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from time import monotonic
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from jackpot.bot import Bot, BotFactory, Wait, tell_pace
from jackpot.engine import chance
from jackpot.errors import InvalidValue
from jackpot.hosting.failure import BotError
from jackpot.hosting.opening import open_game
from jackpot.hosting.virtual import play
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.events import Event
from jackpot.model.pace import Pace
from jackpot.model.rules import Rules
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.values import as_int, int_between, show
from jackpot.record import Record
from jackpot.testing.options import any_options
from jackpot.testing.script import rules_code
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

_Answer: TypeAlias = PlayerAction | Wait | None
_RandomState: TypeAlias = tuple[Any, ...]


class _Wake(NamedTuple):
    view: Observation
    news: Sequence[Event]
    answer: _Answer


class _Game(NamedTuple):
    record: Record
    wakes: list[_Wake]
    generators: dict[int, _RandomState]
    """The state of each seat's generator as its factory was given it."""


class _Enough(Exception):
    """Ends a game early."""


# A game's worth of trouble comes in the first few rounds, so the move limit keeps games short.
_MOVES = 250
_short = partial(Rules, max_moves=_MOVES)
_TABLES = (
    _short(players=4),
    _short(players=6),
    _short(players=8),
    _short(players=4, tells_per_round=1, max_sign_length=5, suspects_per_round=0),
    _short(players=6, table_tells=2, max_sign_length=1, suspects_per_beat=0),
    _short(players=4, in_the_room=True, suspects_per_round=1, word="GO", sign_changes_per_round=0),
    _short(
        players=8,
        suspects_per_round=10,
        suspects_per_beat=4,
        cards_lost=4,
        sign_changes_per_round=3,
    ),
    _short(players=4, call_window=1, beat_length=30, tells_per_round=2, sign_changes_per_round=1),
    Rules(players=6, table_tells=16, passes_per_player=1, beat_length=0.5, max_moves=60),
)
_PACES = (Pace(), Pace(), Pace(reaction=(0, 0), between_rounds=0), Pace(reaction=(0.1, 8)))
_MOST_WAKES = 20_000  # A game of so few moves takes a tenth of that, unless a bot polls.
_SECONDS_OF_SILENCE = 10
# The chance of a restart before a wake. Most that a bot keeps wrongly dates from its last answer.
_RESTART_CHANCE, _RESTART_CHANCE_AFTER_AN_ANSWER = 0.02, 0.2


def check_bot(
    factory: BotFactory,
    *,
    games: SupportsIndex = 24,
    seed: SupportsIndex = 0,
    restarts: bool = False,
) -> None:
    """Check that a bot acts legally, ends its games, and plays the same from the same seed.

    It plays short games at 4, 6 and 8 seats, under the usual options and odd ones, such as few
    sign changes or none. In half of them it has every seat. In the rest it shares the table with
    players who sign, bluff, call, suspect and change the sign for no reason. Each game is played
    twice, and the answers must match. If that is slow, it says why on standard error.

    :param games: How many. The first 18 have fixed options, and the seed picks those of the rest.
    :param restarts: Also check that the bot's memory follows from its news. Now and then it is
        built anew, as a restored table builds it, and given all its seat's news in one wake. Its
        answers must not change.
    :raises ~jackpot.BotError: With the ``view``, ``news`` and ``answer`` at fault.

    >>> from jackpot.bots import Collector
    >>> check_bot(Collector, games=2, restarts=True)
    """
    count, seed = int_between(games, "games", 1, 10**9), as_int(seed, "seed")
    if not isinstance(restarts, bool):
        raise InvalidValue(f"restarts must be True or False, not {show(restarts)}")
    reporter = _Reporter(count)
    for number in range(count):
        game_seed = chance.derive_seed(seed, "check_bot", number)
        rng = Random(game_seed)
        rules = _TABLES[number // 2] if number // 2 < len(_TABLES) else _odd_rules(rng)
        pace = rng.choice(_PACES) if number >= 2 * len(TABLE_SIZES) else Pace()
        bots = [factory] * rules.players
        if number % 2:
            for seat in rng.sample(range(rules.players), rules.players // 2):
                bots[seat] = _Pest
        try:
            game = _play_twice(rules, bots, game_seed, pace)
            reporter.note(number, game)
            for seat, bot in enumerate(bots):
                if restarts and bot is factory:
                    _play_with_restarts(factory, game, seat, pace, restart_rng=rng)
        except BotError as error:
            error.add_note(
                f"In game {number + 1} of check_bot, under {rules_code(rules)}. "
                "The error's view, news, answer and record have the details."
            )
            raise


class _Reporter:
    """Says what makes a check slow."""

    def __init__(self, games: int) -> None:
        self._games = games
        self._since, self._wakes, self._has_told_of_polling = monotonic(), 0, False

    def note(self, number: int, game: _Game) -> None:
        self._wakes += 2 * len(game.wakes)
        seconds = monotonic() - self._since
        if len(game.wakes) >= _MOST_WAKES and not self._has_told_of_polling:
            self._has_told_of_polling = True
            why = (
                f"woke the bots {len(game.wakes):,} times for {game.record.final.moves} moves. A "
                "bot that answers Wait(0) is woken as often as the pace allows, so such games are "
                "cut short. Answer None to sleep until there is news"
            )
        elif seconds > _SECONDS_OF_SILENCE:
            why = f"is done, at {1000 * seconds / max(self._wakes, 1):.2f} ms for each wake"
        else:
            return
        print(f"check_bot: game {number + 1} of {self._games} {why}.", file=sys.stderr)
        self._since, self._wakes = monotonic(), 0


def _odd_rules(rng: Random) -> Rules:
    options = any_options(rng.randbytes(16))
    options["max_moves"] = min(options.get("max_moves", _MOVES), _MOVES)
    return Rules(**options)


def _play_twice(rules: Rules, bots: list[BotFactory], seed: int, pace: Pace) -> _Game:
    first: list[_Wake] = []

    def keep(view: Observation, news: Sequence[Event], answer: _Answer) -> None:
        # Only just after a move, so that a bot which never makes one is still found out.
        if len(first) >= _MOST_WAKES and view.moves != first[-1].view.moves:
            raise _Enough
        first.append(_Wake(view, news, answer))

    table = open_game(rules, bots, seed=seed, pace=pace)
    with suppress(_Enough):
        table.play_out(on_wake=keep)
    record = table.history.record
    game = _Game(record=record, wakes=first, generators={})
    earlier: Iterator[_Wake] = iter(first)

    def make(seat: int, rng: Random) -> Bot:
        game.generators[seat] = rng.getstate()
        return bots[seat](rng)

    def compare(view: Observation, news: Sequence[Event], answer: _Answer) -> None:
        if (wake := next(earlier, None)) is None:
            raise _Enough
        if answer != wake.answer:
            problem = (
                "answered differently when the same game was played again. A bot must take all "
                "its chance from the Random that it is given, and keep nothing from one game to "
                "the next"
            )
            raise _blame(problem, _Wake(view=view, news=news, answer=answer), record)

    makers = [partial(make, seat) for seat in range(rules.players)]
    with suppress(_Enough):
        play(rules, makers, seed=seed, pace=pace, on_wake=compare)
    return game


def _play_with_restarts(
    factory: BotFactory, game: _Game, seat: int, pace: Pace, restart_rng: Random
) -> None:
    """Give one seat its wakes again, and before some of them replace its bot with a new one."""
    rng = Random()
    rng.setstate(game.generators[seat])
    bot = factory(rng)
    tell_pace(bot, pace)
    heard: list[Event] = []
    odds, restarted_at = 0.0, None
    for view, news, expected in (wake for wake in game.wakes if wake.view.seat == seat):
        heard += news
        if restart_rng.random() < odds:
            state, rng = rng.getstate(), Random()
            rng.setstate(game.generators[seat])
            bot = factory(rng)
            tell_pace(bot, pace)
            rng.setstate(state)
            news, restarted_at = tuple(heard), view.clock
        try:
            answer = bot.act(view, news)
        except Exception as error:
            problem = f"raised {type(error).__name__} {_after_restart(restarted_at)}"
            raise _blame(problem, _Wake(view, news, answer=None), game.record) from error
        if answer != expected:
            problem = f"answered differently {_after_restart(restarted_at)}"
            blame = _blame(problem, _Wake(view, news, answer), game.record)
            blame.add_note(f"Kept alive, it answered {expected!r}. Restarted, {answer!r}.")
            raise blame
        odds = _RESTART_CHANCE if answer is None else _RESTART_CHANCE_AFTER_AN_ANSWER


def _after_restart(at: float | None) -> str:
    return (
        f"after it was rebuilt at {at} s and given all its news at once. Its memory must follow "
        "from its news, however that is split: read an event's own time, not the view's, and "
        "remember no earlier view, answer, count of wakes or draw made in act"
    )


def _blame(problem: str, wake: _Wake, record: Record) -> BotError:
    view = wake.view
    so_far = tuple(step for step in record.actions if step[0] < view.clock)
    message = f"the bot in seat {view.seat}, at {view.clock} s, {problem}"
    return BotError(message, view, wake.news, wake.answer, Record(record.start, so_far))


class _Pest:
    """Keeps to the rules, and does everything that they allow, to see how a bot takes it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def act(self, view: Observation, news: Sequence[Event], /) -> PlayerAction | None:
        rng, legal = self._rng, legal_actions(view)
        passes = [action for action in legal if type(action) is Pass]
        if passes:
            suits = [card.suit for card in view.hand]
            return min(passes, key=lambda action: suits.count(action.card.suit))
        if rng.random() > (0.3 if view.beat else 0.4 / view.rules.players):
            return None
        (kind,) = rng.choices((Fire, SetSign, Suspect, Call), (12, 3, 4, 1))
        if kind is SetSign and view.may_set_sign:
            length = rng.randint(1, view.rules.max_sign_length)
            return SetSign(view.seat, rng.choices(view.tells, k=length))
        choices = [action for action in legal if type(action) is kind]
        signing = [a for a in choices if type(a) is Fire and a.tell in view.sign]
        return rng.choice(rng.choice((choices, signing)) or choices or [None])
