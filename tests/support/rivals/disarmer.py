"""A team that disarms a side that counts, by acting in the moment when that count is stale.

A seat's *watcher* is the Champion that passes to it, and its *look* is the chance of a four by that
watcher's count. The watcher learns which suit the seat has passed only when the next Champion
passes in turn. Until then it is counting five cards, one of which has gone.
"""

from copy import copy
from math import inf

import jackpot as jp
from jackpot.bots import Signer
from support.rivals.framers import Stonewall

TRUST_IN_PASSES = 0.3  # About that of Champion's count.

WORTH = (0, 0.08, 0.35, 1, 1.7)  # Of so many cards of a suit.
HOPE_LEFT = 0.92  # For a suit, after a lap in which none comes.
WORTH_OF_COVER = 2
WORTH_OF_FEEDING = 0.5
COST_OF_A_GIFT = 0.3  # For each partner.

# Looks.
SUSPECTED_FROM = 0.2  # Just after a tell, by a watcher with all its suspects.
SUSPECTED_AGAIN_FROM = 0.7
WORTH_A_SPARE_SUSPECT = 0.05

# Seconds.
ANSWER_COMES_WITHIN = 2.5
COVER_LASTS = 8


class Disarmer(Stonewall):
    """Breaks a four that its watcher is sure of, and fires before the watcher can know.

    A watcher that trusts the stale count spends even its last suspect on that. With none left, it
    can neither catch the seat's next four nor bid in the beat. The other Champions can, but each
    suspects the seat that it watches, if that has fired and could have a four at all. So one seat,
    the *striker*, disarms its watcher, while its partners feed it and keep their looks above 0.

    A four that does not show is signed at once, under the same cover. As `Stonewall` does, it
    catches a four only once its seat has fired, which makes Champion wait for tells in turn.
    """

    def sit_down(self, view):
        super().sit_down(view)
        self.count.set_trust(ours=TRUST_IN_PASSES, theirs=TRUST_IN_PASSES)
        self.players, self.signer = view.rules.players, Signer()
        self.team = sorted((view.seat, *jp.partners(view.seat, self.players)))
        self.new_round()

    def new_round(self):
        self.hope = dict.fromkeys(jp.Suit, 1.0)
        self.fired_at = dict.fromkeys(range(self.players), -inf)
        self.collects = {}  # The longest suit of each seat, when it was last shown.
        self.stale_look = None  # This hand before its pass, while the watcher still sees it so.
        self.own_count_is_stale = False

    def update(self, view, news):
        self.signer.update(view, news)
        for event in news:
            self.hear(view.seat, event)
            super().update(view, [event])

    def hear(self, seat, event):
        """Take in the next event, before the count does."""
        watched = self.count.watched
        match event:
            case jp.Passed():
                self.stale_look = copy(self.count.mine) if event.seat == seat else None
                self.own_count_is_stale = event.seat == watched
                if event.to == seat:
                    self.hope = {suit: hope * HOPE_LEFT for suit, hope in self.hope.items()}
                    self.hope[event.card.suit] = 1
            case jp.Fired():
                self.fired_at[event.seat] = event.at
            case jp.Suspected():
                suits = [card.suit for card in event.hand]
                self.collects[event.target] = max(suits, key=suits.count)
                if event.target == seat:
                    self.stale_look = None
            case jp.Dealt():
                self.new_round()

    def play(self, view):
        return self.follow(view) or self.catch(view) or self.start(view)

    def catch(self, view):
        """Suspect the next seat once it has fired, but never risk the last suspect."""
        watched, hand = self.count.watched, self.count.theirs
        left = view.suspects_left[view.seat]
        sure = hand.certain and not self.own_count_is_stale
        worth_it = sure or (left > 1 and hand.four > WORTH_A_SPARE_SUSPECT)
        if left and worth_it and watched in self.ambush.fresh(view.clock):
            return jp.Suspect(view.seat, watched)
        return None

    def follow(self, view):
        """Once a partner has signed: cover it, give the others the time to, and call."""
        call = self.signer.call(view)
        if call is None:
            return None
        signed_at = self.fired_at[call.target]
        others = [seat for seat in self.team if seat != call.target]
        silent = [seat for seat in others if self.fired_at[seat] < signed_at - COVER_LASTS]
        tell = self.signer.sign(view) or self.signer.decoy(view, self.rng, reserve=False)
        if tell and view.seat in silent and self.seen().four:
            return tell
        covered = silent != others or self.all_disarmed(view)
        if not silent or (covered and view.clock > signed_at + ANSWER_COMES_WITHIN):
            return call
        return jp.Wait(0)

    def start(self, view):
        """Sign a four that will not be suspected, or draw a suspect with a hand that has none."""
        if self.signer.busy(view):
            return None
        seen, armed = self.seen(), self.suspects_on(view, view.seat)
        fully_armed = armed == view.rules.suspects_per_round
        bar = SUSPECTED_FROM if fully_armed else SUSPECTED_AGAIN_FROM
        if jp.four_in(view.hand):
            covered = any(view.tells_left[seat] for seat in self.code.covers)
            safe = (covered or self.all_disarmed(view)) and (not armed or seen.four < bar)
            return self.signer.sign(view) if safe else None
        tempting = seen.certain or (fully_armed and seen.four > bar)
        answered = view.clock > self.fired_at[view.seat] + ANSWER_COMES_WITHIN
        if tempting and answered and self.disarms(view):
            return self.signer.decoy(view, self.rng)
        return None

    def offers_cover(self, view):
        return self.seen_after(self.suit_to_pass(view)).four > 0

    def suit_to_pass(self, view):
        held, striker = [card.suit for card in view.hand], self.striker(view)
        if jp.four_in(view.hand):
            if view.seat in self.signer.busy(view) or not self.suspects_on(view, view.seat):
                return min(held, key=held.count)
            if self.count.mine.certain and self.disarms(view):
                return max(held, key=held.count)

        def value(given):
            kept = sum(WORTH[held.count(s) - (s is given)] * self.hope[s] for s in jp.Suit)
            gift = self.count.theirs.lengths(given)[3] * (len(self.team) - 1)
            total = kept - COST_OF_A_GIFT * gift + self.rng.random() / 50
            if striker == view.seat:
                return total
            seen = self.seen_after(given)
            total -= kept * seen.four / 2
            if striker is None:
                return total
            total += WORTH_OF_COVER * (seen.four > 0 and not seen.certain)
            return total + WORTH_OF_FEEDING * (given is self.collects.get(striker))

        return max(dict.fromkeys(held), key=value)

    def seen(self):
        """This hand, as its watcher counts it now."""
        return self.stale_look or self.count.mine

    def seen_after(self, given):
        seen = copy(self.count.mine)
        seen.give(given, TRUST_IN_PASSES)
        return seen

    def suspects_on(self, view, seat):
        return view.suspects_left[(seat - 1) % self.players]

    def all_disarmed(self, view):
        return not any(self.suspects_on(view, seat) for seat in self.team)

    def striker(self, view):
        """The seat that has gone furthest in disarming its watcher, and has the tells to finish."""
        left = {seat: self.suspects_on(view, seat) for seat in self.team}
        most = view.rules.suspects_per_round
        able = [seat for seat in self.team if left[seat] < min(most, view.tells_left[seat])]
        return min(able, key=left.get, default=None)

    def disarms(self, view):
        """Whether this seat goes for its watcher. One that is no cover does, after the striker."""
        if not self.suspects_on(view, view.seat):
            return False
        striker, mine = self.striker(view), self.count.mine
        if striker in (None, view.seat):
            return True
        return not self.suspects_on(view, striker) and (mine.certain or not mine.four)
