"""Getting a four signed in front of a side that reads tells, and may count every card.

A seat's *look* is its chance of a four to a side that sees every card go in and out. Such a side
suspects a seat that looks likely as soon as it fires, so the team first draws those suspects with
false tells. In the beat it must choose among the seats that fired, so a four needs cover.

Cover that always looked likelier than the four would give it away as surely as none. So a seat with
a four mixes its ways of signing, and leans to those that have worked in this game.
"""

from random import Random

from jackpot import Event, Fire, Observation, SetSign, Wait, partners
from jackpot.bots.signing.signer import Signer
from jackpot.bots.teamwork.attempts import Attempts, Way
from jackpot.bots.teamwork.calling import STALE, needs_cover
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.opposition import CATCH_COMES_WITHIN, Opposition
from jackpot.bots.teamwork.pass_signals import SLOT
from jackpot.bots.teamwork.suspicion import Suspicion
from jackpot.bots.teamwork.team_count import TeamCount

_CHANGE_OF_LOOK = 0.25  # One that is worth a new request.


class Attack:
    """Baits, asks for cover, gives cues and signs."""

    def __init__(
        self,
        view: Observation,
        *,
        signer: Signer,
        cues: Cues,
        attempts: Attempts,
        count: TeamCount,
        opposition: Opposition,
    ) -> None:
        self._signer, self._cues, self._attempts = signer, cues, attempts
        self._count, self._opposition = count, opposition
        self._suspicion = Suspicion(view, count, opposition)
        self._partners = partners(view.seat, view.rules.players)

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        self._suspicion.hear(event)

    def choose(self, view: Observation, rng: Random) -> Fire | SetSign | Wait | None:
        """The next step towards a sign."""
        sign, busy = self._signer.sign(view), self._signer.busy(view)
        if view.seat in busy:
            return sign
        if not busy and self._needs_new_sign(view) and (change := self._cues.new_sign(view)):
            return change
        if not needs_cover(view):
            return sign
        if busy or self._cues.open_cue(view.clock):
            return None
        if sign:
            return self._start(view, sign, rng)
        return self._offer_cover(view, rng) or self._bait(view, rng)

    def is_counted_on(self, view: Observation) -> bool:
        """Whether partners may take this seat to have a four."""
        request = self._cues.request
        asked = request is not None and request.seat == view.seat
        return (
            asked or bool(self._cues.open_cue(view.clock)) or view.seat in self._signer.busy(view)
        )

    def _needs_new_sign(self, view: Observation) -> bool:
        """Whether it is long or known. Against a side that counts, changes are kept for cues."""
        return len(view.sign) > 1 or (self._attempts.given_away and not self._opposition.counts)

    def _start(self, view: Observation, sign: Fire, rng: Random) -> Fire | SetSign | Wait | None:
        """With a four: wait, or set about signing it."""
        cues = self._cues
        if request := cues.request:
            if (
                request.seat != view.seat
                or cues.laps_waited > 40 * self._opposition.tuning.patience
            ):
                return cues.give(view) or sign
            look = self._count.mine.four
            changed = view.holder != view.seat and abs(look - request.look) > _CHANGE_OF_LOOK
            return cues.ask(view, look) if changed and not self._count.mine.certain else None
        if self._count.mine.certain and self._opposition.counts:
            return sign if rng.random() < self._urge_to_be_caught(view) else Wait(SLOT)
        # Its pass will change its look, so against a side that counts the holder passes first.
        holding = view.holder == view.seat and self._opposition.counts
        if holding or rng.random() > self._urge_to_sign(view):
            return Wait(SLOT)
        if not any(view.tells_left[seat] for seat in self._partners):
            return sign
        first_steps = {
            Way.REQUESTED: cues.ask(view, self._count.mine.four),
            Way.CUED: cues.give(view),
            Way.ALONE: sign,
        }
        ways = [way for way in Way if first_steps[way]]
        weights = [0.001 + self._attempts.success(way) ** 3 for way in ways]
        return first_steps[rng.choices(ways, weights)[0]]

    def _urge_to_sign(self, view: Observation) -> float:
        """The chance on each wake. It is never 0, so that no side can keep a four waiting."""
        tuning = self._opposition.tuning
        baited = view.clock - max(map(self._attempts.fired_at, self._partners)) < STALE
        urge = tuning.answer_bait if baited else tuning.sign
        urge *= tuning.boldness if self._suspicion.is_high(view.clock) else 1
        return 0.005 + (urge * (1 - tuning.look_deters * self._count.mine.four)) ** 2

    def _urge_to_be_caught(self, view: Observation) -> float:
        """The same for a four that no cover would save. A catch brings two unseen cards."""
        if view.clock - self._opposition.certain_since <= CATCH_COMES_WITHIN:
            return 0
        return self._opposition.tuning.sign_when_certain**2 * self._plenty(view)

    def _offer_cover(self, view: Observation, rng: Random) -> SetSign | None:
        """The cue, if a partner is waiting for a seat that looks as likely as this one does."""
        request, tuning = self._cues.request, self._opposition.tuning
        if not request or view.holder == view.seat or not view.tells_left[view.seat]:
            return None
        fit = self._count.mine.four > request.look * 2 * tuning.look_needed
        urge = tuning.offer * (tuning.boldness if self._suspicion.is_high(view.clock) else 1)
        return self._cues.give(view) if fit and rng.random() < urge else None

    def _bait(self, view: Observation, rng: Random) -> Fire | None:
        """A false tell, best when it would draw a suspect."""
        tuning = self._opposition.tuning
        urge = tuning.bait * self._count.mine.four**0.5 + tuning.drain * self._suspicion.is_high(
            view.clock
        )
        if self._suspicion.is_pending() or rng.random() >= urge**2 * self._plenty(view):
            return None
        return self._signer.decoy(view, rng)

    def _plenty(self, view: Observation) -> float:
        """From 0 to 1, how freely this seat spends a tell. A fixed reserve would mark its signs."""
        share = max(0, view.tells_left[view.seat] - 1) / view.rules.tells_per_round
        return float(share ** (0.1 + 4 * self._opposition.tuning.thrift))
