"""A team that forces two fours out of Champion on successive passes, and calls between them.

Champions show every hand of this team at the deal, and their holds name each card that they are
given. This team does the same, so every suit at the table is public. Champion's passes follow from
its hand, so a short search can steer four neighbouring seats to this, for any two suits::

    Champion HHHH -> first HHHS -> Champion SSSS -> second SSSx

A fifth heart is then forced through to the first seat, which passes its spade before it is caught.
Its four is now uncertain until the next Champion's pass, which is the second seat's fourth spade.
The team calls at once, and two Champions who each know of a four race for one suspect. Tells
fired just before that pass start the wrong one's reaction early, so it wins more than a coin would.

The position takes sixteen cards of two suits, which a table of four hardly ever has in play.
"""

from functools import cache, lru_cache
from itertools import permutations
from math import inf

import jackpot as jp
from jackpot.bots import NeighbourCount, Signer
from jackpot.bots.counting.hold_clock import HoldClock

SUITS = tuple(jp.Suit)
EMPTY = (0, 0, 0, 0)
WORTH = (0, 0.08, 0.35, 1, 3)  # To Champion, of so many cards of a suit.
HOPE_LEFT, OLDEST = 0.3, 4  # Its hope of a suit fades with each lap in which none comes.
GREETING = 3  # Each Champion's first passes, which name nothing.

# The cards wanted of each suit, in the five seats from the one that gives the fifth heart.
FIRST, SECOND = (1, 4, 3, 0, 0), (0, 0, 1, 4, 3)
MISSING = 25  # The cost of a card that is not to be had, where moving one by a seat costs 1.
SPOILED = 15  # The cost of a four that comes alone, and so is caught.
EXPOSED = 3  # The cost of each lap for which a Champion has a four that it could sign.
DEPTH, WIDTH = 8, 8  # Of the search, in this team's passes and in positions kept.
RESERVE = 2  # The team's suspects that are never spent on a look.
LOOKING_LAPS = 2  # Later in a round, it looks only at a cue.
LEAD = 0.3  # Seconds by which the noise comes before the second Champion's slot.
FRESH = 8  # Seconds for which a tell is sure to last until the call.


def shape(cards):
    suits = [card.suit for card in cards]
    return tuple(map(suits.count, SUITS))


@cache
def plus(hand, suit, cards):
    """The cards known after a gain or loss. The loss of an unknown suit may be of any."""
    if suit is None:
        return tuple(max(0, held + min(0, cards)) for held in hand)
    return tuple(max(0, held + cards * (each == suit)) for each, held in enumerate(hand))


@cache
def aged(ages, suit):
    return tuple(0 if each == suit else min(OLDEST, age + 1) for each, age in enumerate(ages))


@lru_cache(100_000)
def champions_pass(hand, ages, barred):
    def cost(suit):
        held = min(4, hand[suit])
        hope = HOPE_LEFT ** ages[suit] if held < 4 else 1
        return suit == barred, (WORTH[held] - WORTH[held - 1]) * hope

    return min((suit for suit in range(4) if hand[suit]), key=cost)


@lru_cache(200_000)
def distance(held, start, wanted):
    """How far the cards of one suit must travel. A Champion never gives up a four."""
    players = len(held)
    spare = [held[(start + place) % players] for place in range(players)]
    for place in range(1, players, 2):
        if spare[place] >= 4 and wanted[place : place + 1] != (4,):
            spare[place] -= 4
    for place, cards in enumerate(wanted):
        spare[place % players] -= cards
    total = owed = 0
    for step in range(2 * players):
        place = (4 - step) % players
        owed -= spare[place]
        spare[place], owed = max(0, -owed), max(0, owed)
        total += owed
    return total + MISSING * owed


def cost(hands, plan):
    start, first, second = plan
    suits = tuple(zip(*hands, strict=True))
    return distance(suits[first], start, FIRST) + distance(suits[second], start, SECOND)


def primed(hands, seat):
    """The suit that this seat could pass, to force a four on its next partner."""
    champion, partner = hands[(seat + 1) % len(hands)], hands[(seat + 2) % len(hands)]
    for suit in range(4):
        if champion[suit] >= 4 and partner[suit] == 3:
            return suit
    return None


