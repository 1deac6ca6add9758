"""Stopping Champion's calls, by making it pay a tell for every four."""

import jackpot as jp

RESERVE = 2  # Champion never baits with its last two tells.
WORTH_A_SPARE_SUSPECT = 0.03
LONGEST_WAKE = 1.3


class Ambush:
    """Leaves the next seat's four alone until that seat fires.

    A four that is caught at once costs its holder nothing, and brings it two hidden cards. One that
    is left stays known, and is caught when its sign has used up a tell.
    """

    def __init__(self, view, count):
        self.count, self.rules, self.team = count, view.rules, view.team
        self.theirs = jp.opponents(view.seat, view.rules.players)
        self.called_at = view.clock
        self.new_round()

    def new_round(self):
        self.tells_left = dict.fromkeys(self.theirs, self.rules.tells_per_round)
        self.fired_at = {}  # Each opponent's last tell, unless it has been shown since.
        self.signers = set()  # Those whose tell can have been neither a bait nor a cover.

    def hear(self, event):
        match event:
            case jp.Fired(seat=seat) if seat in self.theirs:
                if self.tells_left[seat] <= RESERVE and set(self.fresh(event.at)) <= {seat}:
                    self.signers.add(seat)
                self.tells_left[seat] -= 1
                self.fired_at[seat] = event.at
            case jp.Suspected():
                self.fired_at.pop(event.target, None)
                self.signers.discard(event.target)
            case jp.SignChanged() if event.team is not self.team:
                self.fired_at = {}
            case jp.Called():
                self.called_at = event.at
            case jp.Dealt():
                self.new_round()

    def fresh(self, now):
        """The opponents who may have signed in time."""
        return [seat for seat, at in self.fired_at.items() if now - at <= self.rules.call_window]

    def catch(self, view):
        """Suspect before any call. The last suspect is risked only on a sure thing."""
        watched, hand = self.count.watched, self.count.theirs
        left = view.suspects_left[view.seat]
        if not (left and hand.four and watched in self.fresh(view.clock)):
            return None
        sure = hand.certain or watched in self.signers
        if sure or (left > 1 and hand.four > WORTH_A_SPARE_SUSPECT):
            return jp.Suspect(view.seat, watched)
        return None

    def bid(self, view, rng):
        """In their beat, the surer a seat is of its own opponent, the sooner it suspects."""
        suspects = {a.target: a for a in jp.legal_actions(view) if isinstance(a, jp.Suspect)}
        if not suspects:
            return None
        watched, seats = self.count.watched, self.fresh(self.called_at) or list(suspects)
        if len(seats) == 1:
            return suspects[seats[0]]
        four = self.count.theirs.four * (watched in seats)
        due = self.called_at + (self.rules.beat_length - LONGEST_WAKE) * (1 - four)
        if view.clock < due:
            return jp.Wait(max(0, due - view.clock - 0.3))
        return suspects[watched if four else rng.choice([s for s in seats if s != watched])]
