"""``jackpot arena``, run from a bot author's folder."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

import jackpot as jp
from jackpot.arena import loading, match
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

def dying(rng):
    os._exit(0)

def hanging(rng, made=[]):
    made.append(rng)
    if len(made) > 12:
        pathlib.Path(f"hung-{os.getpid()}").touch()
        time.sleep(60)
    return RandomBot(rng)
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
    """Run a command line. Gives its exit code, or the message that it exits with, and stdout."""

    def run(line):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capfd.readouterr().out

    return run


def command_in(text):
    return text.splitlines()[-1].partition(": ")[2]


def test_the_report_gives_the_verdict_and_why(run):
    code, out = run("jackpot arena mybot:MyBot random --games 10 --players 4")
    result = match(Collector, RandomBot, games=10, rules=jp.Rules(players=4))
    assert code == 0
    assert str(result).replace("Collector", "mybot:MyBot") in out
    rows = [line.split() for line in out.splitlines()]
    assert ["jackpots", str(result.a.jackpots), str(result.b.jackpots)] in rows
    assert ["Suspects", "wasted", "0", str(result.b.wasted_suspects)] in rows


def test_json_is_alone_on_stdout_with_the_promised_keys_whatever_the_jobs(run):
    line = f"jackpot arena mybot:plain random{SMALL} --seed 3 --in-the-room --json"
    code, out = run(line)
    assert (code, out) == run(f"{line} --jobs 2")
    data = json.loads(out)
    [played] = data.pop("matches")
    assert data == {
        "bots": ["mybot:plain", "RandomBot"],
        "players": 4,
        "in_the_room": True,
        "seed": 3,
        "stop_early": False,
        "interrupted": False,
        "saved": [],
    }
    result = match(
        Collector, RandomBot, games=4, rules=jp.Rules(players=4, in_the_room=True), seed=3
    )

    def promised(value, keys):
        return json.loads(json.dumps({key: getattr(value, key) for key in keys.split()}))

    tally = "calls jackpots misfires cancelled catches wasted_suspects"
    assert played == {
        **promised(result, "wins losses draws score interval verdict stopped_early"),
        **promised(result, "pairs rounds dead_deals"),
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
    assert ["1", "RandomBot", "·", "0.0", "0.0"] in rows
    assert ["3", "mybot:MyBot", "100.0", "50.0", "·"] in rows
    assert ["RandomBot", "Collector", "unclear", "0", "4", "0"] in rows


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" COLLECTOR ", ["Collector"]),
        ("Random_Bot", ["RandomBot"]),
        ("expert + random", ["Expert", "RandomBot"]),
        ("mybot.py:MyBot,./mybot.py : plain", ["mybot.py:MyBot", "./mybot.py:plain"]),
        ("jackpot.bots:Collector", ["jackpot.bots:Collector"]),
    ],
)
def test_names_as_people_type_them(typed, names):
    assert [bot.name for bot in loading.load_side(typed)] == names


def test_two_versions_of_a_bot_each_get_their_own_helpers(folder):
    for version in ("old", "new"):
        (folder / version).mkdir()
        (folder / version / "bot.py").write_text("from arena_test_helpers import make")
        (folder / version / "arena_test_helpers.py").write_text(f"make = lambda rng: {version!r}")
    side = loading.load_side("old/bot.py:make+new/bot.py:make")
    assert [bot(None) for bot in side] == ["old", "new"]


def test_a_file_may_share_its_name_with_a_standard_module(run, folder):
    (folder / "random.py").write_text("from jackpot.bots import Collector as Mine")
    assert run(f"jackpot arena random:Mine random{SMALL} --jobs 2")[0] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("expret random", "no bot 'expret'. Did you mean Expert?"),
        ("mybot random", "as in mybot.py:MyBot"),
        ("mybot.MyBot random", "as in mybot.py:MyBot"),
        ("mybto:MyBot random", "Did you mean mybot?"),
        ("gone/bot.py:MyBot random", "no file or module 'gone/bot.py'"),
        ("mybot:mybot random", "mybot has no 'mybot'. Did you mean MyBot?"),
        ("mybot:number random", "mybot:number must be a bot's class"),
        ("broken:Bot random", "line 1, in <module>\n    import not_installed\nModuleNotFound"),
        ("script:Bot random", "importing script failed"),
        ("random+random+random random", "must list 1 to 2 bots"),
        ("random", "at least two bots"),
        ("random random --games 5", "games must be even"),
        ("random random --jobs 0", "jobs must be from 1"),
        (f"random random --seed {2**53}", "seed must be from"),
        ("random random --replay -1", "replay must be from 0"),
        ("random random --replay 0 --json", "--replay tells one game"),
        ("random random --save-losses mybot.py", "mybot.py is a file"),
        ("mybot:Hasty random", "It answered Pass(seat="),
        ("mybot:NoConstructor random", "A bot has __init__(self, rng)"),
        ("mybot:dying random --jobs 2", "a worker process died"),
    ],
)
def test_mistakes_get_a_short_message(run, folder, arguments, words):
    (folder / "broken.py").write_text("import not_installed")
    (folder / "script.py").write_text("raise SystemExit")
    message, out = run(f"jackpot arena --players 4 {arguments}")
    assert words in message
    assert len(message.splitlines()) <= 4
    assert not out


def test_a_crash_gives_the_line_the_seed_and_a_command_that_repeats_it(run):
    line = f"jackpot arena mybot:Crashing random{SMALL} --seed 9 --in-the-room"
    message, _ = run(line)
    assert run(f"{line} --jobs 2") == (message, "")
    assert "mybot:Crashing failed. Game 1 (seed " in message
    assert 'mybot.py", line 15, in act' in message
    assert r"ValueError: [red]\x1b[2J" in message
    assert "--in-the-room" in command_in(message)
    again, story = run(command_in(message))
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
    _, by_file = run(command_in(run(f"{line} --save-losses 'lost games'")[1]))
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


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far_even_if_a_bot_has_hung(folder, jobs):
    line = f"arena mybot:hanging collector --players 4 --jobs {jobs} --json --save-losses lost"
    with subprocess.Popen(
        [sys.executable, "-m", "jackpot", *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it.
    ) as command:
        while command.poll() is None and not all(map(list, map(folder.glob, ["hung-*", "lost/*"]))):
            time.sleep(0.02)
        os.killpg(command.pid, signal.SIGINT)
        # The pipes close only when every worker has gone too.
        out, err = command.communicate(timeout=30)
    data = json.loads(out)
    assert (command.returncode, data["interrupted"]) == (130, True)
    assert len(data["matches"][0]["games"]) in range(2, 13, 2)
    assert not err.replace(b"chatter", b"").strip()
