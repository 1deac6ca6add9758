"""One seat's observation and legal actions, as numbers. Saved policies depend on every one.

A step changes few of the numbers, so the encoder keeps them, and rewrites those that the news or
the clock has touched. It stores suits and tells in their fixed order, so that a new numbering moves
nothing: one NumPy ``take`` puts them in the seat's order, and that also makes the new array that is
handed out. The tests hold it, to the bit, to a plain version that works everything out afresh.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jackpot.engine import legality
from jackpot.engine.calling import in_time
from jackpot.engine.passing import four_in
from jackpot.engine.signing import rest_of_sign
from jackpot.model.cards import Card, Hand, Suit
from jackpot.model.events import Dealt, Event, Fired, Passed, SignChanged, Suspected
from jackpot.model.phases import PLAYING
from jackpot.model.rules import Rules
from jackpot.model.seats import SEAT_TEAMS, SIDES, Team
from jackpot.model.tells import Tell
from jackpot.model.time import to_ms
from jackpot.rl.encoding import Encoding, Features, Mask
from jackpot.views.view import Observation

Order: TypeAlias = NDArray[np.intp]

FULL_HAND = 5
FULL_SUIT = 13
HALF_FADED_MS = 2000

_FLOAT32 = np.dtype(np.float32)
_ZERO = array("f", [0])
_SUITS = {suit: place for place, suit in enumerate(Suit)}
_ONE_SUIT = [array("f", [suit is other for other in Suit]) for suit in Suit]
_BY_SUIT = "hand discard seen given received returned last_given last_received shown"


class Holding(NamedTuple):
    """All that follows from how many cards of each suit a hand has."""

    suits: list[Suit]
    order: Order
    """For each number before ``last_tell``, where it is stored."""
    numbers: Any
    """The blocks ``hand`` and ``four``."""
    suits_held: int


class LegalActions(NamedTuple):
    """The legal actions, in two forms."""

    numbers: frozenset[int]
    mask: Mask


class Layout:
    """What all encoders under the same rules share."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.encoding = rules, Encoding(rules)
        self.start = {name: block.start for name, block in self.encoding.features.items()}
        """Where each block begins."""
        self.word_length = len(rules.letters)
        self.most_passes = rules.passes_per_player * rules.players
        self.beat_ms, self.window_ms = to_ms(rules.beat_length), to_ms(rules.call_window)
        self.holdings: dict[tuple[Suit, ...], Holding] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return layout_of, (self.rules,)

    def holding(self, view: Observation) -> Holding:
        held = [card.suit for card in view.hand]
        suits = sorted(Suit, key=held.count, reverse=True)
        order = np.arange(self.start["last_tell"])
        for name in _BY_SUIT.split():
            rows = order[self.encoding.features[name]].reshape(-1, len(Suit))
            rows[:] = rows[:, [_SUITS[suit] for suit in suits]]
        numbers = [*(held.count(suit) / FULL_HAND for suit in Suit), four_in(view.hand) is not None]
        return Holding(suits, order, array("f", numbers), suits_held=len(set(held)))


@lru_cache(maxsize=64)
def layout_of(rules: Rules) -> Layout:
    return Layout(rules)


@lru_cache(maxsize=1024)
def _legal_actions(layout: Layout, *, passing: bool, **allowed: bool) -> list[LegalActions]:
    """For each number of suits that can be passed. Other kinds of action are legal all or none."""
    names = [name.partition("_") for name in layout.encoding.actions]
    others = [kind == "wait" or allowed.get(kind, False) for kind, _, _ in names]
    passes = [number for number, (kind, _, _) in enumerate(names) if kind == "pass"]
    masks = [np.array(others, np.int8) for _ in range(len(passes) + 1)]
    for suits, mask in enumerate(masks):
        mask[passes[:suits]] = passing
    return [LegalActions(frozenset(np.flatnonzero(mask).tolist()), mask) for mask in masks]


@lru_cache(maxsize=4096)
def _tell_order(layout: Layout, first: tuple[int, ...]) -> tuple[list[int], Order]:
    """The table's tells with these first, and where ``last_tell`` and ``fired`` are then stored."""
    places = list(dict.fromkeys([*first, *range(layout.rules.table_tells)]))
    stored = np.arange(layout.start["last_tell"], layout.encoding.size).reshape(-1, len(places))
    return places, stored[:, places].ravel()


