"""A team that beats Expert by talking through sign changes.

A sign of three tells is a private message. Before it passes, the holder tells its partners which
suits it got and gives, unless the same suit is just going round. Every opponent sits between two of
the team, so after one early suspect each, their hands are known. Lone tells draw their suspects. A
seat with a four then rehearses some orders of firing on a copy of the other side's `TellReader`,
and announces one that misleads it. When the round's sign changes run out, it plays as Expert.
"""

from copy import deepcopy
from itertools import product
from math import inf
from typing import NamedTuple

import attrs

import jackpot as jp
from jackpot.bots import CardTracker, Expert, Signer, TellReader
from support.rivals.hand_count import HandCount

SUITS = list(jp.Suit)
PLANS_FROM = 16  # Messages below this are two suits.
STEP, STALE = 0.75, 4.2
PLAN_LASTS = 9


class Plan(NamedTuple):
    target: int
    decoy: int
    decoy_first: bool
    slowly: bool

    @property
    def order(self):
        return (self.decoy, self.target) if self.decoy_first else (self.target, self.decoy)


PLANS = [Plan(*parts) for parts in product(range(8), range(8), (False, True), (False, True))]


class Talker:
    def __init__(self, rng):
        self.rng, self.signer = rng, Signer()
        self.expert, self.unheard = Expert(rng), []
        self.mirror, self.unmirrored = TellReader(CardTracker()), []
        self.hands = None

    def act(self, view, news):
        self.signer.update(view, news)
        self.unheard += news
        for event in news:
            self.hear(view, event)
        left = inf if view.sign_changes_left is None else view.sign_changes_left[view.team]
        if self.hands is None or not (self.talking or self.plan):
            unheard, self.unheard = self.unheard, []
            return self.expert.act(view, unheard)
        if view.beat:
            return self.suspect(view, self.likeliest(view))
        if self.plan:
            return self.catch(view) or self.carry_out(view)
        if left < 3:  # It must leave a sign that can be fired.
            return jp.SetSign(view.seat, [self.fresh_tell(view)])
        return self.catch(view) or self.attack(view) or self.give(view) or self.bait(view)

    def hear(self, view, event):
        players = view.rules.players
        hidden = isinstance(event, jp.Passed) and event.card
        self.unmirrored.append(attrs.evolve(event, card=None) if hidden else event)
        if isinstance(event, jp.Dealt):
            theirs = jp.opponents(view.seat, players)
            self.hands = {seat: HandCount(4 + (seat == event.dealer)) for seat in theirs}
            self.changes = view.rules.sign_changes_per_round
            self.talking = self.changes is None or self.changes > 2
            self.unseen, self.fired = set(theirs), {}
            self.plan = self.said = self.going_round = self.got = self.giver = None
            self.tried_at = self.baited_at = -inf
        if self.hands is None:
            return
        if self.plan and event.at > self.began + PLAN_LASTS:
            self.plan = None
        match event:
            case jp.SignChanged(team=view.team):
                self.read(view, event)
            case jp.Passed() if event.seat in self.hands:
                self.giver, self.got = event.seat, event.card
            case jp.Passed() if self.talking:
                got, given = self.said or (self.going_round, self.going_round)
                self.came_out(got)
                self.hands[event.to].take(given or SUITS[0])
                self.going_round, self.said = given, None
            case jp.Fired():
                self.fired[event.seat] = event.at
                if event.seat not in self.hands:
                    self.baited_at = event.at
            case jp.Suspected() if event.target in self.hands:
                kept = [card for card in event.hand if card not in event.lost]
                self.hands[event.target] = HandCount(len(event.hand), kept, event.lost)
                self.unseen.discard(event.target)
                if self.giver == event.target:
                    self.giver = None
            case jp.Suspected() if self.plan and event.target in self.plan.order:
                self.plan = None
            case jp.Called():
                self.plan = None

    def read(self, view, event):
        if self.changes is not None:
            self.changes -= 1
        if len(event.sign) == 1:
            self.fired = {seat: at for seat, at in self.fired.items() if seat in self.hands}
            self.talking &= self.changes is None or self.changes > 2
            return
        a, b, c = map(view.tells.index, event.sign)
        number = (a * len(view.tells) + b) * len(view.tells) + c
        if number >= PLANS_FROM:
            self.plan, self.began = PLANS[number - PLANS_FROM], event.at
        else:
            self.said = SUITS[number // 4], SUITS[number % 4]
            self.came_out(self.said[0])

    def came_out(self, suit):
        if self.giver is not None:
            hand = self.hands[self.giver]
            hand.give(suit if suit and hand.may_hold(suit) else None)
            self.giver = None

    def say(self, view, number):
        size = len(view.tells)
        digits = number // size**2, number // size % size, number % size
        return jp.SetSign(view.seat, [view.tells[digit] for digit in digits])

    def fresh_tell(self, view):
        used = [fired.tell for fired in view.tell_log if fired.seat not in self.hands]
        return min(view.tells, key=lambda tell: used.count(tell) + self.rng.random())

    def suspect(self, view, seat):
        action = jp.Suspect(view.seat, seat)
        return action if action in jp.legal_actions(view) else None

    def likeliest(self, view):
        def odds(seat):
            signed = view.clock - self.fired.get(seat, -inf) < view.rules.call_window + 2
            return signed, self.hands[seat].four, self.rng.random()

        return max(self.hands, key=odds)

    def catch(self, view):
        """Catch a certain four. With a suspect to spare, look at a new or a doubtful hand."""
        mine, watched = view.suspects_left[view.seat], jp.next_seat(view.seat, view.rules.players)
        for seat, hand in self.hands.items():
            doubtful = seat == watched and (seat in self.unseen or hand.four > 0.3)
            if mine and (hand.certain or (doubtful and mine > 1)):
                return jp.Suspect(view.seat, seat)
        return None

    def give(self, view):
        if view.holder != view.seat:
            return None
        held = [card.suit for card in view.hand]
        if self.said:
            return self.pass_of(view, self.said[1])
        taker = self.hands[jp.next_seat(view.seat, view.rules.players)]

        def cost(suit):
            return held.count(suit) + 0.6 * taker.lengths(suit)[3] + self.rng.random() / 10

        restless = not jp.four_in(view.hand) and self.rng.random() < 0.08
        suit = self.rng.choice(held) if restless else min(dict.fromkeys(held), key=cost)
        got = self.got.suit if self.got else SUITS[0]
        if got is suit is self.going_round:
            return self.pass_of(view, suit)
        return self.say(view, 4 * SUITS.index(got) + SUITS.index(suit))

    def pass_of(self, view, suit):
        return jp.Pass(view.seat, max(view.hand, key=lambda card: card.suit is suit))

    def spare_suspects(self, view):
        return sum(view.suspects_left[seat] for seat in self.hands) - 1

    def bait(self, view):
        due = view.clock - self.baited_at > 5 and view.tells_left[view.seat] > 2
        if due and self.spare_suspects(view) > 0 and self.rng.random() < 0.3:
            now = view.clock
            if self.rehearse(view, [(now, view.seat)], cue=False)[0]:
                return jp.Fire(view.seat, self.fresh_tell(view))
            self.baited_at = now
        return None

    def attack(self, view):
        me, now = view.seat, view.clock
        if not (jp.four_in(view.hand) and view.tells_left[me]) or now - self.tried_at < 8:
            return None
        self.tried_at, risks = now, {}
        decoys = [seat for seat in jp.partners(me, view.rules.players) if view.tells_left[seat]]
        decoy = self.rng.choice(decoys or [None])
        for plan in PLANS:
            if (plan.target, plan.decoy) == (me, decoy):
                times = now + 2 * STEP, now + 3 * STEP + STALE * plan.slowly
                suspected, named = self.rehearse(view, zip(times, plan.order, strict=True))
                risks[plan] = suspected + named[me]
        best = min(risks, key=risks.get, default=None)
        bar = 0.3 + 0.5 * view.passes / (view.rules.passes_per_player * view.rules.players)
        return (
            self.say(view, PLANS_FROM + PLANS.index(best)) if best and risks[best] < bar else None
        )

    def rehearse(self, view, tells, cue=True):
        """Whether Expert would suspect one of some tells, and whom it would take a call to name."""
        seat = jp.next_seat(view.seat, view.rules.players)
        theirs = attrs.evolve(view, seat=seat, team=jp.team_of(seat), hand=())
        self.mirror.update(theirs, self.unmirrored)
        self.unmirrored = []
        self.mirror.fours()  # So that each copy has less to count.
        events = self.mirror._cards._events
        mirror = deepcopy(self.mirror, {id(events): events.copy(), id(theirs): theirs})
        spare, suspected = self.spare_suspects(view), False
        news = [jp.SignChanged(view.clock + STEP, view.team, None, None)] if cue else []
        for (at, seat), tell in zip(tells, reversed(view.tells), strict=False):
            mirror.update(
                attrs.evolve(theirs, clock=at + STEP / 2), [*news, jp.Fired(at, seat, tell)]
            )
            bar = 1.2 / len(self.hands) ** 2 + 0.25 / spare if spare > 0 else inf
            suspected, news = suspected or max(mirror.fours().values()) > bar, []
        return suspected, mirror.named()

    def carry_out(self, view):
        """This seat's part in the plan. The holder keeps the card meanwhile."""
        plan, me, now = self.plan, view.seat, view.clock
        first, second = plan.order
        if now > self.began + PLAN_LASTS:
            self.plan = None
        elif len(view.sign) > 1:
            if me == plan.target:
                return jp.SetSign(me, [self.fresh_tell(view)])
        elif second in self.fired:
            return self.signer.call(view) or jp.Wait(1)
        elif me not in self.fired and (
            me == first
            or (me == second and now > self.fired.get(first, inf) + (STALE - STEP) * plan.slowly)
        ):
            return self.signer.sign(view) or self.signer.decoy(view, self.rng, reserve=False)
        return jp.Wait(0)
