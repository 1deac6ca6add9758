"""Counting cards."""

from collections.abc import Sequence
from typing import SupportsIndex, final

from jackpot.bots.counting import hand_odds
from jackpot.bots.counting.hand_odds import ONLY, SUITS, BySuit, Odds, shape_of
from jackpot.errors import InvalidValue
from jackpot.model.cards import Card, Suit
from jackpot.model.events import Dealt, Event, Passed, Suspected
from jackpot.model.seats import as_seat
from jackpot.model.values import int_between
from jackpot.views.view import Observation

# A four soon ends the round, or is caught. So each pass that goes by makes one less likely.
_FOUR_LASTS_A_PASS = 0.8
# With no tells left it cannot be signed, but it can be caught, and it may never have been made:
# without some doubt, the odds of a hand that is out of sight creep up to certainty.
_SILENT_FOUR_LASTS_A_PASS = 0.95
_LOOK_BACK = 3  # Passes. A card says little of those before that.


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
        self._known: dict[Card, int] = {}
        self._hands: list[Odds] = []
        self._passes = 0
        self._changed: list[int] = []  # By seat, the count of passes when it last got a card.
        # The hidden passes of this lap: each seat, with its odds before and after it received.
        self._lap: list[tuple[int, Odds, Odds]] = []
        self._sent: tuple[Card, dict[Card, int]] | None = None

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`.

        If any of this round's passes are missing from the news, the count starts from the view.
        """
        for event in self._unheard(view, news):
            self._hear(view, event)

    @property
    def known(self) -> dict[Card, int]:
        """Cards that other seats hold for certain, each with its seat, for `~jackpot.imagine`."""
        return self._known.copy()

    def odds(
        self, seat: SupportsIndex, suit: Suit | str | None = None, *, cards: SupportsIndex = 4
    ) -> float:
        """The chance, from 0 to 1, that a seat holds a four.

        :param suit: Ask about this suit alone.
        :param cards: Ask about at least this many of one suit, in place of four.
        :raises InvalidValue: If the tracker has not been updated with a round yet.
        """
        view = self._view
        if view is None or not self._hands:
            raise InvalidValue("there are no odds before update() has been given a dealt round")
        seat, least = as_seat(seat, len(self._hands)), int_between(cards, "cards", 0, 5)
        number = None if suit is None else SUITS[Suit(suit)]
        if seat == view.seat:
            mine = shape_of(view.hand)
            return float((max(mine) if number is None else mine[number]) >= least)
        return hand_odds.chance(self._by_now(view, seat), number, least)

    def _four(self, seat: int) -> tuple[float, int]:
        """The odds of a four when a seat last got a card, and the passes since."""
        return hand_odds.chance(self._hands[seat], None, 4), self._passes - self._changed[seat]

    def _by_now(self, view: Observation, seat: int) -> Odds:
        hand, passes = self._hands[seat], self._passes - self._changed[seat]
        if len(hand) == len(hand_odds.FIVES):
            return hand
        lasts = _FOUR_LASTS_A_PASS if view.tells_left[seat] else _SILENT_FOUR_LASTS_A_PASS
        return hand_odds.doubting_a_four(hand, lasts**passes)

    def _unheard(self, view: Observation, news: Sequence[Event]) -> Sequence[Event]:
        """The end of the news that is still to be counted. Earlier rounds do not matter."""
        earlier, self._view = self._view, view
        if view.holder is None or (news and news[-1] is self._last_heard):  # By a TellReader.
            return ()
        passes = 0
        for back, event in enumerate(reversed(news), 1):
            passes += type(event) is Passed
            if type(event) is Dealt and passes == view.passes:
                return news[-back:]
        if earlier and earlier.deals == view.deals and self._passes + passes == view.passes:
            return news
        self._start(view.rules.players, view.holder, view.passes, view.hand + view.discard)
        self._last_heard = news[-1] if news else None
        return ()

    def _hear(self, view: Observation, event: Event) -> None:
        self._last_heard = event
        if type(event) is Passed:
            self._pass(view, event)
        elif type(event) is Suspected:
            if event.target != view.seat:
                self._show(view, event)
        elif type(event) is Dealt:
            self._start(len(event.hands), event.dealer, 0, event.hands[view.seat] or ())

    def _start(self, players: int, holder: int, passes: int, seen: Sequence[Card]) -> None:
        self._known, self._lap, self._sent = {}, [], None
        self._passes, self._changed = passes, [passes] * players
        four, five = (hand_odds.drawn(size, kept=(), seen=seen) for size in (4, 5))
        self._hands = [five if seat == holder else four for seat in range(players)]

    def _pass(self, view: Observation, event: Passed) -> None:
        card, giver, taker = event.card, event.seat, event.to
        self._passes += 1
        if card is None:
            self._forget(giver)
            suit = hand_odds.suit_passed(self._hands[giver])
            self._hands[giver] = hand_odds.passing(self._hands[giver])
            self._receive(view, taker, suit)
        elif giver == view.seat:
            self._lap, self._sent = [], (card, self._known.copy())
            self._known[card] = taker
            self._receive(view, taker, ONLY[SUITS[card.suit]])
        else:
            self._known.pop(card, None)
            self._look_back(giver, card)

    def _forget(self, seat: int) -> None:
        if seat in self._known.values():
            self._known = {card: held for card, held in self._known.items() if held != seat}

    def _receive(self, view: Observation, seat: int, suit: BySuit) -> None:
        before, self._changed[seat] = self._by_now(view, seat), self._passes
        self._hands[seat] = hand_odds.receiving(before, suit)
        self._lap.append((seat, before, self._hands[seat]))

    def _look_back(self, giver: int, card: Card) -> None:
        """The card that arrives says something of the hidden passes that led up to it."""
        suit: BySuit = ONLY[SUITS[card.suit]]
        if self._sent and self._sent[0] is card:  # It went all the way round, so no hand changed.
            self._known = self._sent[1]
            for seat, before, _ in self._lap:
                self._hands[seat] = hand_odds.having_passed(hand_odds.receiving(before, suit), suit)
        elif self._lap:
            for seat, before, after in reversed(self._lap[-_LOOK_BACK:]):
                self._hands[seat] = hand_odds.having_passed(after, suit)
                suit = hand_odds.suit_received(before, suit)
        else:
            self._hands[giver] = hand_odds.having_passed(self._hands[giver], suit)

    def _show(self, view: Observation, event: Suspected) -> None:
        seat, kept = event.target, [card for card in event.hand if card not in event.lost]
        self._lap, self._sent, self._changed[seat] = [], None, self._passes
        self._forget(seat)
        self._known.update(dict.fromkeys(kept, seat))
        seen = {*view.hand, *view.discard, *self._known}
        self._hands[seat] = hand_odds.drawn(len(event.hand), kept, seen)
