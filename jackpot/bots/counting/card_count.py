"""One seat's count of the cards, moved on by one event at a time.

Each hidden hand is a probability for each of its possible shapes (see `hand_odds`), and is counted
apart from the others. This seat sees every card that enters the next hand, and every card that
leaves the hand before. Any other card may be of any suit, and its giver is taken to pass mostly
from the shortest. A hand that is shown is known outright.

A hand's passes are only noted until a question needs its odds. A partner's seldom are.

The count reads only events, never a view, so it is the same however they were split between wakes.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from jackpot import Card, Dealt, Event, Fired, Observation, Passed, Suspected, opponents
from jackpot.bots.counting.hand_odds import (
    SUITS,
    Odds,
    chance_of_a_four,
    doubting_a_four,
    drawn,
    giving,
    shape_of,
    shown,
    taking,
)

# A four soon ends the round, or is caught. So each pass that goes by makes one less likely, by this
# factor, which depends on whether its player has a tell left. Without one it cannot be signed, but
# it can be caught, and it may never have been made: with no doubt at all, the odds of a hand that
# is out of sight would creep up to certainty.
_FOUR_LASTS = {True: 0.8, False: 0.95}
_NO_CARDS = shape_of(())

_Step: TypeAlias = tuple[float | None, int | None]
"""A card that came in, with the doubt on a four by then, or that went out. And its suit."""
_UNSEEN_OUT: tuple[_Step] = ((None, None),)


class _Sent(NamedTuple):
    """The card that this seat last passed, and what it knew of each seat just before."""

    card: Card
    held: list[tuple[Card, ...]]
    hands: list[Odds]
    steps: list[tuple[_Step, ...]]


class CardCount:
    """Where some cards are for certain, and the odds on every other hand."""

    def __init__(self, view: Observation, *, from_view: bool) -> None:
        """A count for a view's seat. It starts from all that the view shows, or from nothing."""
        self._seat, self._rules = view.seat, view.rules
        self._opponents = opponents(view.seat, view.rules.players)
        self._by_now: dict[int, Odds] = {}  # Kept only until the next event.
        if from_view:
            self._start(holder=view.holder, seen=view.hand + view.discard)
            self._tells_left = list(view.tells_left)
        else:
            self._start(holder=None, seen=())

    def _start(self, holder: int | None, seen: Sequence[Card]) -> None:
        players = self._rules.players
        self._held: list[tuple[Card, ...]] = [()] * players  # By seat, its certain cards.
        self.blank = holder is None
        """Whether nothing has been heard of the cards yet."""
        self._holder = holder
        four, five = (drawn(size, _NO_CARDS, shape_of(seen)) for size in (4, 5))
        self._hands = [five if seat == holder else four for seat in range(players)]
        self._steps: list[tuple[_Step, ...]] = [()] * players  # Yet to be applied to those.
        self._made: dict[int, float] = {}  # By seat, the chance of a four, as last worked out.
        self._tells_left = [self._rules.tells_per_round] * players
        self._passes = 0
        self._changed = [0] * players  # By seat, the count of passes when it last got a card.
        self._sent: _Sent | None = None

    def known(self) -> dict[Card, int]:
        """The cards that other seats hold for certain, each with its seat."""
        return {card: seat for seat, cards in enumerate(self._held) for card in cards}

    def hear(self, events: Iterable[Event]) -> None:
        """Take in the next events."""
        self._by_now.clear()
        for event in events:
            if type(event) is Passed:
                self._pass(event)
            elif type(event) is Fired:
                self._tells_left[event.seat] -= 1
            elif type(event) is Suspected:
                self._show(event)
            elif type(event) is Dealt:
                self._start(holder=event.dealer, seen=event.hands[self._seat] or ())

    def fours_made(self) -> dict[int, float]:
        """For each opponent, the chance that it had a four when it last got a card."""
        return {seat: self._four_made(seat) for seat in self._opponents}

    def four(self, seat: int) -> float:
        """The chance that a seat has a four by now."""
        made = self._four_made(seat)
        lasted = made * self._doubt(seat, self._passes - self._changed[seat])
        return lasted / (lasted + (1 - made))

    def _four_made(self, seat: int) -> float:
        if self._steps[seat] or seat not in self._made:
            self._made[seat] = chance_of_a_four(self._after_its_steps(seat))
        return self._made[seat]

    def hand(self, seat: int) -> Odds:
        """The odds on a seat's hand by now."""
        if seat not in self._by_now:
            doubt = self._doubt(seat, self._passes - self._changed[seat])
            self._by_now[seat] = doubting_a_four(self._after_its_steps(seat), doubt)
        return self._by_now[seat]

    def _after_its_steps(self, seat: int) -> Odds:
        hand = self._hands[seat]
        if steps := self._steps[seat]:
            for doubt, suit in steps:
                if doubt is None:
                    hand = giving(hand, suit)
                else:
                    hand = taking(doubting_a_four(hand, doubt), suit)
            self._set(seat, hand)
        return hand

    def _set(self, seat: int, hand: Odds) -> None:
        self._hands[seat], self._steps[seat] = hand, ()
        self._made.pop(seat, None)

    def _doubt(self, seat: int, passes: int) -> float:
        return _FOUR_LASTS[self._tells_left[seat] > 0] ** passes

    def _pass(self, event: Passed) -> None:
        card, giver, taker = event.card, event.seat, event.to
        if self._holder is None:  # The news began in the middle of a round.
            self.blank = False
            self._set(giver, drawn(5, _NO_CARDS, _NO_CARDS))
        elif giver != self._holder:  # The news has a gap.
            self._start(holder=giver, seen=())
        self._holder = taker
        self._passes += 1
        steps, held = self._steps, self._held
        doubt = _FOUR_LASTS[self._tells_left[taker] > 0] ** (self._passes - self._changed[taker])
        self._changed[taker] = self._passes
        if card is None:
            held[giver] = ()
            steps[giver] += _UNSEEN_OUT
            steps[taker] += ((doubt, None),)
        elif giver == self._seat:
            self._sent = _Sent(card, held=held.copy(), hands=self._hands.copy(), steps=steps.copy())
            held[taker] += (card,)
            steps[taker] += ((doubt, SUITS[card.suit]),)
        elif self._sent and self._sent.card is card:
            self._came_back(self._sent)
        else:
            held[giver] = tuple([other for other in held[giver] if other is not card])
            steps[giver] += ((None, SUITS[card.suit]),)

    def _came_back(self, sent: _Sent) -> None:
        """This seat's card went right round: no hand changed, and none wanted its suit."""
        self._held, self._hands, self._steps = sent.held, sent.hands, sent.steps
        suit, lap = SUITS[sent.card.suit], self._rules.players
        for seat in range(lap):
            if seat != self._seat:
                self._steps[seat] += ((self._doubt(seat, lap), suit), (None, suit))

    def _show(self, event: Suspected) -> None:
        seat, kept = event.target, event.hand
        holds = len(kept) == 5
        if self._holder is not None and holds != (seat == self._holder):  # The news has a gap.
            self._start(holder=None, seen=())
        if seat == self._seat:
            return
        if event.lost:
            kept = tuple([card for card in kept if card not in event.lost])
            self._set(seat, drawn(len(event.hand), shape_of(kept), shape_of(event.hand)))
        else:
            self._set(seat, shown(kept))
        self._held[seat], self._changed[seat] = kept, self._passes
        self._sent, self.blank = None, False
        if holds:
            self._holder = seat
