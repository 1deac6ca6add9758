"""Why a round ended as it did, in a few sentences, from what one viewer saw of it.

Nothing here judges a call. The events give the result and the fault, and this adds the facts that
lay behind them: how long a four was held, when a sign was fired, and what the losers did meanwhile.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from jackpot.engine.passing import four_in
from jackpot.model import events
from jackpot.model.events import EarlyEnd, Event, Fault
from jackpot.model.phases import Signed
from jackpot.model.seats import SEAT_TEAMS, TEAMS, Team, seats_of
from jackpot.review.position import Position
from jackpot.review.wording import count, name, seconds, sentence

_FAULTS = {
    None: "",
    Fault.NO_FOUR: ", who had no four",
    Fault.NO_SIGN: ", who had not signed",
    Fault.LATE: ", too late",
}


@attrs.define
class Reasons:
    """One viewer's account of one round."""

    lines: list[str] = attrs.Factory(list)
    """The result, then what led to it. It is empty until the round ends."""
    _four_since: dict[int, float] = attrs.Factory(dict)
    _four_lost: dict[int, float] = attrs.Factory(dict)
    _sign_changed: dict[Team, float] = attrs.Factory(dict)
    _caught: Counter[Team] = attrs.Factory(Counter)
    _cancelled: Counter[Team] = attrs.Factory(Counter)
    _at_call: Position | None = None
    _since_call: list[events.Suspected] = attrs.Factory(list)

    def see(self, position: Position, news: Sequence[Event]) -> None:
        """Take in one moment."""
        view = position.public
        for seat, own in position.seats.items():
            if four_in(own.hand):
                self._four_since.setdefault(seat, view.clock)
            elif self._four_since.pop(seat, None) is not None:
                self._four_lost[seat] = view.clock
        for event in news:
            match event:
                case events.SignChanged():
                    self._sign_changed[event.team] = event.at
                case events.Called():
                    self._at_call, self._since_call = position, []
                case events.Suspected():
                    self._since_call.append(event)
                    if event.caught:
                        self._caught[SEAT_TEAMS[event.target]] += 1
                        self._four_lost[event.target] = event.at
                case events.CallCancelled():
                    self._cancelled[event.team] += 1
                case events.CallSettled():
                    self.lines = [*self._settled(event, position)]
                case events.RoundEnded(winner=None):
                    passes = f"{view.passes:,} passes"
                    self.lines = [f"Dead deal: nobody scored in {passes}."]
                    for team in TEAMS:
                        self.lines += self._chances_of(team, position)
                case events.GameEnded(early_end=EarlyEnd()):
                    self.lines = [*self.lines, sentence(event)]
                case events.GameEnded() if not self.lines:
                    self.lines = [f"The game was drawn at move {view.moves:,}, in mid-round."]

    def _settled(self, call: events.CallSettled, position: Position) -> Iterator[str]:
        called = f"{name(call.seat)} called for {name(call.target)}"
        if call.won:
            yield f"Jackpot for {name(call.team)}: {called}."
        else:
            yield f"Misfire by {name(call.team)}: {called}{_FAULTS[call.fault]}."
        if self._at_call is None:  # The record began in the beat.
            return
        if call.won:
            yield from self._build_up(call.target, self._at_call)
            yield self._defence(call, self._at_call)
            yield from self._chances_of(call.team.other, position)
        elif call.fault is None:
            yield f"Only {name(call.team)} learnt the fault."
        else:
            yield from self._fault(call, self._at_call)

    def _build_up(self, seat: int, at_call: Position) -> Iterator[str]:
        now = at_call.public.clock
        if seat in self._four_since:
            yield f"{name(seat)} had held the four for {seconds(now - self._four_since[seat])}."
        if _signed(seat, at_call):
            fired = [each.at for each in at_call.public.tell_log if each.seat == seat]
            sign = _sign(SEAT_TEAMS[seat], at_call)
            yield f"{name(seat)} signed ({sign}) {seconds(now - fired[-1])} before the call."

    def _defence(self, call: events.CallSettled, at_call: Position) -> str:
        team, view = call.team.other, at_call.public
        if self._since_call:
            tried = (
                f"{name(each.seat)} {'caught' if each.caught else 'suspected'} {name(each.target)}"
                for each in self._since_call
            )
            return f"In the beat, {', and '.join(tried)}, not {name(call.target)}."
        left = sum(view.suspects_left[seat] for seat in seats_of(team, view.rules.players))
        return f"{name(team)} suspected nobody in the beat, with {count(left, 'suspect')} left."

    def _fault(self, call: events.CallSettled, at_call: Position) -> Iterator[str]:
        now, target, own = at_call.public.clock, call.target, at_call.of_team(call.team)
        assert own is not None  # Only the calling team learns a fault.
        if call.fault is Fault.LATE and (signed := _signed(target, at_call)):
            yield f"The sign ran out {seconds(now - signed.until)} before the call."
        elif call.fault is Fault.NO_SIGN:
            fired = [each.tell for each in own.tell_log[own.sign_since :] if each.seat == target]
            changed = self._sign_changed.get(call.team)
            since = "" if changed is None else f", set {seconds(now - changed)} before the call"
            yield f"The sign was {_sign(call.team, at_call)}{since}."
            yield f"Since it was set, {name(target)} had fired {', '.join(fired) or 'no tell'}."
        elif target in self._four_lost:
            ago = seconds(now - self._four_lost[target])
            yield f"{name(target)} had lost a four {ago} before the call."
        for seat, since_when in self._four_since.items():
            if SEAT_TEAMS[seat] is call.team and seat != target:
                yield f"{name(seat)} did hold a four, and had for {seconds(now - since_when)}."

    def _chances_of(self, team: Team, position: Position) -> Iterator[str]:
        """What became of the fours of a team that did not score."""
        view = position.public
        seats = seats_of(team, view.rules.players)
        if self._caught[team]:
            cancelled = self._cancelled[team]
            cost = f", which cancelled {count(cancelled, 'call')}" if cancelled else ""
            times = "once" if self._caught[team] == 1 else count(self._caught[team], "time")
            yield f"{name(team)} got caught {times}{cost}."
        for seat in seats:
            if seat in self._four_since:
                held = seconds(view.clock - self._four_since[seat])
                signed = ", and had signed" if _signed(seat, position) else ", and had not signed"
                remark = "" if view.rules.in_the_room else signed
                yield f"{name(seat)} ended with a four, held for {held}{remark}."
        ever_had_one = self._four_since.keys() | self._four_lost.keys()
        if position.seats.keys() >= set(seats) and ever_had_one.isdisjoint(seats):
            yield f"Nobody in {name(team)} ever held a four."


def _signed(seat: int, position: Position) -> Signed | None:
    own = position.of_team(SEAT_TEAMS[seat])
    return next((entry for entry in own.signed if entry.seat == seat), None) if own else None


def _sign(team: Team, position: Position) -> str:
    own = position.of_team(team)
    return ", ".join(own.sign) if own else ""
