"""Bots at awkward tables, and in games that they did not see begin."""

import ast
import os
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sparring import rival

import jackpot as jp
import jackpot.bots
from jackpot import testing
from jackpot.bots import Bluffer, Collector, Expert, RandomBot, Reader, level

SENSIBLE = [Collector, Bluffer, Reader, Expert, level(1), level(6)]
PACES = [jp.Pace(reaction=r) for r in [(0, 0), (0.01, 0.05), (0.3, 1.2), (0, 9), (20, 60)]]


def events_of(record):
    return [event for _, _, state in record.steps() for event in state.events]


@settings(max_examples=40)
@given(testing.rules(max_moves=200), st.sampled_from(PACES), st.randoms(use_true_random=True))
def test_any_mix_of_bots_ends_its_game_without_a_misfire(rules, pace, rng):
    bots = [rng.choice([*SENSIBLE, Expert, Expert]) for _ in range(rules.players)]
    record = jp.play(rules, bots, seed=rng.getrandbits(32), pace=pace)
    assert record.final.phase is jp.Phase.OVER
    assert all(e.won for e in events_of(record) if isinstance(e, jp.CallSettled))


@pytest.mark.parametrize("bot", SENSIBLE)
def test_a_long_sign_set_by_a_partner_is_signed_and_called(bot):
    state = jp.apply(jp.new_game(jp.Rules(players=4, max_sign_length=5), seed=3), jp.Deal(), 0)
    a, b = state.tells[:2]
    state = jp.apply(state, jp.SetSign(0, [a, a, b, a, a]), 0)

    class Mute:
        def __init__(self, rng):
            pass

        def act(self, view, news):
            passes = [a for a in jp.legal_actions(view) if isinstance(a, jp.Pass)]
            return passes[view.passes % 5] if passes else None

    final = jp.play(None, [bot, Mute] * 2, state=state, seed=1, rounds=1).final
    assert final.score == (1, 0)


@pytest.mark.parametrize("bot", SENSIBLE)
def test_a_bot_carries_on_from_any_point_of_a_game(bot):
    rules, rng = jp.Rules(players=6, max_moves=150), Random(0)
    record = jp.play(rules, [Reader, rival("noisy", "thrifty")] * 3, seed=5)
    states = [state for _, _, state in record.steps()]
    in_a_beat = [cut for cut, state in enumerate(states) if state.beat]
    for cut in [*range(0, len(states), 40), *in_a_beat[:3]]:
        table = jp.Table.resume(jp.Record(record.start, record.actions[: cut + 1]), 0, [bot] * 6)
        table.advance(15)
        imagined = jp.imagine(jp.observe(states[cut], cut % 6), rng)
        for start in states[cut], imagined:
            final = jp.play(None, [bot] * 6, state=start, seed=cut, rounds=1).final
            assert final.phase in (jp.Phase.BETWEEN_ROUNDS, jp.Phase.OVER)
        assert table.state.clock > states[cut].clock or table.state.phase is jp.Phase.OVER


@pytest.mark.parametrize("bot", [RandomBot, *SENSIBLE])
def test_a_bot_asked_between_rounds_does_nothing(bot):
    before = jp.new_game(jp.Rules(players=4), seed=1)
    after = jp.play(before.rules, [Collector] * 4, seed=1, rounds=1).final
    for state in before, after:
        for seat in range(4):
            assert bot(Random(0)).act(jp.observe(state, seat), jp.news(state, seat)) is None


def test_games_do_not_depend_on_the_hash_seed():
    code = (
        "import jackpot as jp; from jackpot.bots import *;"
        "bots = [Expert, Reader, Expert, Reader, Expert, Bluffer, Expert, Collector];"
        "print(jp.play(jp.Rules(), bots, seed=2, rounds=4).actions)"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in ("1", "2")
    }
    assert len(games) == 1


def imports_of(path):
    """Each module that a file imports, with the name that it takes from it, if any."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from ((module, alias.name) for alias in node.names)


def test_bots_import_nothing_that_a_bot_author_could_not():
    paths = list(Path(jackpot.bots.__file__).parent.rglob("*.py"))
    folders = {"bots", "counting", "reading", "signing", "champion"}
    assert {path.parent.name for path in paths} == folders
    for path in paths:
        for module, name in imports_of(path):
            if module == "jackpot":
                assert name in jp.__all__, (path.name, name)
                imagines = ("jackpot", "imagine") in imports_of(path)  # Its states are not real.
                assert imagines or name not in {"GameState", "apply"}, (path.name, name)
            elif not f"{module}.".startswith("jackpot.bots."):
                assert module.partition(".")[0] in {*sys.stdlib_module_names, "attrs"}, path.name


@pytest.mark.parametrize(
    "name",
    [
        "random_bot.RandomBot",
        "collector.Collector",
        "bluffer.Bluffer",
        "reader.Reader",
        "expert.Expert",
    ],
)
def test_a_pickled_factory_is_found_where_it_always_was(name):
    module, bot = name.split(".")
    assert pickle.loads(f"cjackpot.bots.{module}\n{bot}\n.".encode()) is getattr(jackpot.bots, bot)
