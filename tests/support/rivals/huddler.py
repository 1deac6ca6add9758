"""A team that counts exactly, without looking like one that does.

It passes at once three times in four, and before the fourth it *huddles*: every seat names all the
suits that it has been given since the last huddle. That fools a watcher who only asks how many
passes follow a long hold or a sign change.
"""

from collections import deque
from copy import copy

import jackpot as jp
from support.rivals.ambush import Ambush
from support.rivals.feint import Feint, can_cover
from support.rivals.framers import Pouncer
from support.rivals.hold_code import SLOT, SUITS
from support.rivals.team_count import TeamCount

PASSES_PER_HUDDLE = 4
MOST_TALK = 0.3  # The share of its passes that may follow talk.
LONGEST_HUDDLE = 6  # Seconds. With a reaction, that is short of a contest's idle pass.


class Huddle:
    """Each sign change names one suit that its seat was given, and says whether it can cover.

    The sign stays one tell long, so a four can be signed at any time.
    """

    def __init__(self, view):
        self.seat, self.tells = view.seat, view.tells
        self.team = (view.seat, *jp.partners(view.seat, view.rules.players))
        self.passes = self.loud_passes = 0  # This team's.
        self.loud = False  # Whether the sign has changed since this team's last pass.
        self.new_round(view.clock)

    def new_round(self, now):
        self.since = now
        self.owed = {seat: deque() for seat in self.team}  # Only a seat's own cards are not None.
        self.covers = set()  # The partners who have offered to.

    def hear(self, event):
        """Take in the next event. For a change by this team, give the suit that it named."""
        match event:
            case jp.Passed():
                if event.seat in self.team:
                    self.passes += 1
                    self.loud_passes += self.loud or event.at - self.since > SLOT
                    self.loud = False
                else:
                    self.owed[event.to].append(event.card)
                self.since = event.at
            case jp.SignChanged() if event.seat in self.team:
                self.loud = True
                self.owed[event.seat].popleft()
                offer, place = divmod(self.tells.index(event.sign[0]), len(SUITS))
                if event.seat != self.seat:
                    (self.covers.add if offer else self.covers.discard)(event.seat)
                return SUITS[place]
            case jp.Suspected():
                self.covers.discard(event.target)
            case jp.Dealt():
                self.new_round(event.at)
        return None

    def is_on(self, view):
        """Whether the time has come to talk, and the team has been quiet enough."""
        due = self.passes % PASSES_PER_HUDDLE == PASSES_PER_HUDDLE - 1
        unnoticed = self.loud_passes + 1 <= MOST_TALK * (self.passes + 1)
        return due and unnoticed and view.may_set_sign

    def say(self, offer):
        """The change that names this seat's oldest card yet unnamed, if there is one."""
        if not (owed := self.owed[self.seat]):
            return None
        return jp.SetSign(self.seat, [self.tells[SUITS.index(owed[0].suit) + len(SUITS) * offer]])

    def is_unfinished(self, now):
        return any(self.owed.values()) and now - self.since < LONGEST_HUDDLE


class LateCount(TeamCount):
    """A `TeamCount` that may hear what the next seat passed some laps afterwards."""

    def __init__(self, view):
        super().__init__(view)
        self.informant = jp.next_seat(self.watched, view.rules.players)
        self.settled = copy(self.theirs)  # That seat's hand before the backlog.
        self.backlog = deque()  # Each suit that it has since been given, and None for each pass.
        self.outdated = 0  # How many passes yet unnamed were made before it last showed its hand.

    def hear(self, event, said):
        """Take in the next event, with the suit that it named."""
        match event:
            case jp.Passed() if event.to == self.watched:
                self.backlog.append(event.card.suit)
                super().hear(event, None)
            case jp.Passed(seat=self.watched):
                self.backlog.append(None)
                self.theirs.give(None)
            case jp.SignChanged(seat=self.informant):
                self.settle(said)
            case jp.Suspected(target=self.watched):
                super().hear(event, None)
                self.outdated += self.backlog.count(None)
                self.settled, self.backlog = copy(self.theirs), deque()
            case jp.Dealt():
                super().hear(event, None)
                self.settled, self.backlog, self.outdated = copy(self.theirs), deque(), 0
            case _:
                super().hear(event, None)

    def settle(self, passed):
        """Count again, now that the oldest unnamed pass has a suit."""
        if self.outdated:
            self.outdated -= 1
            return
        while (taken := self.backlog.popleft()) is not None:
            self.settled.take(taken)
        self.settled.give(passed)
        self.theirs = copy(self.settled)
        for taken in self.backlog:
            if taken is None:
                self.theirs.give(None)
            else:
                self.theirs.take(taken)


class Huddler(Pouncer):
    """A `Pouncer` that talks only in huddles."""

    def sit_down(self, view):
        self.count, self.code = LateCount(view), Huddle(view)
        self.ambush, self.feint = Ambush(view, self.count), Feint(view, self.count, self.code)

    def act(self, view, news):
        if self.count is None:
            self.sit_down(view)
        self.update(view, news)
        if view.beat:
            return self.ambush.bid(view, self.rng)
        huddling = self.code.is_on(view) and not self.feint.signer.busy(view)
        if view.holder != view.seat:
            return self.play(view) or (self.report(view) if huddling else None)
        if huddling and self.code.is_unfinished(view.clock):
            return self.play(view) or self.report(view) or jp.Wait(0)
        suit = self.suit_to_pass(view)
        return jp.Pass(view.seat, next(card for card in view.hand if card.suit is suit))

    def report(self, view):
        if view.holder == view.seat:
            return self.code.say(self.offers_cover(view))
        return self.code.say(bool(view.tells_left[view.seat]) and can_cover(self.count.mine))
