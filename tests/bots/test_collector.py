"""The plain way to play, with every shape of hand."""

from itertools import combinations_with_replacement
from random import Random

import jackpot as jp
from jackpot.bots import Collector


def holders():
    """Seat 0's view with five cards, for every shape of hand."""
    for suits in combinations_with_replacement(jp.Suit, 5):
        hand = [jp.Card(rank, suit) for rank, suit in enumerate(suits, 2)]
        rest = [card for card in jp.DECK if card not in hand]
        hands = [hand, rest[0:16:4], rest[1:16:4], rest[2:16:4]]
        yield jp.observe(jp.arrange(jp.Rules(players=4), hands), 0)


def test_a_collector_signs_with_every_four_and_otherwise_passes_any_card_of_a_shortest_suit():
    for view in holders():
        answers = {Collector(Random(seed)).act(view, ()) for seed in range(40)}
        if jp.four_in(view.hand):
            assert answers == {jp.Fire(0, view.sign[0])}
        else:
            suits = [card.suit for card in view.hand]
            shortest = min(map(suits.count, suits))
            spare = [card for card in view.hand if suits.count(card.suit) == shortest]
            assert answers == {jp.Pass(0, card) for card in spare}
