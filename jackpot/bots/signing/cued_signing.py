"""Signing in the middle of a burst of tells from the whole team."""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot import Card, Dealt, Event, Fire, Observation, Passed, SetSign, Suspected, Wait, four_in
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.sign_changes import SignChanges
from jackpot.bots.signing.signer import Signer

_SHORTEST_DELAY = 0.75
_MORE_FOR_EACH_SEAT = 0.5  # At most, in seconds. The longest delay is then about a lap.


class CuedSigning:
    """Hides a sign from a side that reads timing.

    Cover comes after the sign, so whoever fired first is the signer. A cue does not show who gave
    it, and after one the team fires in no order. The signer first holds its four for part of a
    lap, or the cue, or its tell, would point at whoever had just been passed a card.

    :param slowness: Seconds that the bot takes to notice its four, before all that.
    """

    def __init__(self, signer: Signer, changes: SignChanges, *, slowness: float = 0) -> None:
        self._shortest_delay = _SHORTEST_DELAY + slowness
        self._signer = signer
        self._changes = changes
        self._drew_at = -inf  # When this seat last got cards from the deck.
        self._received: Card | None = None
        # For each card received since then, the time of this seat's next pass.
        self._kept_at: dict[Card, float] = {}

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                if event.to == view.seat:
                    self._received = event.card
                elif event.seat == view.seat and self._received:
                    self._kept_at[self._received] = event.at
            elif type(event) is Dealt or (type(event) is Suspected and event.drawn):
                self._drew_at, self._received, self._kept_at = event.at, None, {}

    def answer(self, view: Observation, rng: Random) -> Fire | None:
        """One tell for each cue: the sign with a four, and otherwise a false one."""
        if not self._changes.cued:
            return None
        fire = self._signer.sign(view)
        if fire or not self._changes.listeners:
            return fire
        return self._signer.decoy(view, rng, reserve=False)

    def start(self, view: Observation) -> Fire | SetSign | Wait | None:
        """With a four: hold it, then give the cue, or just sign if there is no cue to give."""
        fire = self._signer.sign(view)
        if fire is None or not opposed(view) or view.seat in self._signer.busy(view):
            return fire
        delay = self._hold_until(view) - view.clock
        return Wait(delay) if delay > 0 else self._changes.cue(view) or fire

    def _hold_until(self, view: Observation) -> float:
        """When to stop holding the four in hand.

        A delay drawn from the bot's generator would have to be remembered, and a restart would
        lose it. This one is drawn from the four and its time, so each wake finds the same, and the
        other side cannot work it out without the cards.
        """
        suit = four_in(view.hand)
        four = [card for card in view.hand if card.suit is suit]
        made_at = max(self._kept_at.get(card, self._drew_at) for card in four)
        share = Random(f"{four} {made_at:.3f}").random()
        return made_at + self._shortest_delay + share * _MORE_FOR_EACH_SEAT * view.rules.players
