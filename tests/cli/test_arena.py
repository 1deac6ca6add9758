"""``jackpot arena``, run from a bot author's folder."""

import json
import os
import re
import shlex
import sys

import attrs
import pytest

import jackpot as jp
from jackpot.arena import match
from jackpot.bots import Collector, RandomBot
from jackpot.cli import main

MYBOT = """\
import os, pathlib, time
import jackpot as jp
from jackpot.bots import Collector, RandomBot

print("chatter")
plain = lambda rng: print("chatter") or Collector(rng)
number = 3

class MyBot(Collector):
    pass

class Crashing(Collector):
    def act(self, view, news):
        if view.team == "B":
            raise ValueError("[red]\\x1b[2J")
        return super().act(view, news)

class Hasty(Collector):
    def act(self, view, news):
        return jp.Pass(view.seat, view.hand[0])

class NoConstructor:
    def act(self, view, news):
        pass

def tuned(rng, random=False):
    return RandomBot(rng) if random else Collector(rng)

class Talker(RandomBot):
    def explain(self):
        return "I feel lucky"

class Remembering(Collector):
    met = set()

    def __init__(self, rng):
        super().__init__(rng)
        self.knows = None

    def act(self, view, news):
        if self.knows is None:
            self.knows = (view.seat, view.tells) in self.met
            self.met.add((view.seat, view.tells))
        if not self.knows and view.signed and not view.beat:
            return jp.Pass(view.seat, view.hand[0]) if view.holder == view.seat else None
        return super().act(view, news)

class Banker(Collector):
    def set_pace(self, pace):
        self.pace = pace

    def set_bank(self, seconds):
        raise ValueError(f"{seconds} seconds, idle pass {self.pace.idle_pass}")

debugged = lambda rng: breakpoint() or Collector(rng)
"""
SMALL = " --games 4 --players 4"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(MYBOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path


@pytest.fixture
def run(monkeypatch, capfd):
    """Run a command line. Gives its exit code, or the message that it exits with, and stdout.

    For speed, only a line with ``--jobs`` starts any process.
    """

    def run(line):
        flags = ["--in-process"] * ("jackpot arena" in line and "--jobs" not in line)
        monkeypatch.setattr(sys, "argv", shlex.split(line) + flags)
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capfd.readouterr().out

    return run


def command_in(text):
    return text.splitlines()[-1].partition(": ")[2]


def untimed(report):
    data = json.loads(report)
    assert all(match[side].pop("think") > 0 for match in data["matches"] for side in "ab")
    return data


def test_the_report_gives_the_verdict_and_why(run):
    code, out = run("jackpot arena mybot:MyBot random --games 10 --players 4")
    result = match(Collector, RandomBot, games=10, rules=jp.Rules(players=4))
    assert code == 0
    assert str(result).replace("Collector", "mybot:MyBot") in out
    rows = [line.split() for line in out.splitlines()]
    assert ["jackpots", str(result.a.jackpots), str(result.b.jackpots)] in rows
    assert f"Rounds won {result.round_share:.1%}, with a 95% interval of " in out
    assert ["Suspects", "wasted", "0", str(result.b.wasted_suspects)] in rows


def test_json_is_alone_on_stdout_with_the_promised_keys_whatever_the_jobs(run):
    line = f"jackpot arena mybot:plain random{SMALL} --seed 3 --in-the-room --json"
    code, out = run(line)
    data, on_two = untimed(out), untimed(run(f"{line} --jobs 2")[1])
    assert (code, data) == (0, on_two)
    [played] = data.pop("matches")
    assert data == {
        "bots": ["mybot:plain", "RandomBot"],
        "rules": attrs.asdict(jp.Rules(players=4, in_the_room=True)),
        "pace": {"reaction": [0.3, 1.2], "between_rounds": 3, "idle_pass": None},
        "seed": 3,
        "stop_early": False,
        "interrupted": False,
        "error": None,
        "saved": [],
        "pages": [],
        "cross_table": [[None, [4, 0, 0]], [[0, 4, 0], None]],
    }
    result = match(
        Collector, RandomBot, games=4, rules=jp.Rules(players=4, in_the_room=True), seed=3
    )

    def promised(value, keys):
        return json.loads(json.dumps({key: getattr(value, key) for key in keys.split()}))

    tally = " ".join(["rounds_won", *attrs.fields_dict(jp.review.Counts)])
    assert played == {
        **promised(result, "wins losses draws score interval verdict stopped_early"),
        **promised(result, "pairs rounds dead_deals round_share round_interval"),
        "a": {"name": "mybot:plain", **promised(result.a, tally)},
        "b": {"name": "RandomBot", **promised(result.b, tally)},
        "games": [promised(game, "number seed team score letters moves") for game in result.games],
    }


def test_stop_early(run):
    _, out = run("jackpot arena collector random --players 4 --stop-early")
    assert "Won 16, lost 0 and drew 0 of 16 games." in out
    assert "Stopped early" in out


def test_more_than_two_bots_give_a_cross_table(run):
    _, out = run(f"jackpot arena random collector mybot:MyBot{SMALL}")
    rows = [line.split() for line in out.splitlines()]
    assert ["1", "RandomBot", "·", "0–4", "0–4"] in rows
    assert ["3", "mybot:MyBot", "4–0", "2–2", "·"] in rows
    assert ["RandomBot", "Collector", "unclear", "0%"] in [row[:4] for row in rows]
    assert re.search(r"Time for a wake: RandomBot [\d.]+ ms, Collector", out)


def test_a_file_may_share_its_name_with_a_standard_module(run, folder):
    (folder / "random.py").write_text("from jackpot.bots import Collector as Mine")
    assert run(f"jackpot arena random:Mine random{SMALL} --jobs 1")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("expret random", "no bot 'expret'. Did you mean Expert?"),
        ("mybot random", "as in mybot.py:MyBot"),
        ("mybot.MyBot random", "as in mybot.py:MyBot"),
        ("mybto:MyBot random", "Did you mean mybot.py?"),
        ("gone/bot.py:MyBot random", "no file or module 'gone/bot.py'"),
        ("mybot:mybot random --jobs 1", "mybot has no 'mybot'. Did you mean MyBot?"),
        ("mybot:number random", "mybot:number must be a bot's class"),
        (
            "broken:Bot random --jobs 1",
            "line 1, in <module>\n    import not_installed\nModuleNotFound",
        ),
        ("script:Bot random", "script:Bot could not be loaded"),
        ("random+random+random random", "must list 1 to 2 bots"),
        ("random", "at least two bots"),
        ("random random --games 5", "games must be even"),
        ("random random --jobs 0", "jobs must be from 1"),
        (f"random random --seed {2**53}", "seed must be from"),
        ("random random --replay -1", "replay must be from 0"),
        ("random random --replay 0 --json", "--replay tells one game"),
        ("random random --save-losses mybot.py", "mybot.py is a file"),
        ("mybot:Hasty random", "answered Pass(seat="),
        ("mybot:NoConstructor random", "A bot has __init__(self, rng)"),
        ("random random --html game.html", "--html needs --replay"),
        ("random random --round 1", "--round needs --replay"),
        ("random random --pages", "--pages needs --save-losses"),
        ("random random --replay 0 --html mybot.py", "would replace mybot.py"),
        ("random random --cards-lost 9", "cards_lost must be from 1 to 4"),
        ("'mybot:tuned(randon=1)' random", "Did you mean random?"),
    ],
)
def test_mistakes_get_a_short_message(run, folder, arguments, words):
    (folder / "broken.py").write_text("import not_installed")
    (folder / "script.py").write_text("raise SystemExit")
    message, out = run(f"jackpot arena --players 4 --games 2 {arguments}")
    assert words in message
    assert len(message.splitlines()) <= 4
    assert not out


