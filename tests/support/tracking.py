"""Holding a card tracker's odds against the true hands."""

from bisect import bisect
from statistics import fmean
from typing import NamedTuple

import jackpot as jp
from jackpot.bots import CardTracker

EDGES = (0.02, 0.1, 0.2, 0.4, 0.6, 0.8)


class Band(NamedTuple):
    count: int
    said: float
    true: float


def tracked(record, seat):
    """Each state of a game, with a tracker that has followed it from one seat."""
    cards = CardTracker()
    for _, _, state in record.steps():
        cards.update(jp.observe(state, seat), jp.news(state, seat))
        yield state, cards


def calibration(records, cards=4):
    """The odds on every other seat after every pass, in bands, beside how often they came true."""
    bands = [[] for _ in range(len(EDGES) + 1)]
    for record in records:
        for state, tracker in tracked(record, seat=0):
            if isinstance(state.events[0], jp.Passed):
                for seat, hand in enumerate(state.hands[1:], 1):
                    suits = [card.suit for card in hand]
                    said = tracker.odds(seat, cards=cards)
                    bands[bisect(EDGES, said)].append((said, max(map(suits.count, suits)) >= cards))
    return [Band(len(band), *map(fmean, zip(*band, strict=True))) for band in bands if band]
