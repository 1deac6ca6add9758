"""Reading the other side."""

from collections.abc import Sequence
from math import log
from typing import final

from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.moves import missed_tells
from jackpot.bots.reading.logistic import Features, LogisticModel
from jackpot.bots.reading.tell_features import TellFeatures
from jackpot.errors import InvalidValue
from jackpot.model.events import CallCancelled, Called, CallSettled, Event, Suspected
from jackpot.model.seats import opponents
from jackpot.views.view import Observation

# First impressions, which each game then corrects. They are log odds, chosen after a fit to games
# against rivals of many styles.
_NAMED = {
    "silent": -5.0,
    "long ago": -2.5,
    "age": -0.5,
    "first": 1.2,
    "first after a change": -0.1,
    "twice": 0.7,
    "as holder, unprompted": 1.2,
    "received just before the flurry": 0.3,
    "brought no call before": -1.2,
    "their sign": 2.0,
    "not their sign": -2.0,
    "their sign before a change": 0.7,
    "their sign in another round": 0.5,
    "cards": 1.6,
}
_FOUR = {
    "anyone": -2.0,
    "silent": -0.8,
    "long ago": -0.7,
    "age": -1.3,
    "after a change": 0.6,
    "yet to fire": 1.1,
    "first": 0.8,
    "as holder": 0.3,
    "as holder, unprompted": 1.2,
    "another was caught": -0.9,
    "few left to choose from": 1.0,
    "received just before the flurry": 0.5,
    "received a while before the flurry": 0.4,
    "brought no call before": -0.7,
    "their sign": 1.5,
    "not their sign": -1.0,
    "passes since its card": -0.4,
    "cards": 1.7,
}
_NAMED_RATE = 0.7
_FOUR_RATE = 0.15


@final
class TellReader:
    """Learns, as one game goes on, which of the other side's tells are real.

    It notes who fired first and last, who had just been passed a card, which tells brought no call
    and which ended a sign. Every call and every shown hand then teaches it which of those clues
    give these opponents away. Call `update` on every wake.

    :param cards: A tracker whose odds count as one more clue. The reader updates it too.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands, signs=(["cap"], ["sip"]))
    >>> reader = TellReader()
    >>> for action in jp.Fire(0, "cap"), jp.Call(2):
    ...     state = jp.apply(state, action, 1)
    ...     reader.update(jp.observe(state, 1), jp.news(state, 1))
    >>> reader.named()[0] > 0.9
    True
    """

    def __init__(self, cards: CardTracker | None = None) -> None:
        if cards is not None and not isinstance(cards, CardTracker):
            raise InvalidValue(f"cards must be a CardTracker, not a {type(cards).__name__}")
        self._cards = cards
        self._notebook: TellFeatures | None = None
        self._seats: tuple[int, ...] = ()
        self._now = 0.0
        self._call: list[Features] = []  # Each opponent's clues when their open call was made.
        self._named = LogisticModel(_NAMED, _NAMED_RATE)
        self._four = LogisticModel(_FOUR, _FOUR_RATE)

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`."""
        notebook, cards = self._notebook, self._cards
        if notebook is None:
            self._seats = opponents(view.seat, view.rules.players)
            notebook = self._notebook = TellFeatures(self._seats, view.rules.call_window)
            for fired in missed_tells(view, news):
                notebook.hear(fired)
        counted = len(news) - len(cards._unheard(view, news)) if cards else len(news)
        for place, event in enumerate(news):
            self._now = event.at
            self._learn(view, event)  # From the clues as they stood before the answer was known.
            notebook.hear(event)
            if cards and place >= counted:
                cards._hear(view, event)
        self._now = view.clock

    def named(self) -> dict[int, float]:
        """For each opponent, the chance that their side's call names them. These add up to 1.

        With no call of theirs on the table, it is for a call made at the last `update`.
        """
        clues = self._call or [self._clues(seat) for seat in self._seats]
        return dict(zip(self._seats, self._named.odds(clues), strict=True)) if clues else {}

    def fours(self) -> dict[int, float]:
        """For each opponent, a rough chance that a suspect would catch them now."""
        return {seat: self._four.chance(self._clues(seat)) for seat in self._seats}

    def _alarmed(self) -> bool:
        return self._notebook is not None and self._notebook.alarmed(self._now)

    def _learn(self, view: Observation, event: Event) -> None:
        if type(event) is Called:
            if event.team is not view.team:
                self._call = [self._clues(seat) for seat in self._seats]
        elif type(event) is Suspected:
            if event.target in self._seats and not self._call:
                self._four.learn([{}, self._clues(event.target)], event.caught)
        elif (type(event) is CallCancelled or type(event) is CallSettled) and self._call:
            self._named.learn(self._call, self._seats.index(event.target))
            self._call = []

    def _clues(self, seat: int) -> Features:
        assert self._notebook is not None
        clues = self._notebook.clues(seat, self._now)
        clues["anyone"] = 1
        if self._cards and self._cards._hands:
            odds, passes = self._cards._four(seat)
            clues["passes since its card"] = min(passes, 6) / 4
            # Log odds, around a usual value and at about the size of the other clues.
            clues["cards"] = (log((odds + 0.002) / (1.002 - odds)) + 2) / 2.5
        return clues
