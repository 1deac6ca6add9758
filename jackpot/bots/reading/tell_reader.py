"""Reading the other side.

The reader learns from tells and timing alone. A count of the cards joins them only in its answers,
at a fixed weight, so a bot that is rebuilt need not count the cards of finished rounds again.
"""

from collections.abc import Sequence
from math import log
from typing import final

from jackpot import (
    CallCancelled,
    Called,
    CallSettled,
    Dealt,
    Event,
    InvalidValue,
    Observation,
    Passed,
    Suspected,
    opponents,
)
from jackpot.bots.counting.card_tracker import CardTracker
from jackpot.bots.reading.logistic import LogisticModel
from jackpot.bots.reading.suspecting import missed_tells
from jackpot.bots.reading.tell_features import TellFeatures

# The weights that each game starts from, and then corrects. They are log odds, chosen after a fit
# to games against rivals of many styles.
_NAMED = {
    "silent": -5.0,
    "long ago": -2.5,
    "age": -0.5,
    "first": 1.2,
    "first after a change": -0.1,
    "twice": 0.7,
    "as holder, unprompted": 1.2,
    "received just before the burst": 0.3,
    "brought no call before": -1.2,
    "their sign": 2.0,
    "not their sign": -2.0,
    "their sign before a change": 0.7,
    "their sign in another round": 0.5,
    "its only partner called": 5.0,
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
    "received just before the burst": 0.5,
    "received a while before the burst": 0.4,
    "brought no call before": -0.7,
    "their sign": 1.5,
    "not their sign": -1.0,
    "passes since its card": -0.4,
}
_NAMED_RATE = 0.7
_FOUR_RATE = 0.15
_WEIGHT_OF_THE_COUNT = 0.68
_LESSONS = {Called, Suspected, CallCancelled, CallSettled}


@final
class TellReader:
    """Learns, as one game goes on, which of the other side's tells are real.

    It notes who fired first and last, who had just been passed a card, who acted just before a
    call, which tells brought no call and which ended a sign. Every call and every shown hand then
    teaches it which of those clues give these opponents away. Call `update` on every wake.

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
        self._tells: TellFeatures | None = None
        self._seats: tuple[int, ...] = ()
        self._now = 0.0
        self._heard_a_deal = False
        self._call: list[dict[str, float]] = []  # Each opponent's, when their open call was made.
        self._named = LogisticModel(_NAMED, _NAMED_RATE)
        self._four = LogisticModel(_FOUR, _FOUR_RATE)

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`."""
        if self._cards:
            self._cards.update(view, news)
        tells = self._tells or self._start(view, missed=missed_tells(view, news))
        for event in news:
            if type(event) is Passed:
                tells.passed(event)
                continue
            if type(event) is Dealt and not self._heard_a_deal:
                # A round that was joined late leaned on the view, which a bot that is rebuilt
                # later cannot see. So nothing is kept from it.
                self._heard_a_deal = True
                tells = self._start(view, missed=())
            elif type(event) in _LESSONS:
                self._learn(view, event, tells)
            tells.hear(event)
        self._now = view.clock

    def named(self) -> dict[int, float]:
        """For each opponent, the chance that their side's call names them. These add up to 1.

        With no call of theirs on the table, it is for a call made at the last `update`.
        """
        if (tells := self._tells) is None:
            return {}
        choices = self._call or [tells.features(seat, self._now) for seat in self._seats]
        return dict(zip(self._seats, self._named.odds(choices, self._priors()), strict=True))

    def fours(self) -> dict[int, float]:
        """For each opponent, a rough chance that a suspect would catch them now."""
        if (tells := self._tells) is None:
            return {}
        choices = [tells.features_of_a_four(seat, self._now) for seat in self._seats]
        odds = map(self._four.chance, choices, self._priors())
        return dict(zip(self._seats, odds, strict=True))

    def expects_call(self) -> bool:
        """Whether the other side has just fired tells that no catch has explained."""
        return self._tells is not None and self._tells.expects_call(self._now)

    def _start(self, view: Observation, missed: Sequence[Event]) -> TellFeatures:
        self._seats, self._call = opponents(view.seat, view.rules.players), []
        self._named = LogisticModel(_NAMED, _NAMED_RATE)
        self._four = LogisticModel(_FOUR, _FOUR_RATE)
        self._tells = TellFeatures(self._seats, view.rules)
        for event in missed:
            self._tells.hear(event)
        return self._tells

    def _learn(self, view: Observation, event: Event, tells: TellFeatures) -> None:
        """Hold an answer against the features as they stood before it was known."""
        if type(event) is Called:
            if event.team is not view.team:
                self._call = [tells.features_at_a_call(seat, event.at) for seat in self._seats]
        elif type(event) is Suspected:
            if event.target in self._seats and not self._call:
                features = tells.features_of_a_four(event.target, event.at)
                self._four.learn_whether(features, right=event.caught)
        elif (type(event) is CallCancelled or type(event) is CallSettled) and self._call:
            if event.target in self._seats:  # Otherwise the end of their call was not heard.
                self._named.learn(self._call, right=self._seats.index(event.target))
            self._call = []

    def _priors(self) -> list[float]:
        """For each opponent, the count's log odds of a four, above those of a usual hand."""
        fours = self._cards.fours_made() if self._cards else {}
        logits = [log((four + 0.002) / (1.002 - four)) + 2 for four in fours.values()]
        return [_WEIGHT_OF_THE_COUNT * logit for logit in logits] or [0.0] * len(self._seats)
