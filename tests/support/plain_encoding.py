"""Version 1 of the learning encoding, worked out afresh at every step, as the manual defines it.

Saved policies depend on every number here, so none changes. The package's encoder, which rewrites
only what a step has touched, is held to this one.
"""

from math import floor

import attrs

from jackpot import (
    Call,
    Dealt,
    Fire,
    Fired,
    Pass,
    Passed,
    Phase,
    SignChanged,
    Suit,
    Suspect,
    Suspected,
    four_in,
    legal_actions,
    next_seat,
    partners,
    signed_in_time,
    team_of,
)


def to_ms(seconds):
    return floor(seconds * 1000 + 0.5)


_SUITS = tuple(Suit)


class Numbering:
    """One view's numbering. The observation and the action that answers it share it."""

    def __init__(self, view):
        self.view = view
        players = view.rules.players
        self.seats = [view.seat]
        """This seat, then the others in the order of passing."""
        while len(self.seats) < players:
            self.seats.append(next_seat(self.seats[-1], players))
        mates = partners(view.seat, players)
        self.partners = [seat for seat in self.seats if seat in mates]
        self.opponents = [seat for seat in self.seats[1:] if seat not in mates]

        held = [card.suit for card in view.hand]
        self.suits = sorted(_SUITS, key=held.count, reverse=True)
        """Longest in the hand first. Equals stay in the order of `Suit`."""

        own = tuple(e.tell for e in view.tell_log[view.sign_since :] if e.seat == view.seat)
        begun = [n for n in range(1, len(view.sign)) if own[-n:] == view.sign[:n]]
        rest = view.sign[max(begun, default=0) :]
        self.progress = len(view.sign) - len(rest)
        """How many tells of an unfinished sign this seat has just fired."""
        self.tells = list(dict.fromkeys(rest + view.sign + view.tells))
        """The sign's tells, starting with the one to fire next, then the table's others."""


@attrs.frozen
class Showing:
    """The last time that a seat was suspected."""

    at: float
    caught: bool
    kept: tuple


class Memory:
    """It reads only news, so it is the same however that news was split between wakes."""

    def __init__(self, seat):
        self._seat = seat
        self._forget()

    def _forget(self):
        self.held_since = None
        self.seen = set()
        """Cards seen in any hand, and not lost since."""
        self.given = []
        self.received = []
        self.returned = []
        """Cards that this seat passed on, and that came all the way round."""
        self.showings = {}
        self.unchecked = {}
        """The latest tell of each seat that has fired since it was last suspected."""
        self.giveaways = {}
        """The tell that got one of a team caught, until that team changes its sign."""
        self.sign_changes = {}

    def hear(self, news):
        for event in news:
            if type(event) is Passed:
                self._passed(event)
            elif type(event) is Fired:
                self.unchecked[event.seat] = event.tell
            elif type(event) is Suspected:
                self._suspected(event)
            elif type(event) is SignChanged:
                self.sign_changes[event.team] = event.at
                self.giveaways.pop(event.team, None)
            elif type(event) is Dealt:
                self._forget()
                self.held_since = event.at
                self.seen.update(event.hands[self._seat] or ())

    def _passed(self, event):
        self.held_since, card = event.at, event.card
        if card is None:
            return
        self.seen.add(card)
        if event.seat == self._seat:
            self.given.append(card)
        else:
            self.received.append(card)
            if card in self.given:
                self.returned.append(card)

    def _suspected(self, event):
        kept = tuple(card for card in event.hand if card not in event.lost)
        self.showings[event.target] = Showing(event.at, event.caught, kept)
        self.seen.difference_update(event.lost)
        self.seen.update(kept, event.drawn or ())
        tell = self.unchecked.pop(event.target, None)
        if event.caught and tell is not None:
            self.giveaways[team_of(event.target)] = tell


FULL_HAND = 5
FULL_SUIT = 13
HALF_FADED_MS = 2000


def blocks(order, memory):
    """Each block's numbers, all from 0 to 1, by name and in order."""
    return _table(order) | _cards(order, memory) | _signs(order, memory) | _tells(order, memory)


def _table(order):
    view, seats = order.view, order.seats
    rules, beat, teams = view.rules, view.beat, (view.team, view.team.other)
    return {
        "playing": [view.phase is Phase.PLAYING],
        "holder": [seat == view.holder for seat in seats],
        "beat": [beat is not None and beat.team is team for team in teams],
        "beat_time": [_left(order, beat.ends_at, rules.beat_length) if beat else 0],
        "beat_suspects": [beat.suspects_left / (rules.suspects_per_beat or 1) if beat else 0],
        "named": [seat == view.named for seat in order.partners],
        "tells_left": [view.tells_left[seat] / rules.tells_per_round for seat in seats],
        "suspects_left": [view.suspects_left[s] / (rules.suspects_per_round or 1) for s in seats],
        "score": [view.score[team] / len(rules.letters) for team in teams],
        "passes": [view.passes / (rules.passes_per_player * rules.players)],
        "moves": [view.moves / rules.max_moves],
    }


