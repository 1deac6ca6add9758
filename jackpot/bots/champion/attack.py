"""Signing and calling, with nothing public that depends on a four until the call itself.

Now and then, by a private draw that ignores its cards, the holder gives a *cue*: it sets a new sign
of one tell, and keeps its fifth card, so that no hand can change. Every seat then fires a tell that
no partner has. A seat with a four fires the sign, and the others anything else. As the sign was
drawn evenly, the other team sees the same thing whoever has a four, and if nobody has.

If a seat has signed, its partners wait until the team has been still for a moment, since a seat
that has just acted cannot be the caller. With no sign change left, the holder's tell is the cue.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from jackpot import (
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
from jackpot.bots.champion.choice import Choice
from jackpot.bots.counting.hold_clock import SLOT, HoldClock
from jackpot.bots.signing.signer import Signer

# Hands are left to improve for some laps after a deal or a cue: these, and one for each tell spent.
# Early cues mostly draw the other team's spare suspects, so it is the late ones that need a four.
_REST = 2
_SPREAD = 1.5  # The laps that a cue then takes to come, on average.
_SLOTS_FOR_A_CUE = 4  # The cue, the tells, the stillness and the call take one each.


class Attack:
    """Gives cues, answers them, and calls."""

    def __init__(self, rng: Random) -> None:
        self.in_step = True
        """False once a partner has fired or changed the sign, neither as a cue nor after one."""
        self._rng = rng
        self._signer, self._clock = Signer(), HoldClock()
        self._holder: int | None = None
        self._fired: dict[int, Tell] | None = None  # Since the cue. None if there is none.
        self._passes = 0  # Since the deal or the last cue.
        self._moved_at = -inf

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the arguments of `Bot.act`."""
        self._signer.update(view, news)
        ours = (view.seat, *partners(view.seat, view.rules.players))
        for event in news:
            self._clock.hear(event)
            if type(event) is Passed:
                self._holder, self._fired = event.to, None
                self._passes += 1
            elif type(event) is Dealt:
                self._holder, self._fired, self._passes = event.dealer, None, 0
            elif isinstance(event, Fired | SignChanged | Suspected) and event.seat in ours:
                self._moved(event)

    def choose(self, view: Observation) -> Choice | None:
        """This seat's next step."""
        if self._fired is None:
            return self._cue(view) if self._cue_is_due(view) else None
        if view.seat not in self._fired and view.tells_left[view.seat]:
            return self._tell(view)
        return self._call(view)

    def hold(self, view: Observation, sooner: Choice | None) -> Choice | None:
        """For the holder: the wait that lets a cue run its course, or a ``sooner`` one."""
        wait = None if self._fired is None else self._clock.wait_for(_SLOTS_FOR_A_CUE, view.clock)
        return wait and (sooner or Choice(wait, "Keeps the card, so that no hand can change."))

    def _moved(self, event: Fired | SignChanged | Suspected) -> None:
        self._moved_at = event.at
        if isinstance(event, Suspected):
            return
        if self._fired is None:
            self.in_step &= event.seat == self._holder
            self._fired, self._passes = {}, 0
        if isinstance(event, Fired):
            self._fired[event.seat] = event.tell

    def _cue_is_due(self, view: Observation) -> bool:
        """Only at the start of a hold, since a later cue would leave no time to pass in a slot."""
        if view.holder != view.seat or self._clock.slot(view.clock):
            return False
        rules, tells = view.rules, view.tells_left[view.seat]
        rest = min(_REST + rules.tells_per_round - tells, rules.passes_per_player // 2)
        if self._passes < rest * rules.players or not tells:
            return False
        holds_in_a_lap = rules.players // 2
        return self._rng.random() < 1 / (holds_in_a_lap * _SPREAD)

    def _cue(self, view: Observation) -> Choice:
        if not view.may_set_sign:
            return self._tell(view)
        sign = SetSign(view.seat, [self._rng.choice(view.tells)])
        return Choice(sign, "A cue, at a random time: all now fire, and a four fires this sign.")

    def _tell(self, view: Observation) -> Choice:
        taken, sign = (self._fired or {}).values(), view.sign[-1]
        if (suit := four_in(view.hand)) and sign not in taken:
            return Choice(Fire(view.seat, sign), f"Signs, with four {suit}.")
        others = [tell for tell in view.tells if tell is not sign]
        tell = self._rng.choice([tell for tell in others if tell not in taken] or others)
        return Choice(Fire(view.seat, tell), "A false tell, since every seat answers a cue.")

    def _call(self, view: Observation) -> Choice | None:
        assert self._fired is not None
        call = self._signer.call(view)
        if call is None or call.target not in self._fired:
            return None
        lapses_at = next(each.until for each in view.signed if each.seat == call.target)
        due = min(self._moved_at + SLOT, lapses_at - SLOT)
        if (wait := round(due - view.clock, 3)) > 0:
            return Choice(Wait(wait), "Lets the team be still, so that any seat may be the caller.")
        return Choice(call, f"Seat {call.target} has signed, and its hand has not changed since.")