def test_a_crash_gives_the_line_the_seed_and_a_command_that_repeats_it(run):
    line = f"jackpot arena mybot:Crashing random{SMALL} --seed 9 --in-the-room"
    message, _ = run(f"{line} --jobs 1")
    assert re.search(r"Game 1 \(seed \d+\): mybot:Crashing in seat ", message)
    assert 'mybot.py", line 15, in act' in message
    assert r"ValueError: [red]\x1b[2J" in message
    assert "--in-the-room" in command_in(message)
    again, story = run(f"{command_in(message)} --jobs 1")
    assert again == message.rpartition("\n")[0]
    assert "Round 1" in story


@pytest.mark.parametrize("third", ["", "collector"])
def test_names_stay_text(run, folder, third):
    (folder / "[red]\x1b:smile:.py").write_text(MYBOT)
    _, out = run(f"jackpot arena '[red]\x1b:smile:.py:MyBot' random {third}{SMALL}")
    assert out.count(r"[red]\x1b:smile:.py:MyBot") >= 2
    assert "\x1b" not in out


def test_a_lost_game_is_told_alike_from_its_number_and_from_its_file(run):
    line = f"jackpot arena random mybot:MyBot{SMALL} --seed 2"
    _, by_number = run(command_in(run(line)[1]))
    _, by_file = run(command_in(run(f"{line} --save-losses 'lost games'")[1]) + " --every-move")
    assert "Round 7" in by_file
    assert by_number.endswith(by_file)


