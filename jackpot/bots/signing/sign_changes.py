"""Talking to partners through sign changes, without tripping up a person.

Setting the same sign again leaves nobody anything to relearn, and the other side cannot see who did
it. So Reader and Expert use it as a *cue*, which asks each of them to fire a tell at once.

A person would only be puzzled by cues, so a team gives none until all of it is known to listen. A
seat's first such change is no cue but a *hello*. Seats say it in order, lowest first, so the hellos
stop at the first seat that is not of their kind. A seat that lets two cues in a row go by may have
changed hands, and must say hello again.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from jackpot import (
    CallCancelled,
    Called,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    Passed,
    SetSign,
    SignChanged,
    Tell,
    partners,
    signed_in_time,
)
from jackpot.bots.signing.signer import Signer

_MOST_MISSED_CUES = 2
_KEPT_FOR_TRUE_CUES = 3


def _has_more_than(changes: int, view: Observation) -> bool:
    return view.sign_changes_left is None or view.sign_changes_left[view.team] > changes


class SignChanges:
    """Follows who listens to sign changes, and offers each kind of change when it is safe."""

    def __init__(self, signer: Signer) -> None:
        self.cued = False
        """Whether a cue is waiting for this seat's tell."""
        self._signer = signer
        self._sign: tuple[Tell, ...] | None = None
        self._greeted: set[int] = set()  # Those of this team whose hello stands.
        self._yet_to_answer: set[int] = set()
        self._missed_cues = Counter[int]()  # By seat, in a row.
        self._fired = Counter[int]()  # By seat, in this round.
        self._given_away = False

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        for event in news:
            if type(event) is Passed:
                continue
            if type(event) is Fired:
                self._fired[event.seat] += 1
                self.cued &= event.seat != view.seat
                if event.seat in self._yet_to_answer:
                    self._yet_to_answer.remove(event.seat)
                    self._missed_cues[event.seat] = 0
            elif type(event) is SignChanged:
                if event.seat is not None:
                    self._changed(view, event.seat, event.sign)
            elif type(event) is Called:
                self._end_cue(cut_short=event.team is not view.team)
            elif type(event) is CallCancelled:
                self._given_away |= event.team is view.team
            elif type(event) is Dealt:
                self._end_cue(cut_short=True)
                self._fired.clear()
                self._sign, self._given_away = event.signs[view.team], False

    def _changed(self, view: Observation, seat: int, sign: tuple[Tell, ...] | None) -> None:
        earlier, self._sign = self._sign, sign
        if earlier not in (None, sign):
            self._given_away = False
        elif not self.all_listen(view):
            self._greeted.add(seat)
        else:
            self.cued = True
            spare = view.rules.tells_per_round - len(sign or ())
            self._yet_to_answer = {each for each in self._greeted if self._fired[each] < spare}

    def _end_cue(self, *, cut_short: bool) -> None:
        for seat in () if cut_short else self._yet_to_answer:
            self._missed_cues[seat] += 1
            if self._missed_cues[seat] == _MOST_MISSED_CUES:
                self._missed_cues[seat] = 0
                self._greeted.remove(seat)
        self.cued, self._yet_to_answer = False, set()

    def all_listen(self, view: Observation) -> bool:
        """Whether the whole team has said hello, so that the same sign again is a cue."""
        return 2 * len(self._greeted) == view.rules.players

    def listeners(self, view: Observation) -> set[int]:
        """The partners who have said hello."""
        return self._greeted - {view.seat}

    def hello(self, view: Observation) -> SetSign | None:
        """Say hello, once every lower seat of the team has."""
        if view.seat in self._greeted:
            return None
        lower = [seat for seat in partners(view.seat, view.rules.players) if seat < view.seat]
        return self._set(view, view.sign) if self._greeted.issuperset(lower) else None

    def cue(self, view: Observation) -> SetSign | None:
        """A cue, if all listen and a partner has a tell to answer with."""
        able = self.all_listen(view) and any(view.tells_left[s] for s in self.listeners(view))
        return self._set(view, view.sign) if able else None

    def false_cue(self, view: Observation) -> SetSign | None:
        """A cue with no four behind it, if that leaves changes for true ones."""
        return self.cue(view) if _has_more_than(_KEPT_FOR_TRUE_CUES, view) else None

    def withdraw(self, view: Observation, rng: Random) -> Fire | None:
        """Spoil this seat's sign once its four is gone, so that a person does not call for it."""
        if not view.signed or self.all_listen(view):
            return None
        signed = any(signed.seat == view.seat for signed in signed_in_time(view))
        return self._signer.decoy(view, rng) if signed else None

    def new_sign(self, view: Observation, rng: Random) -> SetSign | None:
        """A fresh sign in place of one that a call gave away, if all listen."""
        if not (self._given_away and self.all_listen(view) and _has_more_than(1, view)):
            return None
        used = [fired.tell for fired in view.tell_log]
        others = [tell for tell in view.tells if (tell,) != view.sign]
        return self._set(view, [min(others, key=lambda tell: used.count(tell) + rng.random())])

    def _set(self, view: Observation, sign: Sequence[Tell]) -> SetSign | None:
        """The change, unless it would undo a partner's sign, even a stale one of a person's."""
        signed = {signed.seat for signed in signed_in_time(view)}
        if not view.may_set_sign or signed - self._greeted - {view.seat}:
            return None
        return None if self._signer.busy(view) else SetSign(view.seat, sign)
