"""Pairs of first states that look alike from one seat, and differ wherever else they can."""

from collections.abc import Mapping
from random import Random

import attrs

from jackpot.engine.dealing import HAND_SIZE, hand_size, shuffle
from jackpot.engine.opening import arrange, new_game
from jackpot.engine.passing import FOUR, four_in
from jackpot.engine.reducer import apply
from jackpot.engine.state import GameState
from jackpot.model.actions import Action, Call, Deal, Tick
from jackpot.model.cards import DECK, Card, Hand, Suit, sort_cards
from jackpot.model.rules import Rules
from jackpot.model.seats import next_seat, opponents, team_of
from jackpot.model.tells import Sign, Tell
from jackpot.testing.script import action_code, literal, rules_code

TELLS = (Tell.SIP, Tell.YAWN, Tell.NOD)
"""So few that two seeds soon deal a seat the same sign."""

_LONG_AGO = 200


@attrs.frozen
class Opening:
    """A game's first state: a new game, or with ``hands`` a round in play.

    Its clock is 0 and it has no events, so that every host counts time and news from it alike.
    """

    rules: Rules
    seed: int
    hands: tuple[Hand, ...] = ()
    signs: tuple[Sign, ...] = ()
    stock: tuple[Card, ...] = ()
    """The top of the stock."""
    past: tuple[Action, ...] = ()
    """What has been done since, each action longer ago than any window or beat lasts."""

    def state(self) -> GameState:
        if self.hands:
            state = arrange(
                self.rules,
                self.hands,
                signs=self.signs,
                stock=self.stock,
                tells=TELLS,
                seed=self.seed,
                clock=self._times.start,
            )
        else:
            state = new_game(self.rules, seed=self.seed, tells=TELLS)
        for clock, action in self._steps:
            state = apply(state, action, clock)
        return state

    def code(self) -> list[str]:
        """Lines that leave the same in ``state``."""
        rules, rest = rules_code(self.rules), f"seed={self.seed}, tells={literal(TELLS)}"
        lines = [f"state = jp.new_game({rules}, {rest})"]
        if self.hands:
            hands = ", ".join(map(_cards_code, self.hands))
            stock = f", stock={_cards_code(self.stock)}" if self.stock else ""
            lines = [
                f"state = jp.arrange({rules}, [{hands}],",
                f"    signs={literal(self.signs)}{stock}, {rest}, clock={self._times.start})",
            ]
        return lines + [f"state = jp.apply(state, {action_code(a)}, {at})" for at, a in self._steps]

    @property
    def _times(self) -> range:
        return range(-_LONG_AGO * len(self.past), 1, _LONG_AGO)

    @property
    def _steps(self) -> list[tuple[int, Action]]:
        if not self.hands and not self.past:
            return []
        return list(zip(self._times, (*self.past, Tick()), strict=True))


def _cards_code(cards: tuple[Card, ...]) -> str:
    return f'"{" ".join(map(str, cards))}"'


def new_games(rng: Random, rules: Rules, observer: int, misfires: int = 0) -> list[Opening]:
    """Two games that deal the observer the same: at once, or after the other team's misfires."""
    call = Call(*opponents(observer, rules.players)[:2])
    past: tuple[Action, ...] = (Deal(), *(call, Deal()) * misfires) if misfires else ()
    seeds = _seeds(rng, rules, observer, deal=misfires + 1, dealer=misfires % rules.players)
    return [Opening(rules, seed, past=past) for seed in seeds]


def rounds_in_play(
    rng: Random, rules: Rules, observer: int, dealer: int, shown: Mapping[int, bool]
) -> list[Opening]:
    """Two first rounds, after which the second deals give the observer the same as well.

    :param shown: Seats whose hands will be shown, so must match, and whether each has a four.
    """
    deck = rng.sample(DECK, len(DECK))
    sizes = [hand_size(seat, dealer) for seat in range(rules.players)]
    whole = {observer: False, **shown}
    common = {seat: _take(rng, deck, sizes[seat], whole[seat]) for seat in whole}
    # Every other hand has one card in both games, to pass to someone who will see it.
    common |= {seat: [deck.pop()] for seat in range(rules.players) if seat not in whole}
    stock = (deck.pop(), deck.pop()) if whole[observer] else ()  # What it draws if it is caught.
    has_four_in = [rng.randrange(2) for _ in sizes]
    own, others = rng.choice(TELLS), rng.sample(TELLS, 2)
    openings = []
    seeds = _seeds(rng, rules, observer, deal=2, dealer=next_seat(dealer, rules.players))
    for game, seed in enumerate(seeds):
        left, hands = rng.sample(deck, len(deck)), []
        for seat, size in enumerate(sizes):
            if has_four_in[seat] == game:
                left.sort(key=lambda card: card.suit is common[seat][0].suit)
            hand = common[seat] + [left.pop() for _ in range(size - len(common[seat]))]
            hands.append(sort_cards(hand))
            rng.shuffle(left)
        signs = [(others[game],)] * 2
        signs[team_of(observer)] = (own,)
        openings.append(Opening(rules, seed, tuple(hands), tuple(signs), stock))
    return openings


def _take(rng: Random, deck: list[Card], size: int, four: bool) -> list[Card]:
    """Take a hand out of the deck, with a four or without."""
    suit = rng.choice(list(Suit))
    hand = [card for card in deck if card.suit is suit][:FOUR] if four else []
    rest = [card for card in deck if card not in hand]
    while bool(four_in(taken := hand + rng.sample(rest, size - len(hand)))) != four:
        pass
    deck[:] = [card for card in deck if card not in taken]
    return taken


def _seeds(rng: Random, rules: Rules, seat: int, deal: int, dealer: int) -> tuple[int, int]:
    """Two seeds that deal a seat the same hand and sign, and the other team different signs.

    Any pair will do, so as with shared birthdays a few thousand tries are enough.
    """
    tried: dict[tuple[frozenset[int], Sign], tuple[int, Sign]] = {}
    team = team_of(seat)
    while True:
        seed = rng.getrandbits(32)
        deck, *signs = shuffle(seed, deal, TELLS)
        hand = deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]
        if seat == dealer:
            hand.append(deck[rules.players * HAND_SIZE])
        earlier, sign = tried.setdefault((frozenset(hand), signs[team]), (seed, signs[team.other]))
        if sign != signs[team.other]:
            return earlier, seed
