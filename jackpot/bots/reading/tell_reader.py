"""Reading the other side."""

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
from jackpot.bots.reading.logistic import Features, LogisticModel
from jackpot.bots.reading.suspecting import missed_tells
from jackpot.bots.reading.tell_features import TellFeatures
from jackpot.bots.speedups import chances_of_a_four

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
    "cards": 1.6,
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
    "cards": 1.7,
}
_NAMED_RATE = 0.7
_FOUR_RATE = 0.15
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
        self._call: list[Features] = []  # Each opponent's, when their open call was made.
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
                self._learn(view, event)
            tells.hear(event)
        self._now = view.clock

    def named(self) -> dict[int, float]:
        """For each opponent, the chance that their side's call names them. These add up to 1.

        With no call of theirs on the table, it is for a call made at the last `update`.
        """
        choices = self._call or self._features(self._seats)
        return dict(zip(self._seats, self._named.odds(choices), strict=True)) if choices else {}

    def fours(self) -> dict[int, float]:
        """For each opponent, a rough chance that a suspect would catch them now."""
        tells, now = self._tells, self._now
        if tells is None:
            return {}
        made = self._cards.fours_made() if self._cards else {}
        if not made:
            chances = map(self._four.chance, self._features(self._seats))
            return dict(zip(self._seats, chances, strict=True))
        return chances_of_a_four(self._four.weights, tells.features, now, tells.waits(), made)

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

    def _learn(self, view: Observation, event: Event) -> None:
        """Hold an answer against the features as they stood before it was known."""
        if type(event) is Called:
            if event.team is not view.team:
                self._call = self._features(self._seats, before=event)
        elif type(event) is Suspected:
            if event.target in self._seats and not self._call:
                [features] = self._features([event.target], before=event)
                self._four.learn_whether(features, right=event.caught)
        elif (type(event) is CallCancelled or type(event) is CallSettled) and self._call:
            if event.target in self._seats:  # Otherwise the end of their call was not heard.
                self._named.learn(self._call, right=self._seats.index(event.target))
            self._call = []

    def _features(self, seats: Sequence[int], before: Event | None = None) -> list[Features]:
        """Each seat's features, now or just before the event that is about to be heard."""
        if self._tells is None:
            return []
        now = self._now if before is None else before.at
        fours = self._cards.fours_made(before=before) if self._cards else {}
        waits = self._tells.waits()
        found: list[Features] = []
        for seat in seats:
            features = {**self._tells.features(seat, now), "anyone": 1}
            if type(before) is Called and len(self._seats) == 2:
                features["its only partner called"] = self._tells.cannot_have_called(seat, now)
            if fours:
                features["passes since its card"] = waits[seat]
                # Log odds, around a usual value and at about the size of the other features.
                features["cards"] = (log((fours[seat] + 0.002) / (1.002 - fours[seat])) + 2) / 2.5
            found.append(features)
        return found
