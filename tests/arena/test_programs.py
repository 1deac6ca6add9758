"""A program as a bot, in a match and at a live table."""

import gc
import json
import pickle
import subprocess
import sys
from functools import partial

import psutil
import pytest
from support.contests import SHORT, Club
from support.wire import fits

import jackpot as jp
from jackpot import arena, codec
from jackpot.bots import Collector, Expert

RULES = jp.Rules(**SHORT)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


@pytest.fixture
def program(club):
    def make(*code, **options):
        return arena.program([sys.executable, "-S", club.add_program("p", *code)], **options)

    return make


@pytest.fixture
def new_children():
    """The programs that are running. They descend from a launcher, which may stay a while."""
    children = partial(psutil.Process().children, recursive=True)
    return lambda: [
        each for each in children() if "-S" in (each.as_dict(["cmdline"])["cmdline"] or ())
    ]


def test_it_plays_a_match_after_being_pickled(program, new_children):
    result = arena.match(pickle.loads(pickle.dumps(program())), Collector, games=2, rules=RULES)
    assert len(result.games) == 2
    assert result.a.name.endswith("main.py")
    assert not new_children()


def test_its_processes_end_with_its_table_or_its_seat(program, new_children):
    gc.disable()
    try:
        table = jp.Table(RULES, seed=1, bots={0: program(), 1: program()})
        table.advance(10)
        assert (table.state.holder, len(new_children())) == (2, 2)
        table.set_bot(0, None, 10)
        assert len(new_children()) == 1
        del table
        assert not new_children()
    finally:
        gc.enable()


def test_every_line_fits_the_schema_and_shows_only_the_seats_own(program, tmp_path):
    copy = tmp_path / "lines"
    wait = '{"type": "wait", "seconds": 1}'
    code = f"""
    print(end=line, file=open({str(copy)!r}, "a"))
    if "view" in message and not passes: print({wait!r}, flush=True); continue
    """
    wakes = []
    rules = jp.Rules(players=4, max_moves=12)
    players = [program(code), Expert, Expert, Expert]
    pace = jp.Pace(reaction=(0.5, 1), idle_pass=9)
    jp.play(rules, players, seed=7, pace=pace, on_wake=lambda *wake: wakes.append(wake))
    start, *lines = map(json.loads, copy.read_text().splitlines())
    assert start == {
        "type": "start",
        "protocol": 1,
        "seed": start["seed"],
        "pace": {"reaction": [0.5, 1], "between_rounds": 3, "idle_pass": 9},
        "think": 0.1,
        "bank": 3,
    }
    assert all(fits(line) and 0 < line.pop("bank") <= 3 for line in lines)
    assert 7 < start["seed"] < 2**53
    own = [wake for wake in wakes if wake[0].seat == 0]
    assert jp.Wait(1) in [answer for *_, answer in own]
    assert lines == [
        codec.to_data({"type": "wake", "view": v, "news": n, "legal": jp.legal_actions(v)})
        for v, n, _ in own
    ]
    for line in start, json.loads(wait):
        assert fits(line)
    for answer in None, json.loads(wait), lines[0]["legal"][0]:
        assert fits(answer, "Answer")
    assert not fits({"type": "deal"}, "Answer")
    for line in {**start, "seed": 2**53}, {"type": "wake"}, {"type": "wait", "seconds": -1}:
        assert not fits(line)


def test_a_program_or_an_entrant_may_say_which_news_is_worth_a_wake(club):
    ready = {"wake_on": {"passed": "me"}}
    assert fits(ready)
    assert not fits({"wake_on": {"passed": "you"}})
    club.settings["rules"] = {"players": 4, "max_moves": 12}
    say = "print('passes' if {} else 'idle', file=sys.stderr)"
    start = f"if 'seed' in message: print({json.dumps(ready)!r}, flush=True); continue"
    club.add_program("program", f"{start}\n{say.format('passes')}")
    declare = "Bot.wake_on = {jp.Passed: 'me'}"
    first = "return next((a for a in jp.legal_actions(view) if isinstance(a, jp.Pass)), None)"
    club.add_bot("python", f"{say.format('len(view.hand) == 5')}\n{first}", declare)
    del club.bots["house"]
    assert not any(game.forfeit for game in club.run().games)
    for name in club.bots:
        log = (club.out / f"logs/{name}.log").read_text()
        assert log.count("idle") <= 4 <= log.count("passes")  # Each seat wakes for the deal.


def test_a_failure_says_what_the_program_did_and_printed(program, new_children, capfd):
    table = jp.Table(RULES, seed=1, bots=[program("if passes: 1 / 0"), None, None, None])
    with pytest.raises(jp.BotError) as caught:
        table.advance(10)
    cause = pickle.loads(pickle.dumps(caught.value.__cause__))
    assert isinstance(cause, arena.ProgramError)
    assert str(cause).startswith("The program exited with status 1")
    assert str(cause).endswith("ZeroDivisionError: division by zero")
    assert "ZeroDivisionError" in capfd.readouterr().err
    assert not new_children()
    table.set_bot(0, Collector, 10)
    table.advance(20)
    assert table.state.holder == 1


def test_a_match_reports_it_too(program):
    with pytest.raises(arena.BotCrash) as caught:
        arena.match(program("time.sleep(1000)", startup=0.1), Collector, games=2, rules=RULES)
    assert "did not answer within 0.1 s of starting" in str(caught.value)


def test_its_error_can_be_made_like_any_other():
    assert str(arena.ProgramError("x")) == "x"


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        (["no-such-program"], {}, "no program 'no-such-program'"),
        ([], {}, "list of words"),
        ([sys.executable, 3], {}, "list of words"),
        ("sh 'open", {}, "cannot read the command"),
        ([sys.executable], {"cwd": "nowhere"}, "no folder"),
        ([sys.executable], {"think": -1}, "think must be from"),
    ],
)
def test_a_bad_command_is_refused_at_once(command, options, words):
    with pytest.raises(jp.InvalidValue, match=words):
        arena.program(command, **options)


def test_importing_the_arena_needs_no_optional_part():
    absent = {
        "ctypes",
        "cloudpickle",
        "filelock",
        "jinja2",
        "typer",
        "rich",
        "distributed",
        "numpy",
        "psutil",
    }
    code = f"import sys, jackpot.arena; print({absent} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
