"""Getting a call past a side that reads tells, and may count every card.

A tell that is suspected is lost, and so is a call that only one seat could have signed for. So the
team first draws suspects with false tells, and a four waits for that. When it has signed, partners
cover it, and a caller has the whole call window in which to find a moment when the tells and the
cards point elsewhere. If none comes, the sign lapses, and the four is kept for another try.

A seat's *look* is its chance of a four to a side that sees every card go in and out.
"""

from math import inf
from random import Random

from jackpot import (
    Call,
    Dealt,
    Event,
    Fire,
    Fired,
    Observation,
    Passed,
    SetSign,
    SignChanged,
    Suspected,
    Tell,
    Wait,
    four_in,
    partners,
)
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.signer import Signer
from jackpot.bots.teamwork.mirror import Mirror
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals
from jackpot.bots.teamwork.suspicion import Suspicion
from jackpot.bots.teamwork.team_count import TeamCount

_QUIET = 0.55  # Seconds from the team's last move to its call, so that any seat could have called.
_STALE = 4.0  # Seconds after which a reader no longer ties a tell to a call.
_LAST_CHANCE = 2.5 * SLOT  # Seconds before a sign lapses. A pass may take one of the wakes in them.


class Attack:
    """Baits, signs, covers and calls."""

    def __init__(
        self,
        view: Observation,
        *,
        signer: Signer,
        signals: PassSignals,
        count: TeamCount,
        opposition: Opposition,
    ) -> None:
        self._signals = signals
        self._signer, self._count, self._opposition = signer, count, opposition
        self._mirror, self._suspicion = Mirror(view), Suspicion(view, opposition)
        self._team, self._partners = view.team, partners(view.seat, view.rules.players)
        self._ours = {view.seat, *self._partners}
        self._moved_at = -inf
        self._new_round(None)

    def _new_round(self, sign: tuple[Tell, ...] | None) -> None:
        self._passes = 0
        self._shown: dict[int, int] = {}  # By seat, the count of passes when it was last suspected.
        self._known: set[int] = set()  # The seats that have drawn no card since they were shown.
        self._new_sign(sign)

    def _new_sign(self, sign: tuple[Tell, ...] | None) -> None:
        self._sign, self._given_away = sign, False
        self._fired: dict[int, Fired] = {}  # Each seat's last tell, unless it was shown since.

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        self._mirror.hear(event)
        self._suspicion.hear(event)
        if type(event) is Passed:
            self._passes += 1
            if event.seat in self._ours:
                self._moved_at = event.at
        elif type(event) is Fired:
            if event.seat in self._ours:
                self._moved_at, self._fired[event.seat] = event.at, event
        elif type(event) is Suspected:
            if event.seat in self._ours:
                self._moved_at = event.at
            else:
                self._shown[event.target] = self._passes
                (self._known.discard if event.caught else self._known.add)(event.target)
                if (fired := self._fired.pop(event.target, None)) and event.caught:
                    self._given_away |= (fired.tell,) == self._sign
        elif type(event) is SignChanged:
            if event.sign:
                self._new_sign(event.sign)
        elif type(event) is Dealt:
            self._new_round(event.signs[self._team])

    def follow(self, view: Observation, rng: Random) -> Call | Fire | Wait | None:
        """Once a partner has signed: cover it, and call at the best moment."""
        call, tuning = self._signer.call(view), self._opposition.tuning
        if call is None or not opposed(view) or not view.rules.suspects_per_beat:
            return call
        assert call.target is not None
        window = view.rules.call_window
        signed_at = next(s.until for s in view.signed if s.seat == call.target) - window
        age = view.clock - signed_at
        if window < 2 * _LAST_CHANCE:
            return call
        late = self._draw(signed_at) < tuning.late_cover
        last_chance = age > window - _LAST_CHANCE
        if not last_chance:
            if late and age < _STALE:
                return Wait(_STALE - age)
            if cover := self._cover(view, signed_at, rng):
                return cover
        if view.clock - self._moved_at < _QUIET and age < window - SLOT:
            return Wait(0)
        risk = 1.0
        if tuning.mirror_counts:
            risk -= tuning.mirror_counts * (1 - self._mirror.named(view)[call.target])
        if view.seat in self._fired:
            risk *= 1 - tuning.look_counts * self._count.mine.four**0.5
        if not last_chance:
            return call if risk < tuning.call_below * (1 + age / window) / 2 else Wait(0)
        return call if risk < tuning.last_call_below or self._last_try(view, call.target) else None

    def start(self, view: Observation, rng: Random) -> SetSign | Fire | Wait | None:
        """With no sign to follow: replace one that is known, sign, or bait."""
        signer, tuning = self._signer, self._opposition.tuning
        if not view.signed and (part := self._signals.part_of_key(view, rng)):
            return part
        if (len(view.sign) > 1 or self._given_away) and view.may_set_sign and not signer.busy(view):
            used = [fired.tell for fired in view.tell_log if fired.seat in self._ours]
            return SetSign(view.seat, [min(view.tells, key=lambda t: used.count(t) + rng.random())])
        if four_in(view.hand):
            sign = signer.sign(view)
            if sign is None or not opposed(view) or rng.random() < self._urge_to_sign(view):
                return sign
            return Wait(SLOT)
        spare = view.tells_left[view.seat] - 1 - tuning.reserve * view.rules.tells_per_round
        if spare <= 0:
            return None
        urge = tuning.bait**2 * self._count.mine.four**0.5
        if self._suspicion.is_high(view.clock):
            urge += tuning.drain**2 * self._recovered(view, view.seat)
        if not urge or rng.random() > urge or self._suspicion.is_pending() or not opposed(view):
            return None
        return signer.decoy(view, rng)

    def _urge_to_sign(self, view: Observation) -> float:
        """The chance, on each wake, that a seat with a four signs."""
        tuning = self._opposition.tuning
        if any(view.clock - self._fired[s].at < 2 * _STALE for s in self._fired if s != view.seat):
            urge = tuning.answer_bait**2
        else:
            covers = [self._recovered(view, s) for s in self._partners if view.tells_left[s]]
            urge = tuning.sign**2 * max(covers, default=1)
        if self._suspicion.is_high(view.clock):
            urge *= tuning.boldness**2
        return 0.005 + urge * (1 - tuning.look_deters * self._count.mine.four)

    def _recovered(self, view: Observation, seat: int) -> float:
        """From 0 to 1, how far a seat could pass for a four again since it was last shown."""
        laps = (self._passes - self._shown.get(seat, -inf)) / view.rules.players
        tuning = self._opposition.tuning
        doubt = 1 - tuning.stays_known * (seat in self._known)
        return doubt * min(1, laps / (0.1 + 8 * tuning.recovery)) ** 2

    def _cover(self, view: Observation, signed_at: float, rng: Random) -> Fire | None:
        """This seat's tell for a partner's sign, unless it has one or would fool nobody."""
        tuning, own = self._opposition.tuning, self._fired.get(view.seat)
        if own and own.at > signed_at - tuning.cover_lasts * 2 * _STALE:
            return None
        if sign := self._signer.sign(view):
            return sign
        urge = self._recovered(view, view.seat) * (0.5 + tuning.cover * 2) / len(self._partners)
        wanted = self._draw(signed_at + view.seat + 1) < urge + 4 * self._count.mine.four
        return self._signer.decoy(view, rng, reserve=False) if wanted else None

    def _draw(self, time: float) -> float:
        """A number from 0 to 1 that is the same on every wake and in every seat, and is secret."""
        return Random(f"{self._signals.key} {time:.3f}").random()

    def _last_try(self, view: Observation, target: int) -> bool:
        """Whether there will be no better chance for this four."""
        covers = any(view.tells_left[seat] for seat in self._ours if seat != target)
        laps_left = view.rules.passes_per_player - view.passes / view.rules.players
        return self._given_away or not (covers and view.tells_left[target] and laps_left > 4)
