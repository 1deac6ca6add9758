"""A team that uses up Champion's spare suspects, and then builds a four on cards it cannot see.

It steers the passes as `Squeezer` does, but for one forced four at a time:

1. Each four is caught, and Champion spends a suspect to see the two new cards, until none is spare.
2. The next catch deals cards that stay hidden. Their owner names them to its team by a sign change.
3. A four is forced in the suit of a hidden card. It is never certain, so it is left standing.
4. A certain four is forced on another seat, and the team calls for the first. Champion spends the
   beat's suspect on the one that it is sure of.

If other seats have hidden cards too, it may skip the last step and take its chance among them.
Each forced four takes eight cards of a suit, which a table of four seldom has in play.
"""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import jackpot as jp
from support.rivals.squeezer import (
    EMPTY,
    HOPE_LEFT,
    MISSING,
    SUITS,
    WORTH,
    OpenTable,
    Squeezer,
    aged,
    distance,
    may_be_four,
    plus,
    primed,
)

PAIRS = tuple(combinations_with_replacement(range(4), 2))  # Each is named by one tell.
WANTED = (1, 4, 3, 0, 0)  # Of one suit, in the seats from the one that gives the fifth card.
IN_SIGHT = 16  # The cost of planning a certain four when a hidden one is needed.
SPOILED = 30  # The cost of a catch that loses the hidden cards of the plan.
EXPOSED = 1  # The cost of each lap for which a Champion has a four that it could sign.
DEPTH, WIDTH = 8, 5  # Of the search, in this team's passes and in positions kept.
LAST_LAPS = 5  # Of a round, in which an even chance is better than waiting.
LASTING = 7  # Seconds for which a sign must still be good, to outlast a late pass.
LATE = 4  # The first slot of a pass that hands over a four.


@cache
def risks(shown):
    """Champion's odds of three cards in each suit, for a hand of which it knows so much."""
    hidden = max(0, 4 - sum(shown))
    return tuple(
        comb(hidden, 3 - held) * 3 ** (hidden - 3 + held) if 0 <= 3 - held <= hidden else 0
        for held in shown
    )


@cache
def champions_pass(hand, ages, risk):
    def cost(suit):
        held = min(4, hand[suit])
        hope = HOPE_LEFT ** ages[suit] if held < 4 else 1
        return risk[suit], (WORTH[held] - WORTH[held - 1]) * hope

    return min((suit for suit in range(4) if hand[suit]), key=cost)


def changed(hands, seat, suit, cards):
    return (*hands[:seat], plus(hands[seat], suit, cards), *hands[seat + 1 :])


def hidden_four(hands, shown, seat):
    """The seat of this one's team that has a four of which Champion is not sure."""
    team = range(seat % 2, len(hands), 2)
    return next((each for each in team if max(hands[each]) >= 4 > max(shown[each])), None)


def cost(hands, shown, plan, standing):
    """How far the team is from forcing a four of the plan's suit on the plan's seat."""
    seat, suit = plan
    held = tuple(
        0 if each == standing and hand[suit] >= 4 else hand[suit] for each, hand in enumerate(hands)
    )
    in_sight = standing is None and hands[seat][suit] <= shown[seat][suit]
    return distance(held, (seat - 2) % len(hands), WANTED) + IN_SIGHT * in_sight


def best_plan(hands, shown, seat):
    """Its cost, the seat that is to get a four, and the suit."""
    standing = hidden_four(hands, shown, seat)
    seats = [each for each in range(seat % 2, len(hands), 2) if each != standing]
    plans = [(each, suit) for each in seats for suit in range(4)]
    return min((cost(hands, shown, plan, standing), plan) for plan in plans)


def collecting(hands, shown, ages, seat):
    """The suit that the Champion in this seat will pass."""
    return champions_pass(hands[seat], ages[seat], risks(shown[(seat + 1) % len(hands)]))


def best_pass(hands, shown, ages, seat, exposed, answer):
    """A beam search through this team's passes and Champion's answers."""
    players, standing = len(hands), hidden_four(hands, shown, seat)
    target, wanted = plan = best_plan(hands, shown, seat)[1]
    unseen = standing is None and hands[target][wanted] > shown[target][wanted]
    kept = target if unseen else standing  # The seat that must not be caught.
    beam = [(0, 0, None, hands, shown, ages)]
    for _ in range(DEPTH):
        champion, partner, found = (seat + 1) % players, (seat + 2) % players, {}
        for _, past, opening, hands, shown, ages in beam:
            for suit in range(4):
                if hands[seat][suit] in (0, 4):
                    continue
                older = list(ages)
                older[champion] = aged(ages[champion], suit)
                after = changed(changed(hands, seat, suit, -1), champion, suit, 1)
                given = answer(after, shown, older, champion)
                after = changed(changed(after, champion, given, -1), partner, given, 1)
                seen = changed(changed(shown, seat, suit, -1), partner, given, 1)
                first, spent = suit if opening is None else opening, past
                if after[partner][given] >= 4:
                    if partner != kept or seen[partner][given] < 4:
                        return first
                    spent += SPOILED
                spent += exposed * (4 in after[champion])
                now = cost(after, seen, plan, standing)
                found.setdefault(after, (spent + now, spent + now / 8, first, after, seen, older))
        if not found:
            break
        beam, seat = sorted(found.values())[:WIDTH], partner
    return beam[0][2]


