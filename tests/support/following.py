"""Games as one seat follows them, with its aids."""

from functools import cache

import jackpot as jp
from jackpot.bots import Bluffer, CardTracker, Expert, RandomBot, TellReader
from support.sparring import rival

HANDS = ["2H 5H 9H 3S 3C", "AS KS QS 8D", "2D 4D 4S 5S", "6C 7C 8C 9C"]


@cache
def steps_of(players, rough):
    if rough:  # Many catches of four cards each, so that the discards get shuffled back.
        rules = jp.Rules(players=players, cards_lost=4, suspects_per_round=10, max_moves=250)
        bots = [Expert, rival("plain", "hawk"), RandomBot if players == 6 else Bluffer, Expert] * 2
    else:
        rules, bots = jp.Rules(players=players, max_moves=400), [Bluffer] * 8
    return [state for _, _, state in jp.play(rules, bots[:players], seed=players).steps()]


def followed(states, seat):
    """Each state, with a seat's aids and all of its news so far."""
    cards, news = CardTracker(), []
    reader = TellReader(cards)
    for state in states:
        news += jp.news(state, seat)
        reader.update(jp.observe(state, seat), jp.news(state, seat))
        yield state, cards, reader, news


def after(*actions, seat=0):
    states = [jp.arrange(jp.Rules(players=4), HANDS, signs=["cap", "sip"])]
    for action in actions:
        states.append(jp.apply(states[-1], action, 1))
    return list(followed(states, seat))[-1]