def may_be_four(hand, holder):
    """Whether the cards that are not known could make one."""
    return max(hand) + holder >= sum(hand)


def best_plan(hands, seat):
    """The seat that is to give the fifth card, and the two suits."""
    starts = range(seat % 2, len(hands), 2)
    plans = [(start, *suits) for start in starts for suits in permutations(range(4), 2)]
    return min(plans, key=lambda plan: cost(hands, plan))


def best_pass(hands, ages, seat, exposed):
    """A beam search through this team's passes and Champion's answers."""
    players, plan = len(hands), best_plan(hands, seat)
    beam = [(0, 0, None, hands, ages)]
    for _ in range(DEPTH):
        champion, partner, found = (seat + 1) % players, (seat + 2) % players, {}
        for _, past, opening, hands, ages in beam:
            barred = hands[partner].index(3) if 3 in hands[partner] else None
            for suit in range(4):
                if hands[seat][suit] in (0, 4):
                    continue
                after, older = list(hands), list(ages)
                older[champion] = aged(ages[champion], suit)
                five = plus(hands[champion], suit, 1)
                given = champions_pass(five, older[champion], barred)
                after[seat] = plus(hands[seat], suit, -1)
                after[champion] = plus(five, given, -1)
                after[partner] = plus(hands[partner], given, 1)
                first, spent = suit if opening is None else opening, past
                if given == barred:
                    follow = primed(after, partner)
                    if follow not in (None, given) and after[partner][follow]:
                        return first
                    spent += SPOILED
                spent += exposed * (4 in after[champion])
                after = tuple(after)
                now = cost(after, plan)
                found.setdefault(after, (spent + now, spent + now / 8, first, after, older))
        if not found:
            break
        beam, seat = sorted(found.values())[:WIDTH], partner
    return beam[0][2]


class OpenTable:
    """The cards that everyone knows each seat to hold, by suit. Each is named one pass late."""

    def __init__(self, players, seat):
        self.players, self.seat = players, seat
        self.clock, self.passes = HoldClock(), 0
        self.deal()

    def deal(self):
        self.hands, self.ages = [EMPTY] * self.players, [EMPTY] * self.players
        self.unnamed, self.seen = {}, None  # Who gains or loses the last card, and its suit.

    @property
    def greeted(self):
        return self.passes >= GREETING * self.players // 2

    def hear(self, event):
        match event:
            case jp.Dealt():
                self.deal()
            case jp.Suspected():
                self.hands[event.target] = shape(set(event.hand) - set(event.lost))
                self.unnamed.pop(event.target, None)
            case jp.Passed():
                slot, theirs = self.clock.slot(event.at), (event.seat - self.seat) % 2
                named = slot is not None and slot < 8 and (self.greeted or not theirs)
                self.settle(slot % 4 if named else None)
                self.passes += theirs
                self.unnamed = {event.seat: -1, event.to: 1}
                self.seen = SUITS.index(event.card.suit) if event.card else None
                if 5 in self.hands[event.seat]:  # No need to name it.
                    self.settle(self.hands[event.seat].index(5))
        self.clock.hear(event)

    def settle(self, suit):
        for seat, cards in self.unnamed.items():
            self.hands[seat] = plus(self.hands[seat], suit, cards)
            if cards > 0:
                self.ages[seat] = aged(self.ages[seat], suit)
        self.unnamed = {}

    def hidden(self, seat, holder):
        """Whether a suspect would show more than the next hold will name."""
        return sum(self.hands[seat]) + self.unnamed.get(seat, 0) < 4 + (seat == holder)

    def known(self, view):
        """The hands, with what only this seat has seen."""
        hands = list(self.hands)
        if self.seen is not None:
            for seat, cards in self.unnamed.items():
                hands[seat] = plus(hands[seat], self.seen, cards)
        hands[self.seat] = shape(view.hand)
        return tuple(hands)


