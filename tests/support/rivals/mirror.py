"""A team that runs Champion's own defence on what it can see, and calls when that would miss.

A seat's *watcher* is the Champion that passes to it. The watcher's count is made of the cards that
enter and leave that seat's hand, so the seat can keep an exact copy. The copy is Champion's code,
and so this rival stays current when that code changes.
"""

from copy import deepcopy
from math import inf

import attrs

import jackpot as jp
from jackpot.bots import NeighbourCount, Signer
from jackpot.bots.champion.defence import Defence
from jackpot.bots.champion.greeting import Greeting

WORTH = (0, 0.08, 0.35, 1, 3, 3)  # Of so many cards of a suit.
WORTH_OF_FEEDING = 0.2
COST_OF_A_GIFT = 0.3
COVER_COMES_WITHIN = 2.5  # Seconds.


class Watcher:
    """A copy of the defence of the Champion that passes to a seat."""

    def __init__(self):
        self.greeting, self.count = Greeting(), NeighbourCount()
        self.defence = Defence(self.count)

    def update(self, view, news):
        theirs = self.view(view)
        news = self.greeting.update(theirs, news)
        self.count.update(theirs, news)
        self.defence.update(theirs, news)

    def view(self, view, **changes):
        seat = (view.seat - 1) % view.rules.players
        return attrs.evolve(view, seat=seat, team=view.team.other, hand=(), signed=(), **changes)

    def would_suspect(self, view):
        """Whether it would go for the beat's suspect, if this seat's team called now."""
        ends_at = view.clock + view.rules.beat_length
        call = jp.Called(at=view.clock, team=view.team, ends_at=ends_at, seat=None, target=None)
        beat = jp.Beat(view.team, ends_at, view.rules.suspects_per_beat)
        theirs, defence = self.view(view, phase=jp.Phase.BEAT, beat=beat), deepcopy(self.defence)
        defence.update(theirs, [call])
        return defence.in_beat(theirs) is not None


class Mirror:
    """Signs a four that its watcher is not sure of, and calls when another watcher would suspect.

    To get fours from a side that keeps them back, it passes the suit that the next partner was last
    seen to collect, until the Champion between them holds nothing else. Its defence is a copy too.
    """

    def __init__(self, rng):
        self.rng, self.signer = rng, Signer()
        self.count, self.watcher = NeighbourCount(), Watcher()
        self.defence = Defence(self.count)
        self.fired_at, self.collects = {}, {}

    def act(self, view, news):
        for aid in self.signer, self.count, self.defence, self.watcher:
            aid.update(view, news)
        for event in news:
            self.hear(event)
        if view.beat:
            return (choice := self.defence.in_beat(view)) and choice.answer
        if view.phase is not jp.Phase.PLAYING:
            return None
        # A certain four is left until it is called, since a catch would end the squeeze.
        choice = None if self.count.had_four else self.defence.suspect(view)
        answer = choice.answer if choice else self.attack(view)
        if view.holder != view.seat or (answer and not isinstance(answer, jp.Wait)):
            return answer
        return self.count.hold(view) or self.give(view)

    def hear(self, event):
        match event:
            case jp.Fired():
                self.fired_at[event.seat] = event.at
            case jp.Suspected():
                suits = [card.suit for card in event.hand]
                self.collects[event.target] = max(suits, key=suits.count)
            case jp.Dealt():
                self.fired_at, self.collects = {}, {}

    def attack(self, view):
        call = self.signer.call(view)
        if call is None:
            return None if self.watcher.count.had_four else self.signer.sign(view)
        signed_at = self.fired_at[call.target]
        if self.fired_at.get(view.seat, -inf) < signed_at and self.watcher.count.four:
            return self.signer.decoy(view, self.rng, reserve=False)
        if view.rules.players > 4 and view.clock < signed_at + COVER_COMES_WITHIN:
            return jp.Wait(0)
        return call if self.watcher.would_suspect(view) else None

    def give(self, view):
        held = [card.suit for card in view.hand]
        wanted = self.collects.get((view.seat + 2) % view.rules.players)

        def cost(card):
            length = held.count(card.suit)
            loss = WORTH[length] - WORTH[length - 1] + self.rng.random() / 50
            if card.suit is wanted:
                return loss - WORTH_OF_FEEDING
            return loss + COST_OF_A_GIFT * self.count.chance(3, card.suit)

        return jp.Pass(view.seat, min(view.hand, key=cost))
