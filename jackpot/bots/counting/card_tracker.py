"""The card tracker: it keeps this round's news, and counts it when a question needs that."""

from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from operator import index
from random import Random
from typing import SupportsIndex, final

from jackpot import (
    Card,
    Dealt,
    Event,
    GameState,
    InvalidValue,
    Observation,
    Passed,
    Suit,
    imagine,
)
from jackpot.bots.counting import hand_odds, worlds
from jackpot.bots.counting.card_count import CardCount
from jackpot.bots.counting.hand_odds import SUITS, shape_of


@final
class CardTracker:
    """Follows the cards from one seat: where some are for certain, and the odds on the rest.

    Call `update` on every wake. The odds come from what this seat passed, received and was shown,
    and suppose that players mostly pass their shortest suit. They ignore tells: see `TellReader`.

    >>> import jackpot as jp
    >>> hands = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.arrange(jp.Rules(players=4), hands)
    >>> cards = CardTracker()
    >>> for action in jp.Suspect(0, 1), jp.Pass(0, "3C"):
    ...     state = jp.apply(state, action, 1)
    ...     cards.update(jp.observe(state, 0), jp.news(state, 0))
    >>> cards.known[jp.Card.parse("3C")]
    1
    """

    def __init__(self) -> None:
        self._view: Observation | None = None
        self._last_heard: Event | None = None
        self._events: list[Event] = []  # This round's.
        self._gap: Observation | None = None  # The view to count from, if news was missed.
        self._count: CardCount | None = None
        self._counted = 0  # How many of the events the count has heard.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`.

        If any of this round's passes are missing from the news, the count starts from the view.
        """
        earlier, self._view = self._view, view
        if news:
            if news[-1] is self._last_heard:  # A TellReader has passed it on too.
                return
            self._last_heard = news[-1]
        passes, deal, holder = 0, None, view.holder
        for event in news:
            if type(event) is Passed:
                passes, holder = passes + 1, event.to
            elif type(event) is Dealt:
                passes, deal = 0, event
        if deal is not None:
            self._start(gap=None)
            start = next(place for place, event in enumerate(news) if event is deal)
            news, whole = news[start:], passes == view.passes
        elif earlier:
            whole = earlier.deals == view.deals and earlier.passes + passes == view.passes
        else:  # The table opened in the middle of a round, which is counted from there.
            whole = holder == view.holder
        if whole:
            self._events += news
        else:
            self._start(gap=view)

    def _start(self, gap: Observation | None) -> None:
        self._events, self._gap, self._count, self._counted = [], gap, None, 0

    @property
    def known(self) -> dict[Card, int]:
        """Cards that other seats hold for certain, each with its seat, for `jackpot.imagine`."""
        return self._count_now(self._view).known() if self._view else {}

    def odds(
        self, seat: SupportsIndex, suit: Suit | str | None = None, *, cards: SupportsIndex = 4
    ) -> float:
        """The chance, from 0 to 1, that a seat holds a four.

        :param suit: Ask about this suit alone.
        :param cards: Ask about at least this many of one suit, in place of four.
        :raises InvalidValue: If the tracker has not been updated with a round yet.
        """
        view = self._view
        if view is None or view.holder is None:
            raise InvalidValue("there are no odds before update() has been given a dealt round")
        if type(seat) is not int or not 0 <= seat < view.rules.players:
            seat = _up_to(view.rules.players - 1, seat, "seat")
        if type(cards) is not int or not 0 <= cards <= 5:
            cards = _up_to(5, cards, "cards")
        if suit is not None and type(suit) is not Suit:
            suit = Suit(suit)
        if seat == view.seat:
            mine = shape_of(view.hand)
            return float((max(mine) if suit is None else mine[SUITS[suit]]) >= cards)
        count = self._count_now(view)
        if suit is None and cards == 4:
            return count.four(seat)
        return hand_odds.chance(count.hand(seat), None if suit is None else SUITS[suit], cards)

    def fours_made(self) -> dict[int, float]:
        """For each opponent, the chance that the last card it got gave it a four.

        Unlike `odds`, this does not fall as passes go by with no call. It is empty before a deal.
        """
        view = self._view
        return {} if view is None or view.holder is None else self._count_now(view).fours_made()

    def imagine(
        self,
        rng: Random,
        *,
        fours: Mapping[int, float] | None = None,
        named: Mapping[int, float] | None = None,
    ) -> GameState:
        """A state that fits the last view, as from `jackpot.imagine`, but with likely hands.

        A call by this seat's team is taken to be for a player who has signed and holds a four.
        What the count knows for certain outweighs both of these arguments.

        :param fours: For some seats, the chance of a four, to use in place of the count's own.
            `TellReader.fours` gives these.
        :param named: For some seats, the chance that their team's call, if one is on the table, is
            a good call for them. `TellReader.named` gives these. If they add up to less than 1,
            the rest is the chance of a call made blindly.
        :raises InvalidValue: If the tracker has not been updated yet.

        >>> import jackpot as jp
        >>> state, cards = jp.apply(jp.new_game(seed=7), jp.Deal(), 0), CardTracker()
        >>> cards.update(jp.observe(state, 0), jp.news(state, 0))
        >>> world = cards.imagine(Random(1), fours={3: 1})
        >>> jp.four_in(world.hands[3]) is not None
        True
        """
        view = self._view
        if view is None:
            raise InvalidValue("there is nothing to imagine before update() has been called")
        fours, named = _chances(fours, "fours", view), _chances(named, "named", view)
        if view.holder is None or not isinstance(rng, Random):
            return imagine(view, rng)  # There are no cards to draw, or it will refuse.
        count = self._count_now(view)
        hands = {seat: count.hand(seat) for seat in range(view.rules.players)}
        hands[view.seat] = hand_odds.shown(view.hand)
        target = worlds.draw_named(view, hands, named, rng)
        if target is not None:
            fours[target] = 1
        seen_at = worlds.last_seen(self._events)
        known = worlds.draw_cards(
            view, rng, hands=hands, fours=fours, known=count.known(), seen_at=seen_at
        )
        return imagine(view, rng, known=known, named=target)

    def _count_now(self, view: Observation) -> CardCount:
        count = self._count
        if count is None:
            count = self._count = CardCount(self._gap or view, from_view=self._gap is not None)
        if self._counted != len(self._events):
            count.hear(self._events[self._counted :])
            self._counted = len(self._events)
        return CardCount(view, from_view=True) if count.blank else count


def _chances(given: Mapping[int, float] | None, name: str, view: Observation) -> dict[int, float]:
    if given is not None and not isinstance(given, Mapping):
        raise InvalidValue(f"{name} must map seats to chances, not be a {type(given).__name__}")
    chances: dict[int, float] = {}
    for key, chance in (given or {}).items():
        seat = _up_to(view.rules.players - 1, key, f"a seat in {name}")
        if not isinstance(chance, float | Real) or not 0 <= chance <= 1:
            raise InvalidValue(f"{name} must give seat {seat} a chance from 0 to 1")
        chances[seat] = float(chance)
    return chances


def _up_to(most: int, value: SupportsIndex, name: str) -> int:
    """A whole number from 0 to the most. True and 2.0 are mistakes, so they are refused."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InvalidValue(f"{name} must be a whole number, not a {type(value).__name__}")
    number = index(value)
    if not 0 <= number <= most:
        given = number if number.bit_length() < 64 else "a huge number"
        raise InvalidValue(f"{name} must be from 0 to {most}, not {given}")
    return number
