"""Rivals in many styles, so that the shipped bots are not tuned only against each other.

A rival is one way of getting a call through and one way of stopping one.
"""

from functools import partial
from math import inf
from random import Random

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Collector, Expert, RandomBot, Reader, Signer


class Rival:
    def __init__(self, rng, attack, defence):
        self.rng, self.attack, self.defence = rng, attack, defence
        self.signer = Signer()
        self.cards = CardTracker() if defence in ("counter", "hawk") else None
        self.favourite = None
        self.new_round()

    def new_round(self):
        self.tells = {}  # Each opponent's latest tell, and how long before it they got a card.
        self.at_call = {}
        self.received = {}
        self.sweep = []
        self.their_sign = None
        self.cue, self.cued_by, self.fired = -inf, None, -inf
        self.sign_at = None

    def act(self, view, news):
        self.signer.update(view, news)
        if self.cards:
            self.cards.update(view, news)
        for event in news:
            self.hear(view, event)
        legal = jp.legal_actions(view)
        suspects = {a.target: a for a in legal if isinstance(a, jp.Suspect)}
        if view.beat:
            return suspects[self.guess(list(suspects))] if suspects else None
        plan = self.push(view)
        if plan and not isinstance(plan, jp.Wait):
            return plan
        return (suspects and suspects.get(self.jump(view))) or self.give(view, legal) or plan

    def hear(self, view, event):
        theirs = jp.opponents(view.seat, view.rules.players)
        match event:
            case jp.Dealt():
                self.new_round()
            case jp.Passed():
                self.received[event.to] = event.at
            case jp.Fired(seat=view.seat):
                self.fired = event.at
            case jp.Fired() if event.seat in theirs:
                self.tells[event.seat] = event, event.at - self.received.get(event.seat, -99)
            case jp.SignChanged(team=view.team):
                self.cue, self.cued_by = event.at, event.seat
            case jp.SignChanged():
                self.tells, self.their_sign, self.sweep = {}, None, list(theirs)
            case jp.Suspected():
                self.tells.pop(event.target, None)
                self.sweep = [s for s in self.sweep if s != event.target and not event.caught]
            case jp.Called():
                self.at_call = {s: t for s, t in self.tells.items() if event.at - t[0].at < 4}
            case jp.CallCancelled() if event.target in self.at_call:
                self.their_sign = self.at_call[event.target][0].tell

    def guess(self, seats):
        """Whom to suspect in the beat."""
        fired = self.at_call
        seats = [seat for seat in seats if seat in fired] or seats
        seats = [s for s in seats if s in fired and fired[s][0].tell == self.their_sign] or seats
        self.rng.shuffle(seats)
        if self.cards:
            return max(seats, key=self.cards.odds)
        if seats[0] not in fired:
            return seats[0]
        keys = {
            "first": lambda seat: fired[seat][0].at,
            "last": lambda seat: -fired[seat][0].at,
            "receipt": lambda seat: fired[seat][1],
        }
        return min(seats, key=keys.get(self.defence, lambda seat: 0))

    def jump(self, view):
        """Whom to suspect before any call."""
        fresh = [seat for seat, (fired, _) in self.tells.items() if view.clock - fired.at < 3]
        if self.defence == "jumpy":
            return next(iter(self.tells), None)
        if view.suspects_left[view.seat] < 2:
            return None
        if self.defence == "thrifty":
            return next(iter(fresh), None)
        if self.defence == "sweeper":
            return self.rng.choice(self.sweep or fresh or [None])
        if self.cards:
            boost = 5 if self.defence == "hawk" else 1
            theirs = jp.opponents(view.seat, view.rules.players)
            odds = {s: self.cards.odds(s) * (boost if s in fresh else 1) for s in theirs}
            best = max(odds, key=odds.get)
            return best if odds[best] > 0.35 else None
        return None

    def give(self, view, legal):
        passes = [a for a in legal if isinstance(a, jp.Pass)]
        if not passes:
            return None
        suits = [card.suit for card in view.hand]
        stuck = view.passes > 6 * view.rules.players and not jp.four_in(view.hand)
        if stuck and self.rng.random() < 0.15:
            return self.rng.choice(passes)
        taker = jp.next_seat(view.seat, view.rules.players)

        def cost(action):
            suit = action.card.suit
            gift = 1.5 * self.cards.odds(taker, suit, cards=3) if self.cards else 0
            return suits.count(suit) + gift + self.rng.random() / 10

        return min(passes, key=cost)

    def push(self, view):
        """The next step towards a call."""
        me, rng, signer, attack = view.seat, self.rng, self.signer, self.attack
        call, sign = signer.call(view), signer.sign(view)
        if attack == "plain":
            return call or sign
        if attack == "blind":
            late = view.passes > 5 * view.rules.players and rng.random() < 0.05
            guess = jp.Call(me, rng.choice(jp.partners(me, view.rules.players)))
            return call or sign or (guess if late else None)
        if attack in ("cue", "quick cue", "late cue", "chorus", "false cue"):
            return self.push_on_cue(view, call, sign)
        if attack in ("favourite", "long") and me < 2 and view.passes < 2:
            length = min(2, view.rules.max_sign_length) if attack == "long" else 1
            self.favourite = self.favourite or tuple(rng.sample(view.tells, length))
            if view.sign != self.favourite and view.may_set_sign and not signer.busy(view):
                return jp.SetSign(me, self.favourite)
        if call:
            return (view.clock - self.fired > 1.5 and signer.decoy(view, rng)) or call
        if sign:
            return self.sit(view, 0.8 * view.rules.players if attack == "sitter" else 0) or sign
        self.sign_at = None
        restless = attack == "restless" and view.holder == jp.next_seat(me, view.rules.players)
        if restless and rng.random() < 0.3 and view.may_set_sign and not signer.busy(view):
            return jp.SetSign(me, [rng.choice(view.tells)])
        chance = 0.25 if attack == "noisy" else 0.04
        spare = view.tells_left[me] > 2 * len(view.sign)
        return signer.decoy(view, rng) if spare and rng.random() < chance else None

    def sit(self, view, longest):
        if self.sign_at is None:
            self.sign_at = view.clock + self.rng.uniform(0, longest)
        return jp.Wait(self.sign_at - view.clock) if view.clock < self.sign_at else None

    def push_on_cue(self, view, call, sign):
        """A sign change tells the whole team to fire at once."""
        me, rng, attack = view.seat, self.rng, self.attack
        age = view.clock - self.cue
        if age < 4 and self.fired < self.cue and view.tells_left[me]:
            if attack == "late cue" and sign and age < 0.9:
                return jp.Wait(0)
            if attack == "chorus":  # All fire the sign itself, and the call names who gave the cue.
                return jp.Fire(me, view.sign[0])
            return sign or self.signer.decoy(view, rng) or call
        if attack == "chorus":
            named = self.cued_by != me and self.cued_by in [s.seat for s in self.signer.ready(view)]
            call = jp.Call(me, self.cued_by) if named else None
        if call:
            return call if age > 1.2 else jp.Wait(0)
        if not view.may_set_sign:
            return sign
        cue = jp.SetSign(me, [rng.choice(view.tells)])
        if sign:
            longest = 0 if attack == "quick cue" else 0.6 * view.rules.players
            return jp.Wait(4 - age) if age < 4 else self.sit(view, longest) or cue
        self.sign_at = None
        idle = age > 4 and view.tells_left[me] > 3
        return cue if attack == "false cue" and idle and rng.random() < 0.04 else None


