"""Talking to partners through sign changes, without tripping up a person.

Setting the same sign again leaves a person nothing to relearn, and the other side cannot see who
did it. So Reader and Expert use it as a *cue*, which asks each of them to fire a tell at once.

They must also know who listens. Where changes are plentiful, each bot's first one in a round is
only a *hello*. Where they are scarce there are no hellos: every one is a cue, a partner who has
ever given one is taken to listen, and a bot that hears none soon stops giving its own.
"""

from collections.abc import Sequence
from random import Random

from jackpot import (
    CallCancelled,
    Called,
    Dealt,
    Event,
    Fired,
    Observation,
    Passed,
    Rules,
    SetSign,
    SignChanged,
    Tell,
    partners,
    signed_in_time,
)
from jackpot.bots.signing.signer import Signer

_PLENTY = 8  # Changes in a round, after the hellos, that cover its cues and new signs.
_TRIES = 2  # With no hellos, the cues that a bot gives in a game before it has heard any.
_KEPT_FOR_TRUE_CUES = 3


def _says_hello(rules: Rules) -> bool:
    budget = rules.sign_changes_per_round
    return budget is None or budget >= rules.players // 2 + _PLENTY


def _has_more_than(changes: int, view: Observation) -> bool:
    return view.sign_changes_left is None or view.sign_changes_left[view.team] > changes


class SignChanges:
    """Follows who listens to sign changes, and offers each kind of change when it is safe."""

    def __init__(self, signer: Signer) -> None:
        self.listeners: set[int] = set()
        """The partners who are taken to answer a cue."""
        self.cued = False
        """Whether a cue is waiting for this seat's tell."""
        self._signer = signer
        self._sign: tuple[Tell, ...] | None = None
        self._spoke: set[int] = set()  # Who has set the same sign again in this round.
        self._own_cues = 0
        self._given_away = False
        self._unanswered = False  # Whether this seat was the only one to speak, when any last did.

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                continue
            if type(event) is SignChanged:
                if event.seat is not None:
                    self._changed(view, event.seat, event.sign)
            elif type(event) is Called or (type(event) is Fired and event.seat == view.seat):
                self.cued = False
            elif type(event) is CallCancelled:
                self._given_away |= event.team is view.team
            elif type(event) is Dealt:
                if self._spoke:
                    self._unanswered = self._spoke == {view.seat}
                if _says_hello(view.rules):
                    self.listeners = set()
                self._spoke, self._sign = set(), event.signs[view.team]
                self.cued = self._given_away = False

    def _changed(self, view: Observation, seat: int, sign: tuple[Tell, ...] | None) -> None:
        earlier, self._sign = self._sign, sign
        if earlier not in (None, sign):
            self._given_away = False
            return
        if not _says_hello(view.rules):
            self.cued = True
            self._own_cues += seat == view.seat
        elif seat in self._spoke:
            self.cued = len(self._spoke) > 1
        self._spoke.add(seat)
        if seat != view.seat:
            self.listeners.add(seat)

    def is_hello(self, view: Observation) -> bool:
        """Whether partners would take this seat's next change to the same sign as a hello."""
        return view.seat not in self._spoke and _says_hello(view.rules)

    def hello(self, view: Observation) -> SetSign | None:
        """Say hello, unless it went unanswered before and nobody else has spoken since."""
        if view.seat in self._spoke or (self._unanswered and not self._spoke):
            return None
        return self._set(view, view.sign) if _says_hello(view.rules) else None

    def cue(self, view: Observation) -> SetSign | None:
        """A cue, if any partner may answer it and has a tell to spare."""
        hearers: Sequence[int] = tuple(self.listeners)
        if not _says_hello(view.rules) and (hearers or self._own_cues < _TRIES):
            hearers = partners(view.seat, view.rules.players)
        if not any(view.tells_left[seat] for seat in hearers):
            return None
        return self._set(view, view.sign)

    def false_cue(self, view: Observation) -> SetSign | None:
        """A cue with no four behind it, if that leaves changes for true ones."""
        spare = self.listeners and _has_more_than(_KEPT_FOR_TRUE_CUES, view)
        return self.cue(view) if spare else None

    def withdraw(self, view: Observation) -> SetSign | None:
        """Wipe this seat's sign once its four is gone, so that a person does not call for it."""
        if self.listeners or not view.signed:
            return None
        signed = any(signed.seat == view.seat for signed in signed_in_time(view))
        return self._set(view, view.sign) if signed else None

    def new_sign(self, view: Observation, rng: Random) -> SetSign | None:
        """A fresh sign in place of one that a call gave away, if the whole team is listening."""
        if not (self._given_away and _has_more_than(1, view)):
            return None
        if not self._spoke.issuperset(partners(view.seat, view.rules.players)):
            return None
        used = [fired.tell for fired in view.tell_log]
        others = [tell for tell in view.tells if (tell,) != view.sign]
        return self._set(view, [min(others, key=lambda tell: used.count(tell) + rng.random())])

    def _set(self, view: Observation, sign: Sequence[Tell]) -> SetSign | None:
        """The change, unless it would undo a partner's sign, even a stale one of a person's."""
        signed = {signed.seat for signed in signed_in_time(view)}
        if not view.may_set_sign or signed - self.listeners - {view.seat}:
            return None
        return None if self._signer.busy(view) else SetSign(view.seat, sign)
