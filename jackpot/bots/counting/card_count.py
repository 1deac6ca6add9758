"""One seat's count of the cards, moved on by one event at a time.

Each hidden hand is a probability for each of its possible shapes (see `hand_odds`). A pass that
this seat does not see moves odds from the giver's hand to the taker's, by the habit of passing the
shortest suit. A card that this seat receives is evidence about the passes just before it, which are
then worked out again. A hand that is shown is known outright.

The count reads only events, never a view, so it is the same however they were split between wakes.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from jackpot import (
    Card,
    Dealt,
    Event,
    Fired,
    Observation,
    Passed,
    Reshuffled,
    Suit,
    Suspected,
    opponents,
)
from jackpot.bots.counting import hand_odds
from jackpot.bots.counting.hand_odds import BY_SUIT, FOURS, SUITS, Odds

# A four soon ends the round, or is caught. So each pass that goes by makes one less likely.
_FOUR_LASTS_A_PASS = 0.8
# With no tells left it cannot be signed, but it can be caught, and it may never have been made:
# without some doubt, the odds of a hand that is out of sight creep up to certainty.
_SILENT_FOUR_LASTS_A_PASS = 0.95
_FOUR = len(FOURS)
_LOOK_BACK = 3  # Passes. A card says little of those before that.


class _Sent(NamedTuple):
    """The card that this seat last passed, and what it knew just before."""

    card: Card
    held: list[tuple[Card, ...]]


class CardCount:
    """Where some cards are for certain, and the odds on every other hand."""

    def __init__(self, view: Observation, *, from_view: bool) -> None:
        """A count for a view's seat. It starts from all that the view shows, or from nothing."""
        self._seat, self._rules = view.seat, view.rules
        self._opponents = opponents(view.seat, view.rules.players)
        self._by_suit: dict[int, list[float]] = {}  # By seat, kept only until the next event.
        if from_view:
            self._start(holder=view.holder, hand=view.hand, discard=view.discard)
            self._tells_left = list(view.tells_left)
        else:
            self._start(holder=None, hand=())

    def _start(
        self, holder: int | None, hand: Sequence[Card], discard: Sequence[Card] = ()
    ) -> None:
        players = self._rules.players
        self._held: list[tuple[Card, ...]] = [()] * players  # By seat, its certain cards.
        self.blank = holder is None
        """Whether nothing has been heard of the cards yet."""
        self._holder, self._mine, self._discard = holder, list(hand), list(discard)
        four, five = (hand_odds.drawn(size, kept=(), seen=(*hand, *discard)) for size in (4, 5))
        self._hands = [five if seat == holder else four for seat in range(players)]
        self._tells_left = [self._rules.tells_per_round] * players
        self._passes = 0
        self._changed = [0] * players  # By seat, the count of passes when it last got a card.
        # The passes of this lap: each taker, its odds before, their doubt, and its odds after.
        self._lap: list[tuple[int, Odds, float, Odds]] = []
        self._sent: _Sent | None = None

    def known(self) -> dict[Card, int]:
        """The cards that other seats hold for certain, each with its seat."""
        return {card: seat for seat, cards in enumerate(self._held) for card in cards}

    def hear(self, events: Iterable[Event]) -> None:
        """Take in the next events."""
        self._by_suit.clear()
        for event in events:
            if type(event) is Passed:
                self._pass(event)
            elif type(event) is Fired:
                self._tells_left[event.seat] -= 1
            elif type(event) is Suspected:
                self._show(event)
            elif type(event) is Reshuffled:
                self._discard.clear()
            elif type(event) is Dealt:
                self._start(holder=event.dealer, hand=event.hands[self._seat] or ())

    def fours_made(self) -> dict[int, float]:
        """For each opponent, the chance that it had a four when it last got a card."""
        hands = self._hands
        return {seat: hand_odds.chance_of_a_four(hands[seat]) for seat in self._opponents}

    def hand(self, seat: int) -> Odds:
        """The odds on a seat's hand by now."""
        hand = self._hands[seat]
        if len(hand) != _FOUR:
            return hand
        return hand_odds.doubting_a_four(hand, self._four_lasted(seat))

    def chance(self, seat: int, suit: Suit | None, least: int) -> float:
        """The chance that a seat has at least so many cards of the suit, or of any one suit."""
        place, hand = BY_SUIT.get((suit, least)), self._hands[seat]
        if place is None or len(hand) != _FOUR:
            return hand_odds.chance(self.hand(seat), None if suit is None else SUITS[suit], least)
        if seat not in self._by_suit:
            self._by_suit[seat] = hand_odds.chances_by_suit(hand, self._four_lasted(seat))
        chance = self._by_suit[seat][place]
        return chance if chance < 1 else 1.0

    def _four_lasted(self, seat: int) -> float:
        lasts = _FOUR_LASTS_A_PASS if self._tells_left[seat] else _SILENT_FOUR_LASTS_A_PASS
        return lasts ** (self._passes - self._changed[seat])

    def _pass(self, event: Passed) -> None:
        card, giver, taker = event.card, event.seat, event.to
        if self._holder is None:  # The news began in the middle of a round.
            self.blank = False
            self._hands[giver] = hand_odds.drawn(5, kept=(), seen=self._mine)
        elif giver != self._holder:  # The news has a gap.
            self._start(holder=giver, hand=())
        self._holder = taker
        self._passes += 1
        hands, held = self._hands, self._held
        if card is not None and giver != self._seat:
            self._mine.append(card)
            if card in held[giver]:
                held[giver] = tuple([other for other in held[giver] if other is not card])
            self._look_back(giver, card)
            return
        before, lasted = hands[taker], self._four_lasted(taker)
        if card is None:
            held[giver] = ()
            hands[giver], hands[taker] = hand_odds.passing_unseen(hands[giver], before, lasted)
        else:
            if card in self._mine:
                self._mine.remove(card)
            self._lap, self._sent = [], _Sent(card=card, held=held.copy())
            held[taker] += (card,)
            hands[taker] = hand_odds.receiving_a(before, lasted, SUITS[card.suit])
        self._changed[taker] = self._passes
        self._lap.append((taker, before, lasted, hands[taker]))

    def _look_back(self, giver: int, card: Card) -> None:
        """The card that arrives says something of the hidden passes that led up to it."""
        suit, hands = SUITS[card.suit], self._hands
        if self._sent and self._sent.card is card:  # It went right round, so no hand changed.
            self._held = self._sent.held
            for seat, before, lasted, _ in self._lap:
                hands[seat] = hand_odds.having_passed_on(before, lasted, suit)
            return
        hands[giver] = hand_odds.having_passed_a(hands[giver], suit)
        lap = self._lap[-_LOOK_BACK:]
        if len(lap) > 1:
            _, before, lasted, _ = lap.pop()
            evidence = hand_odds.suit_received_before_a(hand_odds.doubted(before, lasted), suit)
            while lap:
                seat, before, lasted, after = lap.pop()
                hands[seat] = hand_odds.having_passed(after, evidence)
                if lap:
                    evidence = hand_odds.suit_received(hand_odds.doubted(before, lasted), evidence)

    def _show(self, event: Suspected) -> None:
        seat, kept = event.target, event.hand
        holds = len(kept) == 5
        if self._holder is not None and holds != (seat == self._holder):  # The news has a gap.
            self._start(holder=None, hand=())
        if event.lost:
            kept = tuple([card for card in kept if card not in event.lost])
            self._discard += event.lost
        if seat == self._seat:
            self._mine = [*kept, *(event.drawn or ())]
            return
        self._lap, self._sent, self._changed[seat] = [], None, self._passes
        self._held[seat] = kept
        self.blank = False
        if holds:
            self._holder = seat
        if event.lost:
            seen = chain(self._mine, self._discard, *self._held)
            self._hands[seat] = hand_odds.drawn(len(event.hand), kept, seen)
        else:
            self._hands[seat] = hand_odds.shown(kept)
