"""Signing in the middle of a burst of tells from the whole team."""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot import Card, Dealt, Event, Fire, Observation, Passed, SetSign, Suspected, Wait, four_in
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.cue_tell import CueTell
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
    :param cue_tells: Whether it knows of `CueTell`.
    """

    def __init__(
        self, signer: Signer, changes: SignChanges, *, slowness: float = 0, cue_tells: bool = True
    ) -> None:
        self._knows_cue_tells = cue_tells
        self._shortest_delay = _SHORTEST_DELAY + slowness
        self._signer = signer
        self._changes = changes
        self._cue_tell = CueTell()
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
                continue
            if self._knows_cue_tells:
                self._cue_tell.hear(view, event)
            if type(event) is Dealt or (type(event) is Suspected and event.drawn):
                self._drew_at, self._received, self._kept_at = event.at, None, {}

    def helpers(self, view: Observation) -> set[int]:
        """The partners who have shown that they play along."""
        return self._changes.listeners(view) | self._cue_tell.answerers

    def cued(self, view: Observation) -> bool:
        """Whether a cue of either kind is waiting for this seat's tell."""
        return self._changes.cued or (self._cue_tell.owed and self._until_burst(view) == 0)

    def awaits_burst(self, view: Observation) -> bool:
        """Whether a cue tell has been given, and its pause is not over."""
        return bool(self._until_burst(view))

    def is_cue_tell(self, view: Observation, fire: Fire) -> bool:
        """Whether partners would take a tell as a cue."""
        return not self._changes.all_listen(view) and fire == self._cue_tell.give(view)

    def _until_burst(self, view: Observation) -> float | None:
        delay = self._cue_tell.until_burst(view)
        return None if delay is None or self._changes.all_listen(view) else delay

    def answer(self, view: Observation, rng: Random) -> Fire | None:
        """One tell for each cue: the sign with a four, and otherwise a false one."""
        if not self.cued(view):
            return None
        return self._signer.sign(view) or self._signer.decoy(view, rng, reserve=False)

    def start(self, view: Observation) -> Fire | SetSign | Wait | None:
        """With a four: hold it, then give the cue, or just sign if there is no cue to give."""
        fire = self._signer.sign(view)
        if fire and (not opposed(view) or view.seat in self._signer.busy(view)):
            return fire
        if self._cue_tell.owed and (pause := self._until_burst(view)):
            return Wait(pause)
        if fire is None:
            return None
        delay = self._hold_until(view) - view.clock
        if delay > 0:
            return Wait(delay)
        cue = self._changes.cue if self._changes.all_listen(view) else self._cue_tell.give
        return cue(view) or fire

    def false_cue(self, view: Observation) -> Fire | SetSign | None:
        """A cue with no four behind it, if partners are known to answer."""
        if self._changes.all_listen(view):
            return self._changes.false_cue(view)
        return self._cue_tell.give(view) if self._cue_tell.answerers else None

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