class Drainer(Squeezer):
    """Keeps two tables: what its team knows, and what Champion does."""

    def __init__(self, rng):
        super().__init__(rng)
        self.public, self.shown = None, ()
        self.drawn = None  # The cards that this seat has yet to name to its team.
        self.handed_over = None  # The seat that has just been given a certain four.

    def hear(self, event, view):
        self.public = self.public or OpenTable(view.rules.players, view.seat)
        match event:
            case jp.SignChanged() if event.team is view.team:
                for suit in PAIRS[view.tells.index(event.sign[0])]:
                    self.table.hands[event.seat] = plus(self.table.hands[event.seat], suit, 1)
                return
            case jp.Passed():
                late = (self.table.clock.slot(event.at) or 0) >= LATE and not self.cued
                ours = jp.team_of(event.to) is view.team
                forced = late and ours and 3 in self.public.hands[event.to]
                self.handed_over = event.to if forced else None
            case jp.Suspected():
                if event.target == view.seat:
                    self.drawn = event.drawn
                if event.target == self.handed_over:
                    self.handed_over = None
            case jp.Dealt():
                self.drawn = self.handed_over = None
        self.public.hear(event)
        super().hear(event, view)

    def squeeze(self, view, hands):
        players, me, public = view.rules.players, view.seat, self.public
        shown = list(public.hands)
        for seat, cards in public.unnamed.items() if public.seen is not None else ():
            shown[seat] = plus(shown[seat], public.seen, cards)
        self.shown = shown = tuple(
            hand if seat % 2 == me % 2 else EMPTY for seat, hand in enumerate(shown)
        )
        drawn, self.drawn = self.drawn, None
        if drawn and view.may_set_sign and max(view.suspects_left[1 - me % 2 :: 2]) <= 1:
            pair = tuple(sorted(SUITS.index(card.suit) for card in drawn))
            return jp.SetSign(me, [view.tells[PAIRS.index(pair)]])
        standing = hidden_four(hands, shown, me)
        if standing is None:
            return None
        others = [seat for seat in range(me % 2, players, 2) if seat != standing]
        certain = {seat for seat in others if max(shown[seat]) >= 4 or seat == self.handed_over}
        return self.strike(view, hands, standing, others, certain)

    def strike(self, view, hands, standing, others, certain):
        """Call when another seat would draw the suspect, which it must have fired a tell to do."""
        me, rules = view.seat, view.rules
        decoys = {s for s in others if may_be_four(self.shown[s], False) and view.tells_left[s]}
        ending = view.passes > (rules.passes_per_player - LAST_LAPS) * rules.players
        gamble = len(decoys) >= (1 if ending else 2)
        giver, given = (view.holder - 1) % rules.players, (view.holder + 1) % rules.players
        coming = given in others and not self.cued and primed(hands, giver) is not None
        signed = {each.seat: each.until - view.clock for each in self.signer.ready(view)}
        covered = certain & signed.keys() or (gamble and decoys <= signed.keys())
        if me != standing and standing in signed and covered:
            return jp.Call(me, standing)
        soon = coming and self.table.clock.slot(view.clock) >= LATE - 1
        firing = {given} if soon else certain or (decoys if gamble else set())
        due = firing and me in {standing, *firing} and signed.get(me, 0) < (LASTING if soon else 1)
        if due and view.tells_left[me] and view.tells_left[standing] + (standing in signed):
            return jp.Fire(me, view.sign[0])
        return jp.Wait(0) if coming else None  # A wake that is due comes sooner than a reaction.

    def stuck(self, hands, seat):
        return best_plan(hands, self.shown, seat)[0] >= MISSING + IN_SIGHT

    def give(self, view, hands):
        if view.holder != view.seat:
            return None
        if wait := self.count.hold(view):
            return wait
        exposed = EXPOSED if view.tells_left[view.seat - 1] else 0
        suit = best_pass(hands, self.shown, self.table.ages, view.seat, exposed, self.answer(view))
        return self.pass_of(view, suit)

    def answer(self, view):
        return collecting
