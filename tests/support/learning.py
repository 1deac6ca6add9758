"""Policies and short drivers for the tests of the learning environments."""

import zlib

import numpy as np
from hypothesis import strategies as st

import jackpot as jp
from jackpot import rl
from jackpot.model.rules import OPTIONS

FOUR = jp.Rules(players=4)
ACTIONS = rl.Encoding(FOUR).actions
HANDS = ["2H 5H 9H KH 3C", "AS 4D 7C 8C", "2D 3D 4S 5S", "6C 6D 6H 6S"]

any_rules = st.builds(
    jp.Rules,
    players=st.sampled_from([4, 6, 8]),
    word=st.sampled_from(["A", "JACKPOT", "A" * 16]),
    in_the_room=st.booleans(),
    **{
        name: st.sampled_from([option.range.low, option.range.high, option.default])
        for name, option in OPTIONS.items()
        if hasattr(option.range, "low")
    },
)


def arranged(hands=HANDS, signs=("cap yawn", "sip"), rules=FOUR, **options):
    """The options for a reset to a position. Unless changed, seat 0 holds four hearts."""
    return {"state": jp.arrange(rules, hands, signs=signs, **options)}


def started(options=None, rules=FOUR, seed=0, **settings):
    env = rl.parallel_env(rules, **settings)
    env.reset(seed=seed, options=options or arranged(rules=rules))
    return env


def step(env, *names):
    """One step at a table of four, with the seats' actions by name. Later seats wait."""
    return env.step({f"player_{seat}": ACTIONS.index(name) for seat, name in enumerate(names)})


def scramble(observation, mask):
    """Plays every kind of action, masked ones too, and differently if any number differs."""
    draw = zlib.crc32(observation.astype("<f4").tobytes() + mask.tobytes())
    kind, pick = draw % 16, draw // 16
    passes = np.flatnonzero(mask[1:5]) + 1
    if kind < 11:
        return int(passes[-1]) if len(passes) else 0
    return 5 if kind == 11 else pick % len(mask)


def scrambled(observations):
    return {
        agent: scramble(seen["observation"], seen["action_mask"])
        for agent, seen in observations.items()
    }


def same(a, b):
    """Whether two results of a reset or a step are exactly equal."""
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, tuple | list):
        return len(a) == len(b) and all(map(same, a, b))
    return np.array_equal(a, b)


class Hoarder:
    """A user's bot with a parameter. It passes anything but one suit."""

    def __init__(self, rng, suit="hearts"):
        self.suit = suit

    def act(self, view, news):
        if view.holder == view.seat and not view.beat:
            return jp.Pass(view.seat, min(view.hand, key=lambda card: card.suit == self.suit))
        return None


class Fragile(Hoarder):
    """It raises at the first tell."""

    def act(self, view, news):
        if view.tell_log:
            raise RuntimeError("a tell")
        return super().act(view, news)
