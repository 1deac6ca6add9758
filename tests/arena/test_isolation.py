"""In a match, each seat of a user's bot has a fresh process for each game."""

import os
import random
import sys
import threading
from functools import partial
from importlib import import_module

import psutil
import pytest
from support.arena_bots import SHORT, Fragile, Idle, Quitter, Sleepy

import jackpot as jp
from jackpot.arena import BotCrash, match
from jackpot.bots import Collector, Expert, RandomBot, level

FOUR = jp.Rules(players=4, word="WIN")


@pytest.mark.parametrize("can_fork", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_an_honest_bot_plays_the_games_that_it_would_in_process(monkeypatch, can_fork):
    if not can_fork:
        monkeypatch.delattr(os, "fork")
    ours = [Sleepy, lambda rng: level(4)(rng)]  # A level's game depends on set_pace.
    terms = {"games": 2, "rules": FOUR, "pace": jp.Pace(reaction=(2, 3))}
    apart = match(ours, Expert, **terms)
    assert apart == match(ours, Expert, **terms, in_process=True)
    game = apart.games[1]
    assert (
        game.replay().actions
        == jp.play(FOUR, game.bots, seed=game.seed, pace=terms["pace"]).actions
    )


@pytest.mark.slow
def test_so_it_does_after_thousands_of_wakes():
    terms = {"games": 2, "rules": jp.Rules(players=4)}
    apart = match(lambda rng: jp.bots.Wall(rng), jp.bots.Wall, **terms)
    assert apart.games == match(jp.bots.Wall, jp.bots.Wall, **terms).games
    assert apart.games[0].moves == 4000


def test_nothing_passes_between_seats_games_or_matches(capfd):
    class Noting(Collector):
        made = []  # noqa: RUF012

        def __init__(self, rng):
            super().__init__(rng)
            self.made.append(rng)
            print(os.getpid(), len(self.made))

    children = psutil.Process().children()
    match(Noting, Collector, games=4, rules=SHORT)
    out, err = capfd.readouterr()
    pids, counts = zip(*map(str.split, err.splitlines()), strict=True)
    assert (out, len(set(pids)), set(counts), Noting.made) == ("", 8, {"1"}, [])
    assert set(psutil.Process().children()) <= set(children)


def test_a_bot_that_ignores_its_generator_draws_anew_in_each_seat_and_alike_in_each_match(capfd):
    numpy_random = pytest.importorskip("numpy.random")

    def sloppy(rng):
        print(random.random(), numpy_random.rand())
        return Collector(rng)

    def draws():
        match(sloppy, Collector, games=2, rules=jp.Rules(players=4, max_moves=1))
        return capfd.readouterr().err.split()

    first = draws()
    assert (len(set(first)), draws()) == (8, first)


def test_shipped_bots_need_no_process_and_no_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "cloudpickle", None)
    assert match([level(3), partial(Expert)], RandomBot, games=2, rules=FOUR).wins == 2
    with pytest.raises(ImportError, match=r"in_process=True.*\[arena\]"):
        match(Sleepy, Collector, games=2)


def test_a_bot_plays_as_it_is_in_memory_whatever_is_on_disk(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    file = tmp_path / "tuned.py"
    file.write_text("from jackpot.bots import RandomBot as KIND\ndef make(rng): return KIND(rng)")
    module = import_module("tuned")
    monkeypatch.setitem(sys.modules, "tuned", sys.modules.pop("tuned"))
    module.KIND = Expert
    assert match(module.make, Collector, games=2, rules=FOUR).wins == 2


def test_a_bot_that_cannot_be_copied_is_told_of_the_way_out():
    lock = threading.Lock()
    with pytest.raises(jp.InvalidValue, match=r"<lambda> cannot be sent.*lock.*in_process=True"):
        match(lambda rng: lock and Collector(rng), Collector, games=2)


def test_a_crash_gives_the_authors_line_as_it_would_in_process():
    def crash(**options):
        with pytest.raises(BotCrash) as caught:
            match(Collector, Fragile, games=200, rules=SHORT, **options)
        return caught.value

    apart, here = crash(), crash(in_process=True)
    assert (apart.number, apart.trace, apart.record) == (here.number, here.trace, here.record)
    assert "Fragile in seat" in str(apart)
    assert "raised json.decoder.JSONDecodeError" in str(apart)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (Idle, "never passes"),
        (Quitter, "raised SystemExit"),
        (lambda rng: None, "the factory must return its bot"),
        (lambda rng: breakpoint(), "a debugger needs .*in_process=True"),
    ],
)
def test_a_bot_cannot_end_a_match_in_silence(bot, words):
    with pytest.raises(BotCrash, match=rf"Game 0 \(seed \d+\).*{words}"):
        match(bot, Collector, games=2, rules=SHORT)
