"""``jackpot watch``, ``replay`` and ``schema``."""

import json
import os
import re
import subprocess
import sys

import pytest

import jackpot as jp
from jackpot import codec
from jackpot.cli import main


@pytest.fixture
def jackpot(monkeypatch, capsys):
    """Run the command in this process, and give (exit status or message, stdout, stderr)."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jackpot", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return run


@pytest.fixture
def saved(jackpot, tmp_path):
    path = tmp_path / "game.jsonl"
    return path, jackpot("watch", "--players", 4, "--seed", 7, "--save", path)[1]


def test_watch_tells_a_whole_game_and_replay_tells_it_again(jackpot, saved):
    path, story = saved
    winner = jp.Record.loads(path.read_text()).final.winner
    assert f"Team {winner} JACKPOT" in story
    assert story.endswith(f"Team {winner} wins the game!\n")
    assert "┌ The beat runs until" in story
    assert jackpot("replay", path) == (0, story, "")


def test_a_seat_is_told_only_what_it_sees(jackpot, saved):
    story = jackpot("replay", saved[0], "--seat", 1)[1]
    assert story == jackpot("watch", "--players", 4, "--seed", 7, "--seat", 1)[1]
    assert set(re.findall(r"Seat (\d) \(.\) gets", story)) == {"1"}
    assert set(re.findall(r"Seat (\d) \(.\) passes \w+[♣♦♥♠]", story)) == {"0", "1"}
    assert set(re.findall(r"Seat (\d) \(.\) calls", story)) == {"1"}
    assert set(re.findall(r"(.)'s sign (?:is|to)", story)) == {"B"}


def test_a_game_with_no_seed_says_how_to_see_it_again(jackpot):
    _, story, note = jackpot("watch", "--players", 4)
    assert jackpot("watch", "--players", 4, *note.split()[-2:])[1] == story


def test_a_torn_record_is_named_and_can_be_told_up_to_the_tear(jackpot, saved):
    path = saved[0]
    path.write_bytes(path.read_bytes()[:-9])
    assert re.match(r"jackpot: .*game.jsonl.*torn.*--drop-torn-line", jackpot("replay", path)[0])
    assert jackpot("replay", path, "--drop-torn-line")[1].endswith("the end of the game.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["watch", "--players", 5], "players must be 4, 6 or 8, not 5"),
        (["watch", "--players", 4, "--seat", 4], "seat must be from 0 to 3, not 4"),
        (["watch", "--seat", -1], "seat must be from 0 to 7, not -1"),
        (["replay", "missing.jsonl"], "No such file or directory: 'missing.jsonl'"),
    ],
)
def test_bad_input_takes_one_line(jackpot, arguments, message):
    status, out, _ = jackpot(*arguments)
    assert status == f"jackpot: {message}"
    assert out == ""


def test_schema_prints_the_schema(jackpot):
    assert json.loads(jackpot("schema")[1]) == codec.schema()


def test_suits_are_coloured_and_survive_a_narrow_encoding(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    command = [sys.executable, "-m", "jackpot", "watch", "--players", "4", "--seed", "7"]
    settings = {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1", "TERM": "xterm"}
    story = subprocess.check_output(command, env=os.environ | settings, encoding="utf-8")
    colours = {suit: colour for colour, suit in re.findall(r"\[([\d;]+)m\w+([♣♦♥♠])", story)}
    assert len(set(colours.values())) == 4