def test_saved_losses_never_replace_other_games(run, folder):
    def save(seed):
        _, out = run(
            f"jackpot arena random collector{SMALL} --seed {seed} --json --save-losses a/b"
        )
        return {path: (folder / path).read_bytes() for path in json.loads(out)["saved"]}

    first, second = save(0), save(1)
    assert save(0) == first
    assert len(first | second) == len(list(folder.glob("a/b/*"))) == 8
    games = match(RandomBot, Collector, games=4, rules=jp.Rules(players=4)).games
    assert [jp.Record.loads(data) for data in first.values()] == [game.replay() for game in games]


def test_every_option_reaches_the_games_the_json_and_the_offered_command(run):
    flags = "--word wọ́n --call-window 2.5 --sign-changes-per-round 0 --reaction 1 2 --idle-pass 9"
    rules = jp.Rules(players=4, word="wọ́n", call_window=2.5, sign_changes_per_round=0)
    pace = jp.Pace(reaction=(1, 2), idle_pass=9)
    line = f"jackpot arena random collector{SMALL} {flags}"
    data = json.loads(run(f"{line} --json")[1])
    assert (jp.Rules(**data["rules"]), jp.Pace(**data["pace"])) == (rules, pace)
    games = match(RandomBot, Collector, games=4, rules=rules, pace=pace).games
    assert [game["moves"] for game in data["matches"][0]["games"]] == [g.moves for g in games]
    offered = command_in(run(line)[1])
    assert run(offered) == run(f"{line} --replay 0")
    assert run(offered) != run(offered.replace("--reaction 1 2", ""))


def test_variants_of_one_bot_are_told_apart(run):
    _, out = run("jackpot arena 'mybot:tuned(random = True)' mybot:tuned --players 4 --games 10")
    assert "mybot:tuned(random=True) is worse than mybot:tuned." in out
    assert "Round 7" in run(command_in(out))[1]


