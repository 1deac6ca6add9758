"""Getting a call past Champion, by making its count point at the wrong seat.

A seat's *look* is the chance of a four that Champion's count gives it. Each seat knows its own,
since it can run the same count. Its *watcher* is the Champion that passes to it.
"""

from copy import copy
from math import inf

import attrs

import jackpot as jp
from jackpot.bots import Signer, TellReader

WORTH = (0, 0.08, 0.35, 1, 1.7)  # Of so many cards of a suit, if nobody would guess it.
LEFT_WHEN_KNOWN = 0.4  # The share of that worth that they keep when the count is sure of them.
HALF_KNOWN = 0.1
HOPE_LEFT = 0.9  # For a suit, after a lap in which none comes.
WORTH_OF_COVER = 0.2
COST_OF_A_GIFT = 0.2

# Looks.
COVERS_FROM = 0.005
UNSUSPECTED_BELOW = 0.03  # Even just after a tell.
BAITS_FROM = 0.07
SIGNS_BELOW = 0.5  # Once the watcher has no suspect to spare.

RESERVE = 2  # Tells that are not for baits.
STALE = 4  # Seconds after which a reader no longer ties a tell to a call.
LAST_CHANCE = 3  # Seconds before a sign lapses.


class Feint:
    """Passes so that a four does not look like one, and signs it when a partner's hand does."""

    def __init__(self, view, count, code):
        self.count, self.code = count, code
        self.watcher = (view.seat - 1) % view.rules.players
        self.signer, self.mirror, self.unmirrored = Signer(), TellReader(), []
        self.new_round()

    def new_round(self):
        self.hope = dict.fromkeys(jp.Suit, 1.0)
        self.fired_at = {}  # The last tell of each of this team, unless it has been shown since.

    def update(self, view, news):
        self.signer.update(view, news)
        self.unmirrored += news
        for event in news:
            match event:
                case jp.Passed(to=view.seat):
                    self.hope = {suit: hope * HOPE_LEFT for suit, hope in self.hope.items()}
                    self.hope[event.card.suit] = 1
                case jp.Fired() if jp.team_of(event.seat) is view.team:
                    self.fired_at[event.seat] = event.at
                case jp.Suspected():
                    self.fired_at.pop(event.target, None)
                case jp.Dealt():
                    self.new_round()

    def suit_to_pass(self, view, rng):
        """It may break a four that shows: the count then all but rules out the next one."""
        held = [card.suit for card in view.hand]
        suits = dict.fromkeys(held)
        if any(signed.seat == view.seat for signed in self.signer.ready(view)):
            return min(suits, key=held.count)

        def value(given):
            seen = self.seen_after(given)
            total = WORTH_OF_COVER * can_cover(seen) + rng.random() / 50
            for suit in suits:
                length = held.count(suit) - (suit is given)
                hidden = 1 / (1 + sum(seen.lengths(suit)[length:]) / HALF_KNOWN)
                hope = self.hope[suit] if length < 4 else 1
                total += WORTH[length] * hope * (LEFT_WHEN_KNOWN + (1 - LEFT_WHEN_KNOWN) * hidden)
            return total - COST_OF_A_GIFT * self.count.theirs.lengths(given)[3]

        return max(suits, key=value)

    def offers_cover(self, view, given):
        return bool(view.tells_left[view.seat]) and can_cover(self.seen_after(given))

    def seen_after(self, given):
        seen = copy(self.count.mine)
        seen.give(given)
        return seen

    def follow(self, view, rng):
        """Once a partner has signed: cover it, and call when a reader would look elsewhere."""
        call = self.signer.call(view)
        if call is None:
            return None
        signed_at, look = self.fired_at[call.target], self.count.mine.four
        age, covering = view.clock - signed_at, self.has_fired(view, view.seat)
        if look > COVERS_FROM and not covering:
            if age < STALE and round(signed_at * 1000) % 2:  # A coin that all partners can see.
                return jp.Wait(0)
            if cover := self.signer.sign(view) or self.signer.decoy(view, rng, reserve=False):
                return cover
        last_chance = age > view.rules.call_window - LAST_CHANCE
        if not any(self.has_fired(view, seat) for seat in self.fired_at if seat != call.target):
            return None if last_chance else jp.Wait(0)
        soon_shown = covering and look > UNSUSPECTED_BELOW and not self.drained(view)
        if soon_shown or last_chance or self.named(view)[call.target] < 0.5:
            return call
        return jp.Wait(0)

    def start(self, view, rng):
        """Sign a four that does not show, or draw a suspect with a hand that only looks it."""
        look, drained = self.count.mine.four, self.drained(view)
        if jp.four_in(view.hand):
            covered = any(view.tells_left[seat] for seat in self.code.covers)
            safe = look < (SIGNS_BELOW if drained else UNSUSPECTED_BELOW)
            return self.signer.sign(view) if covered and safe else None
        spare = view.tells_left[view.seat] > RESERVE and not self.has_fired(view, view.seat)
        return self.signer.decoy(view, rng) if spare and look > BAITS_FROM and not drained else None

    def drained(self, view):
        """Whether the watcher is down to the suspect that it keeps for the beat."""
        return view.suspects_left[self.watcher] <= 1

    def has_fired(self, view, seat):
        return view.clock - self.fired_at.get(seat, -inf) < view.rules.call_window

    def named(self, view):
        """Whom Champion's reader would take a call to name. It goes by public events alone."""
        theirs = attrs.evolve(view, seat=self.watcher, team=view.team.other, hand=())
        self.mirror.update(theirs, self.unmirrored)
        self.unmirrored = []
        return self.mirror.named()


def can_cover(seen):
    return seen.four > COVERS_FROM and not seen.certain
