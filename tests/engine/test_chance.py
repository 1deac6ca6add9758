"""Seeds and shuffles."""

import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256, shake_256

import pytest
from support.positions import Game, cards

import jackpot as jp
from jackpot.bots import Bluffer, Collector, Expert, Reader
from jackpot.engine import chance


def first_deal(seed, **options):
    return jp.apply(jp.new_game(jp.Rules(**options), seed=seed), jp.Deal(), 0)


def test_a_seed_gives_the_same_deal_in_every_release():
    state = first_deal(7, players=4)
    assert state.hands[0] == cards("8D 7H JH 3S AS")
    assert state.stock[:3] == cards("6D QD QS")
    assert state.signs == (("tap",), ("scratch",))
    assert set(jp.Tell) - set(state.tells) == {"smile", "cough", "lean", "wink"}


def test_a_seed_gives_the_same_game_of_bots_on_every_python():
    """A change to how a shipped bot plays may change this digest. A change of Python may not."""
    bots = [Expert, Reader, Bluffer, Expert, Collector, Expert]
    record = jp.play(jp.Rules(players=6), bots, seed=7)
    assert sha256(repr(record.actions).encode()).hexdigest()[:16] == "5945e706e596114d"


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    script = (
        "import jackpot as jp; from jackpot.bots import *; "
        "bots = [Expert, Reader, Bluffer, Collector, Collector, RandomBot]; "
        "print(jp.play(jp.Rules(players=6), bots, seed=7).actions, set(jp.DECK[::5]))"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": value}
        )
        for value in ("0", "1", "4242")
    }
    assert len(games) == 1


def test_any_int_is_a_seed_and_games_without_one_differ():
    seeds = [0, 1, -1, 2**64, 10**5000, None, None]
    assert len({first_deal(seed).hands for seed in seeds}) == len(seeds)


def test_a_shuffle_depends_only_on_the_seed_and_the_number_of_the_deal():
    quick = Game(seed=5).misfire(0).do(jp.Deal())
    slow = Game(seed=5).do(jp.Suspect(1, 0)).pass_on(9).misfire(1).do(jp.Deal(), at=99)
    assert (quick.hands, quick.stock, quick.signs) == (slow.hands, slow.stock, slow.signs)
    assert quick.hands != quick.misfire(0).do(jp.Deal()).hands


def test_every_card_is_as_likely_on_top_of_the_stock():
    counts = Counter(first_deal(seed).stock[0] for seed in range(2_600))
    chi_squared = sum((counts[card] - 50) ** 2 / 50 for card in jp.DECK)
    assert chi_squared < 88  # The 99.9th percentile, for 51 degrees of freedom.


def test_a_new_game_is_the_same_after_storage():
    state = jp.new_game(seed=7)
    assert jp.codec.loads(jp.codec.dumps(state), jp.GameState) == state


def test_the_seeds_of_bots_are_the_same_in_every_release():
    digest = shake_256(b"jackpot:bot 3:5:ff").digest(16)
    assert chance.derive_seed(255, "bot 3", 5) == int.from_bytes(digest)


def test_a_seed_has_at_most_100_000_bits():
    assert jp.new_game(seed=1 - 2**100_000).deals == 0
    with pytest.raises(jp.InvalidValue, match=r"^seed must have at most 100,000 bits$"):
        jp.new_game(seed=2**100_000)
