"""Why a round ended as it did, in a few sentences, from what one viewer saw of it.

Nothing here judges a call. The events give the result and the fault, and this adds the facts that
lay behind them: how long a four was held, when a sign was fired, and what the losers did meanwhile.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from jackpot.engine.passing import four_in
from jackpot.messages import N_, Message
from jackpot.model import events
from jackpot.model.events import EarlyEnd, Event, Fault
from jackpot.model.phases import Signed
from jackpot.model.seats import SEAT_TEAMS, TEAMS, Team, seats_of
from jackpot.model.tells import tell_names
from jackpot.review.position import Position
from jackpot.review.wording import name, seconds
from jackpot.views import sentences

_MISFIRES = {
    None: N_("Misfire by {team}: {name} called for {target}."),
    Fault.NO_FOUR: N_("Misfire by {team}: {name} called for {target}, who had no four."),
    Fault.NO_SIGN: N_("Misfire by {team}: {name} called for {target}, who had not signed."),
    Fault.LATE: N_("Misfire by {team}: {name} called for {target}, too late."),
}


@attrs.define
class Reasons:
    """One viewer's account of one round."""

    lines: list[Message] = attrs.Factory(list)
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
                    english = N_("Dead deal: nobody scored in {count} passes.")
                    self.lines = [Message(english, count=view.passes)]
                    for team in TEAMS:
                        self.lines += self._chances_of(team, position)
                case events.GameEnded(early_end=EarlyEnd(), winner=Team() as winner):
                    self.lines.append(Message(sentences.CONCEDES.named, team=name(winner.other)))
                case events.GameEnded(early_end=EarlyEnd()):
                    self.lines.append(Message(sentences.ABANDONED))
                case events.GameEnded() if not self.lines:
                    english = N_("The game was drawn at move {number}, in mid-round.")
                    self.lines = [Message(english, number=view.moves)]

    def _settled(self, call: events.CallSettled, position: Position) -> Iterator[Message]:
        jackpot = N_("Jackpot for {team}: {name} called for {target}.")
        english = jackpot if call.won else _MISFIRES[call.fault]
        yield Message(english, team=name(call.team), name=name(call.seat), target=name(call.target))
        if self._at_call is None:  # The record began in the beat.
            return
        if call.won:
            yield from self._build_up(call.target, self._at_call)
            yield from self._defence(call, self._at_call)
            yield from self._chances_of(call.team.other, position)
        elif call.fault is None:
            yield Message("Only {team} learnt the fault.", team=name(call.team))
        else:
            yield from self._fault(call, self._at_call)

    def _build_up(self, seat: int, at_call: Position) -> Iterator[Message]:
        now = at_call.public.clock
        if seat in self._four_since:
            held = seconds(now - self._four_since[seat])
            yield Message("{name} had held the four for {time}.", name=name(seat), time=held)
        if _signed(seat, at_call):
            fired = [each.at for each in at_call.public.tell_log if each.seat == seat]
            sign, ago = _sign(SEAT_TEAMS[seat], at_call), seconds(now - fired[-1])
            english = N_("{name} signed ({sign}) {time} before the call.")
            yield Message(english, name=name(seat), sign=sign, time=ago)

    def _defence(self, call: events.CallSettled, at_call: Position) -> Iterator[Message]:
        team, view = call.team.other, at_call.public
        for each in self._since_call:
            caught = N_("In the beat, {name} caught {target}, not {named}.")
            missed = N_("In the beat, {name} suspected {target}, not {named}.")
            yield Message(
                caught if each.caught else missed,
                name=name(each.seat),
                target=name(each.target),
                named=name(call.target),
            )
        if not self._since_call:
            left = sum(view.suspects_left[seat] for seat in seats_of(team, view.rules.players))
            english = N_("{team} suspected nobody in the beat (suspects left: {count}).")
            yield Message(english, team=name(team), count=left)

    def _fault(self, call: events.CallSettled, at_call: Position) -> Iterator[Message]:
        now, target = at_call.public.clock, call.target
        if call.fault is Fault.LATE and (signed := _signed(target, at_call)):
            ago = seconds(now - signed.until)
            yield Message("The sign ran out {time} before the call.", time=ago)
        elif call.fault is Fault.NO_SIGN:
            yield from self._unsigned(call, at_call)
        elif target in self._four_lost:
            english = N_("{name} had lost a four {time} before the call.")
            yield Message(english, name=name(target), time=seconds(now - self._four_lost[target]))
        for seat, since in self._four_since.items():
            if SEAT_TEAMS[seat] is call.team and seat != target:
                english = N_("{name} did hold a four, and had for {time}.")
                yield Message(english, name=name(seat), time=seconds(now - since))

    def _unsigned(self, call: events.CallSettled, at_call: Position) -> Iterator[Message]:
        own, sign = at_call.of_team(call.team), _sign(call.team, at_call)
        assert own is not None  # Only the calling team learns a fault.
        if call.team in self._sign_changed:
            ago = seconds(own.clock - self._sign_changed[call.team])
            yield Message("The sign was {sign}, set {time} before the call.", sign=sign, time=ago)
        else:
            yield Message("The sign was {sign}.", sign=sign)
        fired = [each.tell for each in own.tell_log[own.sign_since :] if each.seat == call.target]
        some = N_("Since it was set, {name} had fired {sign}.")
        none = N_("Since it was set, {name} had fired no tell.")
        yield Message(some if fired else none, name=name(call.target), sign=tell_names(fired))

    def _chances_of(self, team: Team, position: Position) -> Iterator[Message]:
        """What became of the fours of a team that did not score."""
        view = position.public
        seats = seats_of(team, view.rules.players)
        if times := self._caught[team]:
            once, more = N_("{team} got caught once."), N_("{team} got caught {count} times.")
            yield Message(once if times == 1 else more, team=name(team), count=times)
        if self._cancelled[team]:
            yield Message("Calls that this cancelled: {count}.", count=self._cancelled[team])
        for seat in filter(self._four_since.__contains__, seats):
            if view.rules.in_the_room:
                english = N_("{name} ended with a four, held for {time}.")
            elif _signed(seat, position):
                english = N_("{name} ended with a four, held for {time}, and had signed.")
            else:
                english = N_("{name} ended with a four, held for {time}, and had not signed.")
            held = seconds(view.clock - self._four_since[seat])
            yield Message(english, name=name(seat), time=held)
        ever_had_one = self._four_since.keys() | self._four_lost.keys()
        if position.seats.keys() >= set(seats) and ever_had_one.isdisjoint(seats):
            yield Message("Nobody in {team} ever held a four.", team=name(team))


def _signed(seat: int, position: Position) -> Signed | None:
    own = position.of_team(SEAT_TEAMS[seat])
    return next((entry for entry in own.signed if entry.seat == seat), None) if own else None


def _sign(team: Team, position: Position) -> list[Message]:
    own = position.of_team(team)
    return tell_names(own.sign if own else ())
