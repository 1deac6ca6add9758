"""The encoder that runs, against the plain one that defines version 1."""

from itertools import chain, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.learning import FOUR, any_rules, arranged, scramble, scrambled
from support.plain_encoding import Memory, Numbering, blocks, legal_entries, menu

import jackpot as jp
from jackpot import codec, rl
from jackpot.bots import Bluffer, Collector, RandomBot
from jackpot.rl.encoder import Encoder

BOTS = [RandomBot, Collector, Bluffer, rl.as_bot(lambda observation, mask: 0, patience=1)]


class Pair:
    """Both encoders, for one seat."""

    def __init__(self, view):
        self.fast, self.memory = Encoder(view), Memory(view.seat)
        self.features = rl.Encoding(view.rules).features
        self.update(view, ())

    def update(self, view, news):
        self.fast.update(view, news)
        self.memory.hear(news)
        fast, order = self.fast, Numbering(view)
        plain = np.fromiter(chain(*blocks(order, self.memory).values()), np.float32)
        assert fast.features().tobytes() == plain.tobytes()
        sizes = [(name, len(block)) for name, block in blocks(order, self.memory).items()]
        assert sizes == [(name, at.stop - at.start) for name, at in self.features.items()]
        legal = legal_entries(order)
        mask = [entry in legal for entry in menu(order)]
        assert fast.mask().tolist() == mask
        assert fast.legal == set(np.flatnonzero(mask))
        assert (fast.seats, fast.suits) == (order.seats, order.suits)
        assert [view.tells[place] for place in fast.tell_places] == order.tells
        return [name for name, block in blocks(order, self.memory).items() if any(block)]


def follow(record, seat, rng, *, start=0):
    """Compare at odd moments of a game, with the news since. Gives the blocks that were not 0."""
    state, missed = record.start, []
    for at, action in record.actions[:start]:
        state = jp.apply(state, action, at)
        missed += jp.news(state, seat)
    pair, news, used = Pair(jp.observe(state, seat)), [], set()
    if rng.random() < 0.7:  # A bot that takes a seat hears its past news, but a reset does not.
        pair.update(jp.observe(state, seat), missed)
    chance = rng.choice([0.05, 0.4, 1])
    for at, action in record.actions[start:]:
        if state.deals and rng.random() < chance / 2:
            waited = jp.apply(state, jp.Tick(), at)
            if not waited.events:
                used.update(pair.update(jp.observe(waited, seat), news))
                news = []
        state = jp.apply(state, action, at)
        news += jp.news(state, seat)
        if rng.random() < chance or not jp.legal_actions(jp.observe(state, seat)):
            used.update(pair.update(jp.observe(state, seat), news))
            news = []
    return used


def game(rules, rng, steps, kinds=BOTS):
    bots = [rng.choice(kinds) for _ in range(rules.players)]
    bots[rng.randrange(rules.players)] = rl.as_bot(scramble)
    pace = jp.Pace(reaction=rng.choice([(0, 0), (0.3, 1.2), (2, 20)]))
    table = jp.Table(rules, bots=bots, seed=rng.getrandbits(32), pace=pace)
    table.advance(rng.choice([0, -1e6 - 0.001, 9e11 + 0.007]))
    while table.cursor < steps and table.next_wakeup is not None:
        table.advance(table.next_wakeup)
    return table.record


@settings(max_examples=25)
@given(any_rules, st.integers(0, 2**32))
def test_they_agree_under_any_rules_and_for_a_seat_taken_late(rules, seed):
    rng = Random(seed)
    record = game(rules, rng, 120)
    for start in (0, rng.randrange(len(record.actions))):
        follow(record, rng.randrange(rules.players), rng, start=start)


@pytest.mark.parametrize("games", [6, pytest.param(100, marks=pytest.mark.slow)])
def test_they_agree_with_every_block_in_use(games):
    rng, used = Random(0), set()
    for _ in range(games):
        rules = jp.Rules(
            players=rng.choice([4, 6]),
            table_tells=rng.choice([2, 3, 12]),
            tells_per_round=rng.choice([7, 30]),
            cards_lost=rng.randint(1, 4),
            sign_changes_per_round=rng.choice([None, 2]),
        )
        record = game(rules, rng, 400, rng.sample(BOTS, 2))
        for seat in (0, 1):
            used |= follow(record, seat, rng)
    assert used == set(rl.Encoding().features)


def test_they_agree_as_a_giveaway_comes_and_goes_and_for_a_bot_that_hears_it_all_late():
    state = arranged()["state"]
    pair, missed, marked = Pair(jp.observe(state, 1)), [*jp.news(state, 1)], []
    for at, action in enumerate([jp.Fire(0, "cap"), jp.Suspect(1, 0), jp.SetSign(2, "sip")]):
        state = jp.apply(state, action, at)
        view, missed = jp.observe(state, 1), [*missed, *jp.news(state, 1)]
        marked.append("giveaway" in pair.update(view, jp.news(state, 1)))
        Pair(view).update(view, missed)
    assert marked == [False, True, False]


def test_they_agree_on_decoded_views_and_on_views_of_unrelated_games():
    rng, pair = Random(1), Pair(jp.observe(arranged()["state"], 1))
    for _ in range(15):
        state = game(FOUR, rng, rng.randrange(1, 60)).final
        pair.update(codec.loads(codec.dumps(jp.observe(state, 1)), jp.Observation), ())


def test_arrays_are_the_callers_own():
    """No later step changes one, and writing on one changes no later step."""
    kept, spoilt = rl.parallel_env(FOUR), rl.parallel_env(FOUR)
    seen, twin = kept.reset(seed=1)[0], spoilt.reset(seed=1)[0]
    arrays = []
    while kept.agents:
        for agent, key in product(seen, ["observation", "action_mask"]):
            arrays.append((seen[agent][key], twin[agent][key].tobytes()))
            twin[agent][key][:] = 7
        actions = scrambled(seen)
        seen, twin = kept.step(actions)[0], spoilt.step(actions)[0]
    assert len(arrays) > 40
    assert all(array.tobytes() == then and 7 not in array for array, then in arrays)