def _cards(order, memory):
    view = order.view
    showings = [memory.showings.get(seat) for seat in order.seats]
    return {
        "hand": _by_suit(order, view.hand, FULL_HAND),
        "four": [four_in(view.hand) is not None],
        "discard": _by_suit(order, view.discard, FULL_SUIT),
        "seen": _by_suit(order, memory.seen, FULL_SUIT),
        "given": _by_suit(order, memory.given, len(memory.given)),
        "received": _by_suit(order, memory.received, len(memory.received)),
        "returned": _by_suit(order, memory.returned, len(memory.received)),
        "last_given": _by_suit(order, memory.given[-1:], 1),
        "last_received": _by_suit(order, memory.received[-1:], 1),
        "pass_recency": [_recency(order, memory.held_since)],
        "shown": [x for s in showings for x in _by_suit(order, s.kept if s else (), FULL_HAND)],
        "shown_recency": [_recency(order, s.at) if s else 0 for s in showings],
        "caught": [s is not None and s.caught for s in showings],
    }


def _signs(order, memory):
    view, rules = order.view, order.view.rules
    in_time = {signed.seat: signed.until for signed in signed_in_time(view)}
    untils = [in_time.get(seat) for seat in (view.seat, *order.partners)]
    changes = [memory.sign_changes.get(team) for team in (view.team, view.team.other)]
    return {
        "sign_length": [len(view.sign) == n + 1 for n in range(rules.max_sign_length)],
        "sign_progress": [order.progress / (len(view.sign) or 1)],
        "signed": [until is not None for until in untils],
        "signed_time": [0 if at is None else _left(order, at, rules.call_window) for at in untils],
        "sign_recency": [_recency(order, at) for at in changes],
    }


def _tells(order, memory):
    view, seats, tells = order.view, order.seats, order.tells
    fired = [0.0] * (len(seats) * len(tells))
    last = fired.copy()
    latest = {}

    def cell(event):
        return seats.index(event.seat) * len(tells) + tells.index(event.tell)

    for event in view.tell_log:
        fired[cell(event)] += 1 / view.rules.tells_per_round
        latest[event.seat] = event
    for event in latest.values():
        last[cell(event)] = 1
    return {
        "tell_recency": [_recency(order, latest[s].at) if s in latest else 0 for s in seats],
        "unchecked": [seat in memory.unchecked for seat in seats],
        "giveaway": [
            seat in latest and latest[seat].tell is memory.giveaways.get(team_of(seat))
            for seat in seats
        ],
        "last_tell": last,
        "fired": fired,
    }


def _by_suit(order, cards, whole):
    suits = [card.suit for card in cards]
    return [suits.count(suit) / whole for suit in order.suits] if suits else (0, 0, 0, 0)


def _left(order, until, whole):
    return (to_ms(until) - to_ms(order.view.clock)) / to_ms(whole)


def _recency(order, at):
    """1 for just now, a half for two seconds ago, and 0 for never."""
    if at is None:
        return 0
    return HALF_FADED_MS / (HALF_FADED_MS + to_ms(order.view.clock) - to_ms(at))


def menu(order):
    """Each action's kind, and its place in the order or, for a sign, its length."""
    numbers = {
        "wait": range(1),
        "pass": range(len(order.suits)),
        "fire": range(len(order.tells)),
        "call": map(order.seats.index, order.partners),
        "suspect": map(order.seats.index, order.opponents),
        "sign": range(1, order.view.rules.max_sign_length + 1),
    }
    return [(kind, number) for kind in numbers for number in numbers[kind]]


def legal_entries(order):
    """Those of the menu that are legal. This defines the mask, as `features` does the rest."""
    entries = {("wait", 0)}
    for action in legal_actions(order.view):
        if type(action) is Fire:
            entries.add(("fire", order.tells.index(action.tell)))
        elif type(action) is Pass:
            entries.add(("pass", order.suits.index(action.card.suit)))
        elif type(action) is Suspect:
            entries.add(("suspect", order.seats.index(action.target)))
        elif type(action) is Call and action.target is not None:
            entries.add(("call", order.seats.index(action.target)))
    if order.view.may_set_sign:
        entries.update(entry for entry in menu(order) if entry[0] == "sign")
    return entries
