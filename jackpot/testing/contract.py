"""The contract that every bot must keep."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import SupportsIndex, TypeAlias

from jackpot.bot import BotFactory, Wait
from jackpot.engine import chance
from jackpot.hosting.failure import BotError
from jackpot.hosting.pace import Pace
from jackpot.hosting.virtual import play
from jackpot.model.actions import Call, Fire, Pass, PlayerAction, SetSign, Suspect
from jackpot.model.events import Event
from jackpot.model.rules import Rules
from jackpot.model.seats import TABLE_SIZES
from jackpot.model.values import as_int, int_between
from jackpot.record import Record
from jackpot.testing.options import any_options
from jackpot.testing.script import rules_code
from jackpot.views.choices import legal_actions
from jackpot.views.view import Observation

_Wake: TypeAlias = tuple[Observation, Sequence[Event], PlayerAction | Wait | None]

# A game's worth of trouble comes in the first few rounds, so the move limit keeps games short.
_MOVES = 250
_TABLES = (
    Rules(players=4, max_moves=_MOVES),
    Rules(players=6, max_moves=_MOVES),
    Rules(players=8, max_moves=_MOVES),
    Rules(players=4, tells_per_round=1, max_sign_length=5, suspects_per_round=0, max_moves=_MOVES),
    Rules(players=6, table_tells=2, max_sign_length=1, suspects_per_beat=0, max_moves=_MOVES),
    Rules(players=4, in_the_room=True, suspects_per_round=1, word="GO", max_moves=_MOVES),
    Rules(players=8, suspects_per_round=10, suspects_per_beat=4, cards_lost=4, max_moves=_MOVES),
    Rules(players=4, call_window=1, beat_length=30, tells_per_round=2, max_moves=_MOVES),
    Rules(players=6, table_tells=16, passes_per_player=1, beat_length=0.5, max_moves=60),
)
_PACES = (Pace(), Pace(), Pace(reaction=(0, 0), between_rounds=0), Pace(reaction=(0.1, 8)))


def check_bot(factory: BotFactory, *, games: SupportsIndex = 24, seed: SupportsIndex = 0) -> None:
    """Check that a bot acts legally, ends its games, and plays the same from the same seed.

    It plays short games at 4, 6 and 8 seats, under the usual options and odd ones. In half of them
    it has every seat. In the rest it shares the table with players who sign, bluff, call, suspect
    and change the sign for no reason. Each game is played twice, and the answers must match.

    :param games: How many. The first 18 have fixed options, and the seed picks those of the rest.
    :raises ~jackpot.BotError: With the ``view``, ``news`` and ``answer`` at fault.

    >>> from jackpot.bots import Collector
    >>> check_bot(Collector, games=2)
    """
    count, seed = int_between(games, "games", 1, 10**9), as_int(seed, "seed")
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
            _play_twice(rules, bots, game_seed, pace)
        except BotError as error:
            error.add_note(
                f"In game {number + 1} of check_bot, under {rules_code(rules)}. "
                "The error's view, news, answer and record have the details."
            )
            raise


def _odd_rules(rng: Random) -> Rules:
    options = any_options(rng.randbytes(16))
    options["max_moves"] = min(options.get("max_moves", _MOVES), _MOVES)
    return Rules(**options)


def _play_twice(rules: Rules, bots: list[BotFactory], seed: int, pace: Pace) -> None:
    first: list[_Wake] = []
    record = play(rules, bots, seed=seed, pace=pace, on_wake=lambda *wake: first.append(wake))
    earlier: Iterator[_Wake] = iter(first)

    def compare(view: Observation, news: Sequence[Event], answer: object) -> None:
        if answer != next(earlier)[2]:
            so_far = tuple(step for step in record.actions if step[0] < view.clock)
            message = (
                f"the bot in seat {view.seat}, at {view.clock} s, answered differently when the "
                "same game was played again. A bot must take all its chance from the Random that "
                "it is given, and keep nothing from one game to the next"
            )
            raise BotError(message, view, news, answer, Record(record.start, so_far))

    play(rules, bots, seed=seed, pace=pace, on_wake=compare)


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
