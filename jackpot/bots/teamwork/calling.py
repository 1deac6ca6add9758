"""Covering a partner's sign, and choosing the moment to call.

A caller has the whole call window in which to find a moment when the tells point elsewhere. If none
comes, the sign lapses, and the four is kept for another try.
"""

from math import inf
from random import Random

from jackpot import Call, Event, Fire, Fired, Observation, Passed, Suspected, Wait, partners
from jackpot.bots.signing.cover import opposed
from jackpot.bots.signing.signer import Signer
from jackpot.bots.teamwork.attempts import Attempts, Way
from jackpot.bots.teamwork.cues import Cues
from jackpot.bots.teamwork.mirror import Mirror
from jackpot.bots.teamwork.opposition import Opposition
from jackpot.bots.teamwork.pass_signals import SLOT, PassSignals
from jackpot.bots.teamwork.team_count import TeamCount

STALE = 4.0
"""Seconds after which a reader no longer ties a tell to a call."""
_QUIET = 0.55  # Seconds from the team's last move to its call, so that any seat could have called.
_GLANCE = 0.15  # Seconds between two readings of the tells, at the fastest pace.
_LAST_CHANCE = 2.5 * SLOT  # Seconds before a sign lapses. A pass may take one of the wakes in them.


def needs_cover(view: Observation) -> bool:
    """Whether the other side could stop a call, and the rules leave the time to mislead it."""
    rules = view.rules
    return bool(rules.suspects_per_beat) and rules.call_window >= 2 * _LAST_CHANCE and opposed(view)


class Calling:
    """Answers a cue or a partner's sign with a tell, and then calls."""

    def __init__(
        self,
        view: Observation,
        *,
        signer: Signer,
        signals: PassSignals,
        cues: Cues,
        attempts: Attempts,
        count: TeamCount,
        opposition: Opposition,
    ) -> None:
        self._signer, self._signals, self._cues, self._attempts = signer, signals, cues, attempts
        self._count, self._opposition, self._mirror = count, opposition, Mirror(view)
        self._partners = partners(view.seat, view.rules.players)
        self._ours = {view.seat, *self._partners}
        self._moved_at = -inf

    def hear(self, event: Event) -> None:
        """Take in the next event."""
        self._mirror.hear(event)
        if isinstance(event, (Passed, Fired, Suspected)) and event.seat in self._ours:
            self._moved_at = event.at

    def choose(self, view: Observation, rng: Random) -> Call | Fire | Wait | None:
        """This seat's part in a try that is under way."""
        call = self._signer.call(view)
        if not needs_cover(view):
            return call and self._when_quiet(view, call)
        return self._answer_cue(view, rng) or (call and self._follow(view, call, rng))

    def _answer_cue(self, view: Observation, rng: Random) -> Fire | None:
        cue = self._cues.open_cue(view.clock)
        if cue is None or self._attempts.fired_at(view.seat) >= cue.at:
            return None
        if cue.seat == view.seat or self._covers(view, cue.at):
            return self._tell(view, rng)
        return self._signer.sign(view)

    def _follow(self, view: Observation, call: Call, rng: Random) -> Call | Fire | Wait | None:
        assert call.target is not None
        until, tuning = _lapses_at(view, call), self._opposition.tuning
        signed_at = until - view.rules.call_window
        if view.clock > until - _LAST_CHANCE:
            risky = self._risk(view, call.target) > tuning.last_call_below
            return None if risky and self._may_retry(view) else self._when_quiet(view, call)
        if cue := self._cues.open_cue(signed_at):
            due = cue.at + SLOT
        else:
            # A side that counts gets the time to catch a four that no cover would save.
            late = self._signals.secret("late", signed_at) < tuning.late_cover
            due = signed_at + (STALE if late else SLOT * self._opposition.counts)
            covers = view.clock >= due and self._covers_sign(view, signed_at)
            if covers and (cover := self._tell(view, rng)):
                return cover
            due += SLOT * (len(self._partners) > 1)
        if view.clock < due:
            return Wait(due - view.clock)
        bar = tuning.call_below * (1 + (view.clock - signed_at) / view.rules.call_window)
        risky = self._risk(view, call.target) > bar
        return Wait(_GLANCE) if risky else self._when_quiet(view, call)

    def _tell(self, view: Observation, rng: Random) -> Fire | None:
        return self._signer.sign(view) or self._signer.decoy(view, rng, reserve=False)

    def _covers(self, view: Observation, at: float) -> bool:
        """Whether this seat is one of those that cover the cue or the sign of a given time."""
        share = (1 + 3 * self._opposition.tuning.cover) / len(self._partners)
        return self._signals.secret("cover", at, view.seat) < share + 4 * self._count.mine.four

    def _covers_sign(self, view: Observation, signed_at: float) -> bool:
        """Whether a sign that came with no cue is worth a tell from this seat."""
        lasts = self._opposition.tuning.cover_lasts * 2 * STALE
        if self._attempts.fired_at(view.seat) > signed_at - lasts:
            return False
        hopeful = self._signals.secret("hope", signed_at) < 4 * self._attempts.success(Way.ALONE)
        return hopeful and self._covers(view, signed_at)

    def _risk(self, view: Observation, target: int) -> float:
        """The chance that the tells lead a suspect to a seat. A side that counts goes by cards."""
        return 0 if self._opposition.counts else self._mirror.named(view)[target]

    def _may_retry(self, view: Observation) -> bool:
        """Whether a four that is not called now could be signed and covered again."""
        laps_left = view.rules.passes_per_player - view.passes / view.rules.players
        tells = all(view.tells_left[seat] for seat in self._ours)
        return tells and laps_left > 4 and not self._attempts.given_away

    def _when_quiet(self, view: Observation, call: Call) -> Call | Wait:
        wait = round(max(0, self._moved_at + _QUIET - view.clock), 3)
        in_time = view.clock + wait + SLOT < _lapses_at(view, call)
        return Wait(wait) if wait and in_time else call


def _lapses_at(view: Observation, call: Call) -> float:
    return next(signed.until for signed in view.signed if signed.seat == call.target)
