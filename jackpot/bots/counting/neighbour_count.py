"""The exact count of the next seat's hand.

A seat chooses every card that enters that hand, and a partner is given every card that leaves it.
That partner names the card's suit by the slot in which it next passes: the first four slots are the
four suits, and so are the next four, for a holder that was busy in its first. A later pass says
nothing. The code is no secret, since it names only a card that the other team has just passed.
"""

from collections.abc import Sequence
from typing import final

from jackpot import Dealt, Event, Observation, Passed, Phase, Suit, Suspected, Wait, next_seat
from jackpot.bots.counting.hold_clock import HoldClock
from jackpot.bots.counting.shapes import Shapes

_SUITS = tuple(Suit)
_SLOTS = 2 * len(_SUITS)  # They end at 10 seconds, when a contest passes for an idle holder.


@final
class NeighbourCount:
    """Counts the suits in the next seat's hand exactly, if the whole team uses it.

    Call `update` on every wake, and pass only when `hold` gives ``None``: the length of the hold
    tells a partner which suit came out of the hand that it counts. One suspect then makes that
    hand `known`, and it stays so until it is caught. `Wall` is a whole example.

    >>> import jackpot as jp
    >>> hands = ["2H 2S 9D KD 3C", "AS 4H 7H 8H", "2D 3D 4S 5S", "6C 6D 6H 6S"]
    >>> state = jp.apply(jp.arrange(jp.Rules(players=4), hands), jp.Suspect(0, 1), 1)
    >>> count = NeighbourCount()
    >>> count.update(jp.observe(state, 0), jp.news(state, 0))
    >>> count.known, count.chance(3, "hearts"), count.chance(3, "spades"), count.four
    (True, 1.0, 0.0, 0.0)
    """

    def __init__(self) -> None:
        self._clock = HoldClock()
        self._hand = Shapes.of(4)  # With any card that it has passed and no partner has yet named.
        self._counting = False  # Whether any event has yet given the size of that hand.
        self._unnamed = False  # Whether there is such a card.
        self._received: Suit | None = None
        self._trusted = True

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act <jackpot.Bot.act>`."""
        neighbour = next_seat(view.seat, view.rules.players)
        for event in news:
            if type(event) is Passed:
                self._passed(event, view, neighbour)
            elif type(event) is Suspected and event.target == neighbour:
                self._trusted &= not self._counting or event.hand in self._now()
                kept = [card for card in event.hand if card not in event.lost]
                self._start(Shapes.of(len(event.hand), seen=kept, lost=event.lost))
            elif type(event) is Dealt:
                self._start(Shapes.of(4 + (event.dealer == neighbour)))
                self._received = None
            self._clock.hear(event)
        if not self._counting:
            self._hand = Shapes.of(4 + (view.holder == neighbour))

    def hold(self, view: Observation) -> Wait | None:
        """How long to keep the fifth card. It is ``None`` when the pass is due, or not this seat's.

        A bot may act in the meantime. One that misses its moment gets another, five seconds later.
        """
        slot = self._clock.slot(view.clock)
        may_pass = view.holder == view.seat and view.phase is Phase.PLAYING
        if not may_pass or slot is None or self._received is None:
            return None
        due = slot + (_SUITS.index(self._received) - slot) % len(_SUITS)
        return self._clock.wait_for(min(due, _SLOTS), view.clock)

    def chance(self, cards: int, suit: Suit | str) -> float:
        """The chance that the next seat holds just so many cards of a suit. 0 means it cannot."""
        return self._now().exactly(cards, Suit(suit))

    @property
    def four(self) -> float:
        """The chance that the next seat has a four: 0 only if it cannot, and 1 only if it must."""
        return self._now().four()

    @property
    def had_four(self) -> bool:
        """Whether it had a four for certain when last counted, though it may have passed since."""
        return self._hand.four() == 1

    @property
    def known(self) -> bool:
        """Whether no card of that hand is hidden, so that a suspect would show nothing new."""
        return len(self._hand) == 1

    @property
    def trusted(self) -> bool:
        """False once a partner's hold has named a wrong suit. Holds are ignored from then on."""
        return self._trusted

    def _now(self) -> Shapes:
        return self._hand.giving(None) if self._unnamed else self._hand

    def _start(self, hand: Shapes) -> None:
        self._hand, self._counting, self._unnamed = hand, True, False

    def _passed(self, event: Passed, view: Observation, neighbour: int) -> None:
        suit = event.card.suit if event.card else None
        if event.to == view.seat:
            self._received = suit
        if not self._counting:
            self._start(Shapes.of(4 + (event.to == neighbour)))
        elif event.seat == neighbour:
            self._unnamed = True
        elif event.seat == view.seat and suit:
            self._hand = self._hand.taking(suit)
        elif self._unnamed:  # The next to pass is the partner who was given that card.
            hand = self._hand.giving(self._named_at(event.at))
            self._trusted &= bool(hand)
            self._start(hand or Shapes.of(4))

    def _named_at(self, time: float) -> Suit | None:
        slot = self._clock.slot(time)
        if slot is None or slot >= _SLOTS or not self._trusted:
            return None
        return _SUITS[slot % len(_SUITS)]