def rival(attack, defence):
    factory = partial(Rival, attack=attack, defence=defence)
    factory.__name__ = f"{attack}/{defence}"
    return factory


Jumpy = rival("plain", "jumpy")
"""Collects plainly, and suspects every tell."""


class Beginner:
    """Only collects, signs and calls, and thinks for a second more than a bot before each move."""

    def __init__(self, rng):
        self.collector, self.ready_at = Collector(rng), None

    def act(self, view, news):
        move = self.collector.act(view, news)
        if move and self.ready_at is None:
            self.ready_at = view.clock + 1
        if move and view.clock < self.ready_at:
            return jp.Wait(max(0, self.ready_at - view.clock - 0.75))  # A reaction comes on top.
        self.ready_at = None
        return move


class Rebuilt:
    """A bot that is thrown away before some of its wakes, and built anew as a table would."""

    def __init__(self, rng, factory, *, chance=1.0, resumed=False):
        self.factory, self.chance, self.resumed = factory, chance, resumed
        self.rng, self.origin = rng, rng.getstate()
        self.dice = Random(str(self.origin[1][:4]))
        self.bot, self.heard = factory(rng), []

    def act(self, view, news):
        self.heard += news
        if self.dice.random() < self.chance:
            state, self.rng = self.rng.getstate(), Random(self.dice.random())
            if not self.resumed:
                self.rng.setstate(self.origin)
            self.bot, news = self.factory(self.rng), tuple(self.heard)
            if not self.resumed:
                self.rng.setstate(state)
        return self.bot.act(view, news)


RIVALS = [
    Jumpy,
    rival("blind", "any"),
    rival("cover", "first"),
    rival("noisy", "last"),
    rival("sitter", "receipt"),
    rival("favourite", "thrifty"),
    rival("restless", "hawk"),
    rival("long", "counter"),
    rival("sitter", "hawk"),
    rival("quick cue", "first"),
    rival("quick cue", "hawk"),
    rival("cue", "receipt"),
    rival("cue", "counter"),
    rival("late cue", "thrifty"),
    rival("chorus", "sweeper"),
    rival("false cue", "hawk"),
]

TARGETS = [
    (Collector, RandomBot, 0.99),
    (Bluffer, Collector, 0.95),
    (Bluffer, Jumpy, 0.95),
    (Reader, Bluffer, 0.85),
    (Expert, Reader, 0.85),
    ([Collector, Expert], Bluffer, 0.70),
]
"""Each rung: a side, whom it plays, and the share of games that it must win."""

RUNGS = [(Bluffer, Collector), (Reader, Bluffer), (Expert, Reader)]
"""Each bot that signs, with the one that it must beat under any budget of sign changes."""
