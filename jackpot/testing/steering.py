"""Short stretches of real play, each steered at something that blind play seldom reaches.

The steering sees every hand and sign, and all the players help it along. It only offers actions,
so where the options or the position rule its aim out, it does what it can and ends.
"""

from collections import Counter
from collections.abc import Callable

from jackpot.engine.passing import four_in
from jackpot.model.actions import Call, Concede, Deal, Fire, Pass, SetSign, Suspect, Tick
from jackpot.model.cards import Suit
from jackpot.model.events import (
    CallCancelled,
    GameEnded,
    Passed,
    Reshuffled,
    SignChanged,
    Suspected,
)
from jackpot.model.phases import BEAT, BETWEEN_ROUNDS, OVER, PLAYING, Phase
from jackpot.model.seats import TEAMS, opponents, partners, seats_of, team_of
from jackpot.model.time import later
from jackpot.testing.attempts import MS, attempt
from jackpot.testing.choices import Choices
from jackpot.testing.script import Script
from jackpot.views.view import observe

MOST_PASSES = 500
"""The most passes that a stretch makes to reach a limit. A standard dead deal takes 480."""


class Steering:
    """Plays one stretch of a game. The drawn bytes choose which, and how it goes."""

    def __init__(self, script: Script, raw: bytes) -> None:
        self.script, self.choices = script, Choices(raw)
        self.rules = script.state.rules
        self.stretch = self.choices.pick(_STRETCHES)
        self.gap = self.choices.pick((0, MS, 0.125, 0.3))

    def play(self) -> None:
        self.stretch(self)

    def reach(self, phase: Phase) -> None:
        """Go straight on to a phase, if the game still can."""
        if self.script.state.phase is phase:
            return
        if phase is OVER:
            self.end_somehow()
        elif phase is PLAYING:
            self.resume()
        else:
            if self.script.state.beat is None:
                self.resume()
                self.call_for(self.any_seat())
            if phase is BETWEEN_ROUNDS:
                self.settle()

    def bring_about(self, kind: type) -> None:
        """Play on for a while, unless there has been an event of this kind."""
        for stretch in (Steering.deal, *[_STRETCH_FOR.get(kind, Steering.call)] * 3):
            if any(type(event) is kind for state in self.script.states for event in state.events):
                break
            stretch(self)

    # The stretches.

    def one_step(self) -> None:
        script = self.script
        if step := attempt(script.state, script.now, self.choices, legal=True):
            script.offer(*step)

    def deal(self) -> None:
        self.resume()

    def sign_only(self) -> None:
        self.resume()
        self.sign(self.any_seat())

    def catch(self) -> None:
        self.resume()
        self.suspect(self.gather())

    def call(self) -> None:
        """A good call, or one with a fault, on time or on the edge, and then its beat."""
        script, choices = self.script, self.choices
        self.resume()
        target = self.any_seat() if choices.chance(15) else self.gather()
        if not choices.chance(25):
            self.sign(target)
        until = next((s.until for s in observe(script.state, target).signed if s.seat == target), 0)
        edge = choices.pick((None, None, -MS, 0, 0, MS, MS))
        self.call_for(target, None if edge is None else max(later(until, edge), script.now))
        for _ in range(choices.pick((0, 0, 1, 1, 2))):
            if script.state.phase is BEAT:
                choices.pick((self.suspect, self.suspect_partner, self.sign))(target)
        if (beat := script.state.beat) and choices.chance(75):
            if choices.chance(35):
                script.offer(Fire(target, script.state.tells[0]), later(beat.ends_at, -MS))
            offset = choices.pick((0, 0, MS, 60))
            script.offer(Deal() if choices.chance(30) else Tick(), later(beat.ends_at, offset))

    def cancel(self) -> None:
        self.resume()
        target = self.gather()
        self.call_for(target)
        self.suspect(target)

    def use_up_tells(self) -> None:
        self.resume()
        seat, tells = self.any_seat(), self.script.state.tells
        for _ in range(self.rules.tells_per_round):
            self.script.after(self.gap, Fire(seat, self.choices.pick(tells)))

    def use_up_suspects(self) -> None:
        self.resume()
        seat = self.any_seat()
        for _ in range(self.rules.suspects_per_round):
            target = self.choices.pick(opponents(seat, self.rules.players))
            self.script.after(self.gap, Suspect(seat, target))

    def use_up_sign_changes(self) -> None:
        """A team changes its sign as often as it may, if there is a limit, and tries once more."""
        self.resume()
        team = seats_of(team_of(self.any_seat()), self.rules.players)
        for _ in range((self.rules.sign_changes_per_round or 0) + 1):
            self.change_sign(self.choices.pick(team))

    def reshuffle(self) -> None:
        """Catch after catch until the stock runs out, perhaps each of them in a beat."""
        script, in_beat = self.script, self.choices.chance(30)
        self.resume()
        while script.state.phase is PLAYING and len(script.steps) < 4 * MOST_PASSES:
            target = self.gather()
            if in_beat:
                self.call_for(target)
            if not self.suspect(target) or Reshuffled in map(type, script.state.events):
                break

    def dead_deal(self) -> None:
        self.resume()
        left = self.rules.passes_per_player * self.rules.players - self.script.state.passes
        if left <= MOST_PASSES:
            for _ in range(left):
                self.pass_any()

    def end_game(self) -> None:
        """Pass until a draw if that is near. Otherwise, misfire until the word is complete."""
        script = self.script
        draw = self.rules.max_moves - script.state.moves <= MOST_PASSES and self.choices.chance(60)
        while script.state.phase is not OVER:
            self.resume()
            if draw:
                self.pass_any()
            else:
                self.call_for(self.any_seat())
                self.settle()

    def concede(self) -> None:
        """Give up or abandon the game where it stands, or on the edge of a beat's end."""
        script, choices = self.script, self.choices
        if choices.chance(40):
            self.resume()
            self.call_for(self.any_seat())
        action, beat = Concede(choices.pick((*TEAMS, None))), script.state.beat
        if beat is None:
            script.after(self.gap, action)
        else:
            script.offer(action, max(later(beat.ends_at, choices.pick((-MS, 0, 60))), script.now))

    def end_somehow(self) -> None:
        (self.concede if self.choices.chance(30) else self.end_game)()

    # What the stretches are made of.

    def any_seat(self) -> int:
        return self.choices.pick(range(self.rules.players))

    def settle(self) -> None:
        if beat := self.script.state.beat:
            self.script.offer(Tick(), beat.ends_at)

    def resume(self) -> None:
        self.settle()
        if self.script.state.phase is BETWEEN_ROUNDS:
            self.script.after(self.gap, Deal())

    def pass_any(self) -> None:
        state = self.script.state
        if state.holder is not None:
            card = self.choices.pick(state.hands[state.holder])
            self.script.after(self.gap, Pass(state.holder, card))

    def gather(self) -> int:
        """Pass a four to a seat that is close to one, and say which."""
        script, players = self.script, self.rules.players
        hands, first = script.state.hands, script.state.holder or 0
        in_play = Counter(card.suit for hand in hands for card in hand)
        # With 17 cards or more in play, some suit always has enough.
        aims = [((first + n) % players, s) for n in range(players) for s in Suit if in_play[s] >= 4]
        aims.sort(key=lambda aim: -sum(card.suit is aim[1] for card in hands[aim[0]]))
        seat, suit = self.choices.pick(aims[:3] or [(0, Suit.CLUBS)])
        for _ in range(5 * players):  # Each lap brings the seat a card.
            state = script.state
            if state.phase is not PLAYING or state.holder is None or four_in(state.hands[seat]):
                break
            hand, sends = state.hands[state.holder], state.holder != seat
            card = next((card for card in hand if (card.suit is suit) == sends), hand[0])
            script.after(self.gap, Pass(state.holder, card))
        return seat

    def change_sign(self, seat: int | None = None) -> None:
        length = self.choices.pick(range(1, self.rules.max_sign_length + 1))
        sign = [self.choices.pick(self.script.state.tells) for _ in range(length)]
        self.script.after(self.gap, SetSign(self.any_seat() if seat is None else seat, sign))

    def sign(self, seat: int) -> None:
        """Fire the team's sign, perhaps a new one, amid others' tells, and perhaps spoil it."""
        script, choices, tells = self.script, self.choices, self.script.state.tells
        mate = choices.pick(partners(seat, self.rules.players))
        if choices.chance(40):
            self.change_sign(mate)
        sign, noisy = observe(script.state, seat).sign, choices.chance(30)
        for tell in sign:
            script.after(self.gap, Fire(seat, tell))
            if noisy:
                script.after(self.gap, Fire(mate, tell))
        if choices.chance(15):
            script.after(
                self.gap, SetSign(seat, sign) if choices.chance(40) else Fire(seat, tells[0])
            )

    def call_for(self, target: int, clock: float | None = None) -> None:
        call = Call(self.choices.pick(partners(target, self.rules.players)), target)
        self.script.offer(call, later(self.script.now, self.gap) if clock is None else clock)

    def suspect(self, target: int) -> bool:
        """Have the first opponent who can suspect a seat, and say whether any could."""
        seats = opponents(target, self.rules.players)
        return any(self.script.after(self.gap, Suspect(seat, target)) for seat in seats)

    def suspect_partner(self, seat: int) -> None:
        self.suspect(self.choices.pick(partners(seat, self.rules.players)))


# Shortest first, each as many times as it should come up.
_STRETCHES: tuple[Callable[[Steering], None], ...] = (
    *[Steering.deal] * 2,
    *[Steering.one_step] * 6,
    *[Steering.sign_only] * 3,
    *[Steering.catch] * 3,
    Steering.cancel,
    Steering.concede,
    *[Steering.call] * 20,
    Steering.use_up_suspects,
    Steering.use_up_tells,
    *[Steering.use_up_sign_changes] * 2,
    *[Steering.reshuffle] * 3,
    *[Steering.end_game] * 2,
    *[Steering.dead_deal] * 2,
)
_STRETCH_FOR: dict[type, Callable[[Steering], None]] = {
    Passed: Steering.pass_any,
    SignChanged: Steering.change_sign,
    CallCancelled: Steering.cancel,
    Suspected: Steering.catch,
    Reshuffled: Steering.reshuffle,
    GameEnded: Steering.end_somehow,
}