class Squeezer:
    """Feeds two Champions a four each, and catches those only when a cue would let them score."""

    def __init__(self, rng):
        self.signer, self.count = Signer(), NeighbourCount()  # The count times its holds.
        self.table, self.fired_at, self.cued = None, {}, False

    def act(self, view, news):
        self.table = self.table or OpenTable(view.rules.players, view.seat)
        self.signer.update(view, news)
        self.count.update(view, news)
        for event in news:
            self.hear(event, view)
        hands = self.table.known(view)
        if view.beat:
            return self.in_beat(view, hands)
        if view.phase is not jp.Phase.PLAYING:
            return None
        return self.squeeze(view, hands) or self.suspect(view, hands) or self.give(view, hands)

    def hear(self, event, view):
        self.table.hear(event)
        match event:
            case jp.Fired():
                self.fired_at[event.seat] = event.at
                self.cued |= jp.team_of(event.seat) is not view.team
            case jp.SignChanged():
                self.cued = True
            case jp.Passed():
                self.cued = False
            case jp.Dealt():
                self.fired_at, self.cued = {}, False

    def squeeze(self, view, hands):
        players, me = view.rules.players, view.seat
        fours = [seat for seat in range(me % 2, players, 2) if max(hands[seat]) >= 4]
        signed = [each.seat for each in self.signer.ready(view)]
        if len(fours) > 1 and view.holder in fours and view.holder in signed:
            return None if view.holder == me else jp.Call(me, view.holder)
        if view.holder == me:
            follow = primed(hands, me)
            ready = me in fours and follow is not None and hands[me][follow] == 1
            return self.pass_of(view, follow) if ready and not self.table.unnamed else None
        return None if self.cued else self.prepare(view, hands, fours)

    def prepare(self, view, hands, fours):
        """While the two forced passes are on their way, sign for both fours and stay alert."""
        players, me = view.rules.players, view.seat
        for first in range(me % 2, players, 2):
            stage, follow = (view.holder - first + 1) % players, primed(hands, first)
            forced = first in fours or primed(hands, first - 2) is not None
            if stage > 2 or follow is None or not forced:
                continue
            if me in (first, (first + 2) % players):
                due = view.clock - self.fired_at.get(me, -inf) > FRESH
            else:
                due = stage == 2 and self.table.clock.slot(view.clock + LEAD) == follow
            # A wake that is already due comes sooner than a reaction.
            return jp.Fire(me, view.sign[0]) if due and view.tells_left[me] else jp.Wait(0)
        return None

    def suspect(self, view, hands):
        """Catch a four that may be called or that holds up every plan, or look at hidden cards."""
        me, table = view.seat, self.table
        if not view.suspects_left[me]:
            return None
        theirs = jp.opponents(me, view.rules.players)
        fours = [seat for seat in theirs if max(hands[seat]) >= 4]
        if fours and (self.cued or self.stuck(hands, me)):
            return jp.Suspect(me, fours[0])
        left = view.suspects_left[me % 2 :: 2]
        if sum(left) <= RESERVE or view.suspects_left[me] < max(left) or not table.greeted:
            return None
        early = view.passes <= LOOKING_LAPS * view.rules.players
        for seat in theirs:
            threat = self.cued and may_be_four(hands[seat], seat == view.holder)
            if (early or threat) and table.hidden(seat, view.holder):
                return jp.Suspect(me, seat)
        return None

    def stuck(self, hands, seat):
        return cost(hands, best_plan(hands, seat)) >= 2 * MISSING

    def in_beat(self, view, hands):
        def odds(action):
            seat, hand = action.target, hands[action.target]
            possible = may_be_four(hand, seat == view.holder)
            return max(hand) >= 4, possible, max(hand), self.fired_at.get(seat, -inf)

        suspects = [action for action in jp.legal_actions(view) if isinstance(action, jp.Suspect)]
        return max(suspects, key=odds, default=None)

    def give(self, view, hands):
        if view.holder != view.seat:
            return None
        if wait := self.count.hold(view):
            return wait
        exposed = EXPOSED if view.tells_left[view.seat - 1] else 0
        return self.pass_of(view, best_pass(hands, self.table.ages, view.seat, exposed))

    def pass_of(self, view, suit):
        return jp.Pass(view.seat, next(card for card in view.hand if card.suit is SUITS[suit]))
