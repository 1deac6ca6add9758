"""Games for the tests of summaries and replay pages, and a reader of a page's data."""

import json
import re
from random import Random

import jackpot as jp
from support.positions import position

SIGN = [jp.Fire(0, "cap"), jp.Fire(0, "yawn")]
"""Seat 0, which has a four, signs."""

NASTY_NAMES = [
    "</script><script>document.title='hacked'</script>",
    "<!--<script>",
    "\"'><img src=x onerror=alert(1)>&amp;",
    "{1} $data ${title} \\u003c K♥",
    "two\u2028lines\r\n\x00",
    "\u202eשרה",
    "W" * 500,
    "Ọ̀ṣun" + "\u0301" * 60 + " 😀",
]


def game(*actions, tags=None, sources=None, **options):
    """An arranged round. A second passes before each action, and twenty before a tick."""
    clock, steps = 0, []
    for action in actions:
        clock += 20 if action == jp.Tick() else 1
        steps.append((clock, action))
    return jp.Record(position(**options), steps, tags=tags or {}, sources=sources)


def random_game(rules, weights, seed=0):
    """A whole game of random legal actions, each kind as likely as its weight."""
    rng, steps = Random(seed), []
    start = state = jp.new_game(rules, seed=seed)
    while state.phase is not jp.Phase.OVER:
        clock = state.clock + rng.randrange(900) / 1000
        if state.phase is jp.Phase.BETWEEN_ROUNDS:
            action = jp.Deal()
        elif state.beat:
            clock, action = state.beat.ends_at, jp.Tick()
        else:
            (kind,) = rng.choices([*weights], [*weights.values()])
            seat = state.holder if kind is jp.Pass else rng.randrange(rules.players)
            if kind is jp.SetSign:
                choices = [jp.SetSign(seat, rng.choices(state.tells, k=rng.randint(1, 3)))]
            else:
                choices = [a for a in jp.legal_actions(jp.observe(state, seat)) if type(a) is kind]
            if not choices:
                continue
            action = rng.choice(choices)
        state = jp.apply(state, action, clock)
        steps.append((clock, action))
    return jp.Record(start, steps)


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.S)[1])


def reasons_in(page, viewer=0):
    """Each round's account, as lists of sentences."""
    data = data_of(page)
    values = data["values"]
    return [[values[n] for n in values[place]] for place in data["viewers"][viewer]["reasons"]]
