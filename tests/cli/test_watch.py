"""``jackpot watch``, and the commands that only print."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

import jackpot as jp
from jackpot import codec, review
from jackpot.bots import Bluffer, Collector, Expert, Reader
from jackpot.cli import story as storytelling

SHORT = ("--players", 4, "--word", "win", "--seed", 7)
NAMES = ["Ada", "Bisi", "Amaka", "Bola"]


def loaded(path):
    return jp.Record.loads(path.read_bytes())


def test_watch_tells_a_whole_game_and_replay_tells_it_again(jackpot, saved):
    path, story = saved
    record = loaded(path)
    assert record == jp.play(jp.Rules(players=4, word="win"), [Reader, Bluffer] * 2, seed=7)
    assert [record.tags[f"seat {seat}"] for seat in range(4)] == NAMES
    assert story.startswith("Jackpot for 4: Reader (team A) against Bluffer (team B)\n")
    assert f"Team {record.final.winner} WIN" in story
    assert f"Team {record.final.winner} wins the game!\n\nSummary\n" in story
    assert "! The beat runs until" in story
    assert jackpot("replay", path) == (0, story, "")


def test_it_ends_with_the_summary(saved):
    game, ending = review.summary(loaded(saved[0])), saved[1].partition("\nSummary\n")[2]
    for each in game.rounds:
        caller = NAMES[each.caller]
        assert re.search(
            rf"^ +{each.number}  Team {each.winner} in .*: {caller} call", ending, re.M
        )
    for name, player in zip(NAMES, game.players, strict=True):
        counts = (player.passes, player.tells, player.calls, player.jackpots, player.misfires)
        counts += (player.catches, player.wasted_suspects, player.times_caught)
        assert [name, *map(str, counts)] in [line.split() for line in ending.splitlines()]
    a, b = game.score
    assert ending.endswith(f"Team A {a}, Team B {b}. The game goes to Team {game.winner}!\n")


def test_the_first_game_is_a_short_story_with_every_four_catch_and_call(jackpot, tmp_path):
    story = jackpot("watch", "--seed", 3, "--save", path := tmp_path / "game.jsonl")[1]
    whole = jackpot("replay", path, "--every-move")[1]
    assert len(story.splitlines()) < len(whole.splitlines()) / 2
    assert "unchanged" in whole
    assert "unchanged" not in story
    for words in "calls Jackpot for", ": caught!", ": the sign!", "wins the round":
        assert story.count(words) == whole.count(words) > 0
    assert len(re.findall(r"passes \w+. to", story)) == story.count(": a four!") > 0


def test_the_hand_is_shown_after_a_pass(jackpot, saved):
    hands = [
        (NAMES[state.holder], " ".join(card.symbol for card in state.hands[state.holder]))
        for _, action, state in loaded(saved[0]).steps()
        if isinstance(action, jp.Pass)
    ]
    story = jackpot("replay", saved[0], "--every-move")[1]
    assert re.findall(r"passes .* (\w+) holds ([^.:]+)", story) == hands != []


def test_a_seat_is_told_only_what_it_sees(jackpot, saved):
    story = jackpot("replay", saved[0], "--seat", 1, "--every-move")[1]
    assert story == jackpot("watch", *SHORT, "--seat", 1, "--every-move")[1]
    assert set(re.findall(r"(\w+) gets? ", story)) == {"You"}
    assert set(re.findall(r"(\w+) holds? ", story)) == {"You"}
    assert set(re.findall(r"(\w+) pass(?:es)? \w+[♣♦♥♠]", story)) == {"Ada", "You"}
    assert set(re.findall(r"(\w+) calls? Jackpot for", story)) == {"You"}
    assert set(re.findall(r"(\w+)'s sign (?:is|to)", story)) <= {"B", "team"}


def test_a_spectator_is_told_no_secret(jackpot, saved):
    story = jackpot("replay", saved[0], "--seat", " Spectator", "--every-move")[1]
    assert "passes a card to" in story
    assert not re.search(
        r" gets | holds |passes \w+[♣♦♥♠]|Jackpot for [A-Z]|'s sign (is|to)", story
    )


def test_it_takes_any_bots_rules_and_pace(jackpot, tmp_path):
    bot, path = tmp_path / "my bot.py", tmp_path / "game.jsonl"
    bot.write_text(
        "from jackpot.bots import Collector\ndef Mine(rng): return print('made') or Collector(rng)"
    )
    flags = ("--players", 6, "--word", "a", "--in-the-room", "--reaction", 1, 2, "--seed", 3)
    status, story, err = jackpot("watch", f"{bot}:Mine", "expert+reader", *flags, "--save", path)
    rules, pace = jp.Rules(players=6, word="a", in_the_room=True), jp.Pace(reaction=(1, 2))
    bots = jp.seating([Collector] * 3, [Expert, Reader, Expert])
    assert loaded(path) == jp.play(rules, bots, seed=3, pace=pace)
    assert (status, err) == (0, "made\n" * 3)
    assert "against Expert+Reader (team B)" in story


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1 / 0", r"Bot failed\. .*seat 0.*ZeroDivisionError"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_a_bot_that_fails_is_named_and_nothing_is_saved(jackpot, tmp_path, body, words):
    bot, path = tmp_path / "broken.py", tmp_path / "new.jsonl"
    bot.write_text(f"class Bot:\n def __init__(s, rng): pass\n def act(s, view, news): {body}\n")
    status, _, _ = jackpot("watch", f"{bot}:Bot+reader", *SHORT, "--save", path)
    assert re.search(words, status, re.S | re.I)
    assert not path.exists()


def test_save_never_replaces_a_file(jackpot, saved):
    before = saved[0].read_bytes()
    status, story, _ = jackpot("watch", "--seed", 8, "--save", saved[0])
    assert "--save would replace" in status
    assert (story, saved[0].read_bytes()) == ("", before)


class Clock:
    """Stands in for the ``time`` module, and presses Ctrl-C at a given time."""

    def __init__(self, stop_at):
        self.now, self.stop_at, self.woke_at = 1000.0, 1000 + stop_at, []

    def monotonic(self):
        self.now += 0.0001  # As printing takes time.
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        if self.now > self.stop_at:
            raise KeyboardInterrupt
        self.woke_at.append(self.now - 1000)


def test_live_tells_the_same_story_with_each_event_on_time(jackpot, saved, monkeypatch):
    monkeypatch.setattr(storytelling, "time", clock := Clock(stop_at=10**6))
    whole = jackpot("replay", saved[0], "--every-move")
    assert jackpot("watch", *SHORT, "--live", "--every-move") == whole
    times = [event.at for _, _, state in loaded(saved[0]).steps() for event in state.events]
    assert clock.woke_at == pytest.approx(times, abs=0.005)


def test_ctrl_c_ends_a_live_game_with_the_summary_so_far(jackpot, saved, monkeypatch):
    monkeypatch.setattr(storytelling, "time", Clock(stop_at=2))
    status, story, note = jackpot("watch", "--players", 4, "--live")
    assert status == 130
    assert "0:02.1" not in story
    assert "Stopped here.\n\nSummary\n  1  Not finished.\n" in story
    assert story.endswith("Score so far: Team A 0, Team B 0.\n")
    assert note.startswith("To see this game again, add --seed ")


def test_a_game_with_no_seed_says_how_to_see_it_again(jackpot):
    _, story, note = jackpot("watch", *SHORT[:4])
    assert jackpot("watch", *SHORT[:4], *note.split()[-2:])[1] == story


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["watch", "--players", 5], "players must be 4, 6 or 8, not 5"),
        (["watch", "--players", 4, "--seat", 4], "seat must be from 0 to 3, not 4"),
        (["watch", "--seat", -1], "seat must be from 0 to 7, not -1"),
        (
            ["watch", "expert+expert+expert", "--players", 4],
            "team A must list 1 to 2 bots at a table of 4, not 3",
        ),
        (["replay", "missing.jsonl"], "No such file or directory: 'missing.jsonl'"),
        (["replay", "a", "--html", "b", "--live"], "give --html or --live, not both"),
    ],
)
def test_bad_input_takes_one_line(jackpot, arguments, message):
    status, out, _ = jackpot(*arguments)
    assert status == f"jackpot: {message}"
    assert out == ""


def test_a_seat_that_is_no_number_is_named(jackpot):
    status, _, err = jackpot("watch", "--seat", "Ada")
    assert status == 2
    assert "'Ada' is not a whole" in err


def test_schema_prints_the_schema(jackpot):
    assert json.loads(jackpot("schema")[1]) == codec.schema()


def test_version_prints_the_version(jackpot):
    assert jackpot("--version") == (0, f"jackpot {version('jackpot-rules')}\n", "")


@pytest.mark.parametrize("command", [[], ["watch"], ["replay"]])
def test_help_shows_no_type_beside_a_switch(jackpot, command):
    status, out, _ = jackpot(*command, "--help")
    assert status == 0
    assert "--help" in out
    assert "bool" not in out


def test_suits_are_coloured_and_survive_a_narrow_encoding(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    command = [sys.executable, "-m", "jackpot", "watch", *map(str, SHORT)]
    settings = {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1", "TERM": "xterm"}
    story = subprocess.check_output(command, env=os.environ | settings, encoding="utf-8")
    colours = {suit: colour for colour, suit in re.findall(r"\[([\d;]+)m\w+([♣♦♥♠])", story)}
    assert len(set(colours.values())) == 4