@pytest.mark.slow
def test_each_worker_gives_each_version_its_own_package(run, folder):
    for version, bot in (("old", "RandomBot"), ("new", "Collector")):
        (folder / version / "brain").mkdir(parents=True)
        (folder / version / "brain/__init__.py").write_text(f"from jackpot.bots import {bot} as B")
        (folder / version / "bot.py").write_text("from brain import B")
    _, out = run("jackpot arena new/bot.py:B old/bot.py:B --players 4 --games 6 --jobs 2")
    assert "Won 6, lost 0" in out
    line = "jackpot arena new/bot.py:B old/bot.py:B --word a --replay 0"
    assert "both have a module 'brain'" in run(f"{line} --in-process")[0]
    _, story = run(f"{line} --jobs 1")
    assert "old/bot.py:B" in story.partition("\n")[2]


def test_a_third_bots_crash_leaves_the_finished_pairings(run):
    line = f"jackpot arena collector random mybot:Crashing{SMALL}"
    message, out = run(line)
    assert "mybot:Crashing in seat" in message
    assert re.search(r"Collector +RandomBot +unclear +100%", out)
    data = json.loads(run(f"{line} --json")[1])
    assert (len(data["matches"]), f"jackpot: {data['error']}") == (1, message)


def test_a_bot_that_remembers_deals_gains_nothing(run):
    line = f"jackpot arena mybot:Remembering collector{SMALL} --word win"
    assert "Won 0, lost 4" in run(f"{line} --jobs 1")[1]
    run(f"{line} --in-process")
    assert "Won 2, lost 2" in run(f"{line} --in-process")[1]


def test_pages_show_the_bots_notes_and_records_their_names(run, folder):
    line = "jackpot arena mybot:Talker collector --players 4 --games 2 --word win"
    data = json.loads(run(f"{line} --json --save-losses lost --pages --jobs 1")[1])
    assert run(f"{line} --replay 1 --html game.html")[0] == 0
    page = (folder / "game.html").read_text()
    assert "I feel lucky" in page
    assert (folder / data["pages"][1]).read_text() == page
    tags = jp.Record.loads((folder / data["saved"][1]).read_bytes()).tags
    assert (tags["seat 0"], tags["team B"]) == ("Collector", "Talker")


def test_a_crashed_game_has_a_page_too(run, folder):
    message, _ = run(f"jackpot arena mybot:Crashing random{SMALL} --replay 1 --html game.html")
    assert "line 15" in message
    assert "Crashing" in (folder / "game.html").read_text()


def test_draws_are_told_saved_and_replayed_as_draws(run, folder):
    line = "jackpot arena collector random --players 4 --max-moves 40 --games 60"
    _, out = run(line)
    assert "mostly draw" in out
    assert "To see the first drawn game" in out
    assert "Round 1" in run(command_in(out))[1]
    assert "Saved 2 lost or drawn games" in run(f"{line} --games 2 --save-losses lost")[1]
    _, out = run(f"{line} --max-moves 1")
    assert "Neither side won a round." in out
    assert "Rounds won 50" not in out


def test_a_replay_can_tell_one_round(run):
    _, story = run("jackpot arena collector random --players 4 --replay 1 --round 2")
    assert re.findall(r"Round \d", story) == ["Round 2"]


def test_one_flag_gives_a_contests_rules_and_limits(run):
    line = f"jackpot arena random collector{SMALL} --contest"
    data = json.loads(run(f"{line} --json")[1])
    assert (data["rules"]["sign_changes_per_round"], data["pace"]["idle_pass"]) == (8, 10)
    offered = command_in(run(f"{line} --sign-changes-per-round none")[1])
    assert "--contest --players 4 --sign-changes-per-round none --in" in offered
    message, _ = run(f"jackpot arena mybot:Banker random{SMALL} --contest --jobs 1")
    assert "ValueError: 3.0 seconds, idle pass 10.0" in message


def test_in_process_a_debugger_works(run, monkeypatch):
    stops = []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(os.getpid()))
    line = "jackpot arena mybot:debugged random --players 4 --word a --replay 0"
    assert "a debugger needs jackpot arena --in-process" in run(f"{line} --jobs 1")[0]
    assert (run(f"{line} --in-process")[0], stops) == (0, [os.getpid()] * 2)