class Encoder:
    """One seat's observation and legal actions, kept up to date."""

    view: Observation
    seats: list[int]
    """This seat, then the others in the order of passing."""
    suits: list[Suit]
    """Longest in the hand first. Equals stay in the order of `Suit`."""
    tell_places: list[int]
    """Places in the view's tells: the sign's, from the one to fire next, then the others."""
    legal: frozenset[int]
    """The numbers of the legal actions."""

    def __init__(self, view: Observation) -> None:
        layout, players = layout_of(view.rules), view.rules.players
        self._layout, self._start = layout, layout.start
        self._seat, self.seats = view.seat, [*range(view.seat, players), *range(view.seat)]
        self._places = {seat: place for place, seat in enumerate(self.seats)}
        own_team = [seat for seat in self.seats if SEAT_TEAMS[seat] is view.team]
        self._team_places = {seat: place for place, seat in enumerate(own_team)}
        self._team = view.team
        self._numbers = _ZERO * layout.encoding.size
        self._order = np.arange(layout.encoding.size)
        self._moments: dict[int, int] = {}
        """For each recency that is not 0, its place and its time in milliseconds."""
        # The parts of the view from which the numbers were last written. None has them rewritten.
        self._hand: Hand | None = None
        self._holder: int | None = None
        self._table: object = None
        self._tells_left: object = None
        self._suspects_left: object = None
        self._log: tuple[Fired, ...] = ()
        self._sign: object = None
        self._signed: object = None
        self._allowed: object = None
        self._forget_tells(view.tells)
        self._forget_news()
        self.suits, self.tell_places = [], []
        self.update(view, ())

    def features(self) -> Features:
        return np.frombuffer(self._numbers, _FLOAT32).take(self._order)

    def mask(self) -> Mask:
        return self._mask.copy()

    def update(self, view: Observation, news: Sequence[Event]) -> None:
        """Take in the seat's next view, and its news since the last."""
        self.view = view
        numbers, start, layout, beat = self._numbers, self._start, self._layout, view.beat
        for event in news:
            if type(event) is not Passed:
                self._hear(event)
                continue
            self._moments[start["pass_recency"]] = to_ms(event.at)
            if event.card is not None:
                self._passed(event.seat, event.card)

        if view.hand != self._hand:
            self._read_hand(view)
        if view.holder != self._holder:
            for seat, value in (self._holder, 0), (view.holder, 1):
                if seat is not None:
                    numbers[start["holder"] + self._places[seat]] = value
            self._holder = view.holder
        numbers[start["passes"]] = view.passes / layout.most_passes
        numbers[start["moves"]] = view.moves / layout.rules.max_moves
        if (table := (view.phase, beat, view.named, view.score, view.discard)) != self._table:
            self._table, self._allowed = table, None
            self._read_table(view)
        if view.tells_left != self._tells_left:
            self._tells_left = view.tells_left
            self._write_seats(start["tells_left"], view.tells_left, layout.rules.tells_per_round)
        if view.suspects_left != self._suspects_left:
            self._suspects_left, whole = view.suspects_left, layout.rules.suspects_per_round or 1
            self._write_seats(start["suspects_left"], view.suspects_left, whole)
        if view.tell_log != self._log or view.tells != self._tells:
            self._read_tells(view)
        if (sign := (view.sign, view.sign_since)) != self._sign:
            self._sign = sign
            self._read_sign(view)
        if view.signed != self._signed:
            self._signed = view.signed
            self._clear("signed", "signed_time")
        allowed = view.tells_left[self._seat], view.suspects_left[self._seat], view.may_set_sign
        if allowed != self._allowed:
            self._allowed = allowed
            self._read_legal(view)
        refused = legality.why_not_pass(self._seat, view.holder, beat)
        self.legal, self._mask = self._legal_by_suits[0 if refused else self._suits_held]

        now = to_ms(view.clock)
        for place, at in self._moments.items():
            numbers[place] = HALF_FADED_MS / (HALF_FADED_MS + now - at)
        if beat:
            numbers[start["beat_time"]] = (to_ms(beat.ends_at) - now) / layout.beat_ms
        for signed in view.signed:
            place, good = self._team_places[signed.seat], in_time(signed, view.clock)
            left = to_ms(signed.until) - now if good else 0
            numbers[start["signed"] + place] = good
            numbers[start["signed_time"] + place] = left / layout.window_ms

    def _read_hand(self, view: Observation) -> None:
        self._hand, holdings = view.hand, self._layout.holdings
        held = tuple([card.suit for card in view.hand])
        holding = holdings.get(held) or holdings.setdefault(held, self._layout.holding(view))
        place, self._suits_held = self._start["hand"], holding.suits_held
        self._numbers[place : place + len(holding.numbers)] = holding.numbers
        if holding.suits != self.suits:
            self.suits = holding.suits
            self._order[: len(holding.order)] = holding.order

    def _read_table(self, view: Observation) -> None:
        numbers, start, beat = self._numbers, self._start, view.beat
        numbers[start["playing"]] = view.phase is PLAYING
        self._clear("beat", "named")
        if beat:
            numbers[start["beat"] + (beat.team is not self._team)] = 1
            whole = view.rules.suspects_per_beat or 1
            numbers[start["beat_suspects"]] = beat.suspects_left / whole
        if view.named is not None:
            numbers[start["named"] + self._team_places[view.named] - 1] = 1
        side, whole = SIDES[self._seat], self._layout.word_length
        numbers[start["score"]] = view.score[side] / whole
        numbers[start["score"] + 1] = view.score[1 - side] / whole
        self._write_suits(start["discard"], _counts(view.discard), FULL_SUIT)

    def _read_legal(self, view: Observation) -> None:
        beat, own = view.beat, self._seat
        in_round = view.phase not in legality.CLOSED
        self._legal_by_suits = _legal_actions(
            self._layout,
            passing=in_round,
            fire=in_round and not legality.why_not_fire(view.tells_left[own]),
            call=in_round and not legality.why_not_call(beat),
            suspect=in_round and not legality.why_not_suspect(own, view.suspects_left[own], beat),
            sign=view.may_set_sign,
        )

    def _read_tells(self, view: Observation) -> None:
        numbers, start, log = self._numbers, self._start, view.tell_log
        if log[: len(self._log)] != self._log or view.tells != self._tells:
            self._forget_tells(view.tells)
        for event in log[len(self._log) :]:
            place = self._places[event.seat]
            row = place * len(self._tells)
            if before := self._latest.get(event.seat):
                numbers[start["last_tell"] + row + self._tell_places[before]] = 0
            cell = row + self._tell_places[event.tell]
            self._fired[cell] = share = self._fired.get(cell, 0) + 1 / view.rules.tells_per_round
            numbers[start["last_tell"] + cell], numbers[start["fired"] + cell] = 1, share
            self._latest[event.seat] = event.tell
            self._moments[start["tell_recency"] + place] = to_ms(event.at)
            if event.seat == self._seat:
                self._sign = None
        self._log = log
        if self._giveaways:
            self._write_giveaways()

    def _read_sign(self, view: Observation) -> None:
        numbers, start, sign = self._numbers, self._start, view.sign
        rest = rest_of_sign(view.tell_log[view.sign_since :], self._seat, sign)
        self._clear("sign_length", "sign_progress")
        if sign:
            numbers[start["sign_length"] + len(sign) - 1] = 1
            numbers[start["sign_progress"]] = (len(sign) - len(rest)) / len(sign)
        first = tuple(map(self._tell_places.__getitem__, rest + sign))
        places, order = _tell_order(self._layout, first)
        if places is not self.tell_places:
            self.tell_places, self._order[start["last_tell"] :] = places, order

    def _passed(self, giver: int, card: Card) -> None:
        numbers, start, suit = self._numbers, self._start, _SUITS[card.suit]
        self._seen[suit].add(card.rank)
        numbers[start["seen"] + suit] = len(self._seen[suit]) / FULL_SUIT
        if giver == self._seat:
            self._given_ranks[suit].add(card.rank)
            self._given[suit] += 1
            self._write_suits(start["given"], self._given, sum(self._given))
            last = start["last_given"]
        else:
            self._received[suit] += 1
            self._returned[suit] += card.rank in self._given_ranks[suit]
            whole = sum(self._received)
            self._write_suits(start["received"], self._received, whole)
            self._write_suits(start["returned"], self._returned, whole)
            last = start["last_received"]
        numbers[last : last + len(_SUITS)] = _ONE_SUIT[suit]

    def _hear(self, event: Event) -> None:
        if type(event) is Fired:
            self._unchecked[event.seat] = event.tell
            self._numbers[self._start["unchecked"] + self._places[event.seat]] = 1
        elif type(event) is Suspected:
            self._suspected(event)
        elif type(event) is SignChanged:
            place = self._start["sign_recency"] + (event.team is not self._team)
            self._moments[place] = to_ms(event.at)
            if self._giveaways.pop(event.team, None):
                self._write_giveaways()
        elif type(event) is Dealt:
            self._forget_tells(self._tells)
            self._forget_news()
            self._moments[self._start["pass_recency"]] = to_ms(event.at)
            self._see(event.hands[self._seat] or ())

    def _suspected(self, event: Suspected) -> None:
        numbers, start, place = self._numbers, self._start, self._places[event.target]
        kept = tuple([card for card in event.hand if card not in event.lost])
        self._write_suits(start["shown"] + place * len(_SUITS), _counts(kept), FULL_HAND)
        self._moments[start["shown_recency"] + place] = to_ms(event.at)
        numbers[start["caught"] + place], numbers[start["unchecked"] + place] = event.caught, 0
        for card in event.lost:
            self._seen[_SUITS[card.suit]].discard(card.rank)
        self._see(kept + (event.drawn or ()))
        if (tell := self._unchecked.pop(event.target, None)) and event.caught:
            self._giveaways[SEAT_TEAMS[event.target]] = tell
            self._write_giveaways()

    def _see(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self._seen[_SUITS[card.suit]].add(card.rank)
        self._write_suits(self._start["seen"], map(len, self._seen), FULL_SUIT)

    def _write_suits(self, place: int, counts: Iterable[int], whole: int) -> None:
        numbers, (a, b, c, d) = self._numbers, counts
        numbers[place], numbers[place + 1] = a / whole, b / whole
        numbers[place + 2], numbers[place + 3] = c / whole, d / whole

    def _write_seats(self, start: int, counts: Sequence[int], whole: int) -> None:
        for place, seat in enumerate(self.seats, start):
            self._numbers[place] = counts[seat] / whole

    def _write_giveaways(self) -> None:
        for seat, tell in self._latest.items():
            place = self._start["giveaway"] + self._places[seat]
            self._numbers[place] = tell is self._giveaways.get(SEAT_TEAMS[seat])

    def _clear(self, first: str, last: str) -> None:
        """Put 0 in these blocks, and in those between them."""
        start, stop = self._start[first], self._layout.encoding.features[last].stop
        self._numbers[start:stop] = _ZERO * (stop - start)

    def _forget_news(self) -> None:
        self._seen: list[set[int]] = [set(), set(), set(), set()]
        self._given_ranks: list[set[int]] = [set(), set(), set(), set()]
        self._given, self._received, self._returned = [0] * 4, [0] * 4, [0] * 4
        self._unchecked: dict[int, Tell] = {}
        self._giveaways: dict[Team, Tell] = {}
        self._moments.clear()
        self._clear("seen", "caught")
        self._clear("sign_recency", "unchecked")

    def _forget_tells(self, tells: tuple[Tell, ...]) -> None:
        self._tells, self._tell_places = tells, {tell: n for n, tell in enumerate(tells)}
        self._log, self._sign = (), None
        self._latest: dict[int, Tell] = {}
        self._fired: dict[int, float] = {}
        for place in self._places.values():
            self._moments.pop(self._start["tell_recency"] + place, None)
        self._clear("tell_recency", "tell_recency")
        self._clear("giveaway", "fired")


def _counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(_SUITS)
    for card in cards:
        counts[_SUITS[card.suit]] += 1
    return counts
