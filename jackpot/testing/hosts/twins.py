"""Two games played side by side, alike in what one seat can see and unlike in the rest."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import attrs

from jackpot.engine.reducer import refusal
from jackpot.engine.state import GameState
from jackpot.errors import Reason
from jackpot.hosting.attendance import ASKING_LASTS
from jackpot.model.actions import (
    Action,
    Call,
    Deal,
    Fire,
    Pass,
    PlayerAction,
    SetSign,
    Suspect,
    Tick,
)
from jackpot.model.cards import Card
from jackpot.model.events import Dealt
from jackpot.model.pace import Pace
from jackpot.model.phases import BEAT, PLAYING
from jackpot.model.rules import Rules
from jackpot.model.seats import next_seat, opponents, partners, seats_of, team_of
from jackpot.model.tells import Tell
from jackpot.testing.hosts.openings import TELLS, Opening, rounds_in_play
from jackpot.testing.hosts.reference import INSTANT, Incoming, Reference, Trial


class Twins:
    """The moves that scenarios are made of. None has to succeed: a `Trial` keeps what is fair.

    :param tried: How often each kind of refusal has come up, in these games and others.
    """

    def __init__(
        self, rng: Random, pace: Pace, players: int, observer: int, tried: Counter[object]
    ) -> None:
        self.rng, self.players, self.observer = rng, players, observer
        self.now = 0.0
        self._pace, self._tried = pace, tried
        self._turns: list[tuple[Incoming | None, ...]] = []
        self._heard = 0  # The cursor when the observer last spoke.
        self._owed = ""

    def rules(self, **options: Any) -> Rules:
        return Rules(players=self.players, table_tells=len(TELLS), **options)

    def rounds(self, shown: Mapping[int, bool], ahead: int = 1, **options: Any) -> list[Opening]:
        """Rounds in which the dealer sits so many seats after the observer."""
        dealer = (self.observer + ahead) % self.players
        return rounds_in_play(self.rng, self.rules(**options), self.observer, dealer, shown)

    def open(self, openings: Sequence[Opening], *shown: int) -> None:
        """Begin. The hands of the ``shown`` seats stay the same in both, as the observer's does."""
        self._openings, self._shown = tuple(openings), {self.observer, *shown}
        self._games = [Reference(opening, self._pace, self.observer) for opening in openings]

    def mate_of(self, seat: int) -> int:
        return self.rng.choice(partners(seat, self.players))

    def rival_of(self, seat: int) -> int:
        return self.rng.choice(opponents(seat, self.players))

    @property
    def trial(self) -> Trial:
        return Trial(self._openings, tuple(self._turns), self.observer, self._pace, self._owed)

    @property
    def states(self) -> list[GameState]:
        return [game.table.state for game in self._games]

    @property
    def cursor(self) -> int:
        return self._games[0].table.cursor

    def do(self, *actions: PlayerAction, seen: int | None = None) -> None:
        """A moment later, send an action in both games, or one in each."""
        due = self._games[0].due
        if due is None or self.now + INSTANT < due:
            self.now += INSTANT
        lag = 0 if seen is None else self.cursor - seen
        self._play(*(Incoming(self.now, action.seat, action, lag) for action in actions))

    def wait(self, seconds: float) -> None:
        """Let the timer ring with nothing to do, if nothing is due that soon."""
        due = self._games[0].due
        if due is None or self.now + seconds < due:
            self.now += seconds
            self._play(Incoming(self.now))

    def wait_for_timer(self, *, overtaken: bool = False) -> None:
        """Ring just before the next thing is due, and then on time, perhaps behind a message."""
        if (due := self._games[0].due) is None:
            return
        self.wait(max(due - INSTANT - self.now, 0))
        self.now, seat = due, self.observer
        late = Incoming(due, seat, Fire(seat, TELLS[0]), before_timer=True)
        self._play(late if overtaken else Incoming(due))

    def pass_on(self, seen: int | None = None) -> None:
        """The holder passes: a different card in each game, unless that would show."""
        if (holder := self.states[0].holder) is None:
            return
        to, both = next_seat(holder, self.players), self._in_both(holder)
        hands = [state.hands[holder] for state in self.states]
        # A seat needs a card that is in both games, for when it passes to one who will see it.
        if both and (self._shown & {holder, to} or not self._in_both(to)):
            self.do(Pass(holder, self.rng.choice(both)), seen=seen)
        else:
            own = [[card for card in hand if card not in both] or both for hand in hands]
            self.do(*(Pass(holder, self.rng.choice(cards)) for cards in own), seen=seen)

    def change_signs(self) -> None:
        """Each team changes its sign: only once a game, since a host may limit the rate (S4)."""
        rng, team = self.rng, team_of(self.observer)
        self.do(SetSign(rng.choice(seats_of(team, self.players)), rng.sample(TELLS, 2)))
        first, second = rng.sample(seats_of(team.other, self.players), 2)
        tells = rng.sample(TELLS, 3)
        self.do(SetSign(first, tells[:1]), SetSign(second, tells[1:]))

    def sign(self, seat: int) -> None:
        """Fire the first game's sign, which for the other team is not the second game's."""
        for tell in self.states[0].signs[team_of(seat)]:
            self.do(Fire(seat, tell))

    def chatter(self) -> None:
        """Someone is refused in one game only. Then the observer speaks, to draw a host's replies.

        It is behind with the news, as a client is that hears only when it speaks.
        """
        observer, state = self.observer, self.states[0]
        lag = self.cursor - self._heard
        self._play(None, self._refused(self._another_seat(), self.rng.choice((0, lag))))
        self._play(self._refused(observer, lag))
        may_fire = state.phase in (PLAYING, BEAT) and state.tells_left[observer]
        if may_fire and self.rng.random() < 0.7:
            self.do(Fire(observer, self.rng.choice(TELLS)), seen=max(self._heard, self._redeal()))
        self._heard = self.cursor

    def send_stale(self) -> None:
        """Actions that were meant for an earlier round: another seat's, then the observer's."""
        state, redeal = self.states[-1], self._redeal()
        if not redeal or state.holder is None:
            return
        for seat in (self._another_seat(), self.observer):
            actions: list[PlayerAction] = [
                Fire(seat, TELLS[0]),
                SetSign(seat, TELLS),
                Call(seat, partners(seat, self.players)[0]),
                Suspect(seat, opponents(seat, self.players)[0]),
            ]
            if (state.holder == self.observer) == (seat == self.observer):
                actions.append(Pass(state.holder, state.hands[state.holder][0]))
            action = min(actions, key=lambda action: self._tried[type(action)])
            self._tried[type(action)] += 1
            lag = self.cursor - self.rng.choice((0, redeal - 1))
            message = Incoming(self.now, action.seat, action, lag)
            self._play(message if seat == self.observer else None, message)

    def ask_to_concede(self) -> None:
        """An opponent asks in one game only. That lapses, so a room's timer differs for a while."""
        lapses = self.now + ASKING_LASTS / 1000
        self._play(None, Incoming(self.now, self.rival_of(self.observer), of_conceding=True))
        self.pass_on()  # So that no idle pass falls due together with it.
        self.now = lapses - 2 * INSTANT
        self._play(Incoming(self.now))
        self.do(Fire(self.observer, TELLS[0]))
        self._play(None, Incoming(lapses, of_conceding=True))
        self.now = lapses
        self._play(Incoming(self.now))

    def owe(self, what: str) -> None:
        """The games now differ in this, which the observer needs. It speaks, to draw a reply."""
        self._owed = what
        self.do(Fire(self.observer, TELLS[0]), seen=0)

    def _another_seat(self) -> int:
        return self.rng.choice([seat for seat in range(self.players) if seat != self.observer])

    def _redeal(self) -> int:
        """The cursor just after this round's deal, if a client may have seen an earlier round."""
        news = self._games[0].table.news(None)
        deals = [cursor for cursor, event in enumerate(news, 1) if type(event) is Dealt]
        return deals[-1] if deals and self.states[0].deals > 1 else 0

    def _in_both(self, seat: int) -> list[Card]:
        first, second = self.states
        return [card for card in first.hands[seat] if card in second.hands[seat]]

    def _play(self, *messages: Incoming | None) -> None:
        turn = (messages[0], messages[-1])
        self._turns.append(turn)
        for game, message in zip(self._games, turn, strict=True):
            if message:
                game.play(message)

    def _refused(self, seat: int, lag: int) -> Incoming:
        """A message that both games refuse, of the kind that has come up least."""
        state, kinds = self.states[0], {}
        for action in self._attempts(seat):
            reasons = {self._why_not(seat, action, state) for state in self.states}
            if len(reasons) == 1 and (reason := reasons.pop()):
                forgery = type(action) if reason is Reason.WRONG_SEAT else None
                kinds[seat == self.observer, state.phase, reason, forgery] = action
        kind = min(self.rng.sample(list(kinds), len(kinds)), key=self._tried.__getitem__)
        self._tried[kind] += 1
        return Incoming(self.now, seat, kinds[kind], lag)

    def _why_not(self, sender: int, action: Action, state: GameState) -> Reason | None:
        """Why to refuse, unless a host that takes any action as its sender's would accept it."""
        if not isinstance(action, PlayerAction):
            return Reason.HOST_ACTION
        reason = refusal(state, attrs.evolve(action, seat=sender), self.now)
        return reason and (reason if action.seat == sender else Reason.WRONG_SEAT)

    def _attempts(self, seat: int) -> Iterator[Action]:
        first, second = self.states[0], self.states[-1]
        mate, rival = self.mate_of(seat), self.rival_of(seat)
        yield Tick() if first.phase is BEAT else Deal()
        yield from (SetSign(seat, TELLS), Fire(seat, Tell.WINK), Fire(seat, TELLS[0]))
        for target in self.rng.sample((seat, mate, rival), 3):
            yield from (Call(seat, target), Suspect(seat, target))
        # Asking about a card that is there in one game only draws out a refusal that says so.
        holder = first.holder or 0
        for named, owner in ((seat, rival), (holder, holder)):
            cards = first.hands[owner]
            yield Pass(named, next((c for c in cards if c not in second.hands[owner]), cards[0]))
        yield from (Call(mate, seat), Suspect(rival, mate))
        if seat != self.observer:  # The refusal must not go to the seat that was named.
            yield Pass(self.observer, first.hands[self.observer][0])
