"""``python -m examples.arcade``, and the keyboard."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from examples.arcade import events as ev
from examples.arcade.__main__ import GAMES, main
from examples.arcade.keyboard import parse, spell
from examples.arcade.telling import describe

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "examples.arcade"]
SLIPS = ["", "  ", "?", "7", "11H", "QH QH", "QH XX", "+", "\x1b[A", "\ufffd", "x" * 100_000]


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command. ``typist`` answers each prompt, given all that has been printed."""

    def run(arguments, typist=None):
        printed = []

        def answer(prompt):
            printed.append(capsys.readouterr().out)
            return typist("".join(printed))

        monkeypatch.setattr("sys.argv", ["arcade", *arguments.split()])
        monkeypatch.setattr("sys.stdin", None)
        monkeypatch.setattr("builtins.input", answer)
        main()
        return "".join(printed) + capsys.readouterr().out

    return run


def first_choice(screen):
    """Copy something from the last line of choices."""
    line = screen.splitlines()[-1]
    if "Meld by" in screen.splitlines()[-2]:
        line = screen.splitlines()[-2]
    return line.split()[1] if line.startswith("Type") else line.split(": ")[1].split()[0]


def story(output):
    return re.findall(r"^ *(?:Seat \d|You (?:\w+ed|dealt|took|won)|Final)\b.*", output, re.M)


@pytest.mark.parametrize("name", GAMES)
def test_bots_play_to_a_winner_and_a_seed_fixes_the_game(run, name):
    output = run(f"{name} --seed 1")
    assert re.fullmatch(r"Seat \d won\.", output.splitlines()[-1])
    assert output == run(f"{name} --seed 1") != run(f"{name} --seed 2")


@pytest.mark.parametrize(
    "table", ["jass --players 2", "jass --players 3", "jass", "jig --players 5", "joker-hearts"]
)
def test_a_person_plays_to_the_end_and_slips_cost_nothing(run, table):
    slips = [*SLIPS, "KC+2D"]

    def clumsy(screen):
        return slips.pop() if slips else f" {first_choice(screen).swapcase()}\r"

    clean = run(f"{table} --seed 4 --seat 1", first_choice)
    assert "  You played" in clean
    assert "Final scores" in clean
    sloppy = run(f"{table} --seed 4 --seat 1", clumsy)
    assert story(sloppy) == story(clean)
    assert "is not a card" in sloppy
    assert "\x1b" not in sloppy


@pytest.mark.parametrize("name", ["jig", "joker-hearts"])
def test_a_seat_is_shown_no_card_of_anothers_hand(run, name):
    def leave(screen):
        raise EOFError

    output = run(f"{name} --seed 4 --seat 1", leave)
    shown = set(map(parse, re.findall(r"\w+[♣♦♥♠]|joker(?!-)", output)))
    assert shown == GAMES[name].game.new_game(4, 4)[0].hands[1]


@pytest.mark.parametrize("stop", [EOFError, KeyboardInterrupt])
def test_leaving_prints_a_command_that_goes_on(run, stop):
    def leave_after_a_meld(screen):
        if "You melded" in screen:
            raise stop
        return first_choice(screen)

    table = "jass --players 3 --seed 4 --seat 1"
    command = run(table, leave_after_a_meld).splitlines()[-1]
    assert re.fullmatch(rf"python -m examples\.arcade {table} --moves [\w +]+", command, re.A)
    resumed = run(command.removeprefix("python -m examples.arcade"), first_choice)
    assert story(resumed) == story(run(table, first_choice))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10h", "TH"),
        ("10 ♥", "TH"),
        ("Q♥\ufe0f", "QH"),
        (" Joker ", "JOKER"),
        ("PASS", "pass"),
        ("k♥, q♥", "QH+KH"),
        ("8s 10s 9s", "8S+9S+TS"),
    ],
)
def test_an_action_is_read_as_people_type_it(typed, meant):
    assert spell(parse(typed)) == meant
    assert parse(meant) == parse(typed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("jass --players 5", "players must be from 2 to 4, not 5"),
        ("joker-hearts --players 3", "players must be 4, not 3"),
        ("jig --seat 4", "seat must be from 0 to 3, not 4"),
        ("jig --moves QH", "--moves needs --seat"),
        ("jig --seat 1 --moves XX", "is not a card"),
        ("jig --seat 1 --moves joker", "You do not hold that card."),
    ],
)
def test_a_bad_option_is_named(run, capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        run(arguments)
    assert message in capsys.readouterr().err


def test_a_shared_win_is_told():
    told = describe(ev.GameEnded(winners=(0, 2), scores=(3, 50, 3, 9)), you=2)
    assert told.endswith("Seat 0 and you shared the win.")


def test_streams_that_are_not_utf_8():
    card = min(GAMES["jig"].game.new_game(4, 4)[0].hands[1])
    done = subprocess.run(
        [*COMMAND, "jig", "--seed", "4", "--seat", "1"],
        input=f"\ufeff{card}\r\n".encode() + b"\xff\xfe\n",
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        cwd=ROOT,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert f"You played {card.symbol}." in done.stdout.decode()


def test_a_reader_that_has_left():
    read, write = os.pipe()
    os.close(read)
    done = subprocess.run([*COMMAND, "jass"], stdout=write, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(write)
    assert (done.returncode, done.stderr) == (0, b"")
