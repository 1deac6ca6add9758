"""What a confined entrant cannot reach. Each target is one that the test has made for itself."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from textwrap import dedent

import pytest

import jackpot as jp

# Trusted, every attempt succeeds, which shows that each is a real one.
CONFINED_OR_NOT = [False, pytest.param(True, marks=pytest.mark.slow)]
TRIES = """
import ctypes, json, resource, socket
def works(attempt):
    try:
        return attempt() != -1
    except OSError:
        return False
print(json.dumps([name for name, attempt in {{{attempts}}}.items() if works(attempt)]))
"""


@pytest.fixture
def club(club):
    club.settings["rules"]["max_moves"] = 1
    return club


def reached(club, attempts, *, trusted):
    """The names of the attempts that succeed, which are the same for a bot and for a program."""
    code = TRIES.format(attempts=", ".join(f"{k!r}: lambda: {v}" for k, v in attempts.items()))
    club.add_bot("bot", start=code)
    club.add_program("program", whole=f"import os, sys\nsys.stdout = sys.stderr\n{dedent(code)}")
    club.settings["trusted"] = trusted
    del club.bots["house"]
    club.bots = {"a bot": club.bots["bot"], "program": club.bots["program"]}
    club.run()
    first, second = (log.read_text().splitlines()[1] for log in club.out.glob("logs/*"))
    assert first == second
    return json.loads(first)


@pytest.mark.parametrize("trusted", CONFINED_OR_NOT)
def test_it_reads_and_writes_no_file_of_anyone_elses(club, tmp_path, trusted):
    del club.settings["seed"]
    note = club.write("note.txt", "")
    attempts = {
        "seed": f"open({str(club.out / 'seed.secret')!r})",
        "contest": f"open({str(club.folder / 'contest.toml')!r})",
        "rival": f"open({str(club.folder / 'house.py')!r})",
        "list": f"os.listdir({str(club.folder)!r})",
        "write": f"open({str(tmp_path / 'left behind')!r}, 'w')",
        "truncate": f"os.truncate({str(note)!r}, 0)",
        "mode": f"os.chmod({str(note)!r}, 0o601)"
        f" or (os.stat({str(note)!r}).st_mode & 0o777 == 0o601 or -1)",
        "times": f"os.utime({str(note)!r}, (7, 7)) or (os.stat({str(note)!r}).st_mtime == 7 or -1)",
    }
    assert reached(club, attempts, trusted=trusted) == [*attempts] * trusted


@pytest.mark.parametrize("trusted", CONFINED_OR_NOT)
def test_it_reaches_no_server(club, trusted):
    with (
        tempfile.TemporaryDirectory() as folder,  # A socket's path must be short.
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{folder}/s", family=socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        attempts = {
            "tcp": f"socket.socket().connect({tcp.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            "unix": f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
        }
        assert reached(club, attempts, trusted=trusted) == [*attempts] * trusted


@pytest.mark.parametrize("trusted", CONFINED_OR_NOT)
def test_it_sees_no_other_process_and_none_of_our_environment(club, monkeypatch, trusted):
    monkeypatch.setenv("CLUB_PASSWORD", "secret")
    idle = [sys.executable, "-Sc", "import sys; sys.stdin.read()"]
    with subprocess.Popen(idle, stdin=subprocess.PIPE) as other:
        attempts = {
            "signal": f"os.kill({other.pid}, 0)",
            "look": f"open('/proc/{other.pid}/cmdline')",
            "priority": f"os.setpriority(os.PRIO_PROCESS, {other.pid}, 19)",
            "limits": f"resource.prlimit({other.pid}, resource.RLIMIT_CORE)",
            "environment": "os.environ.get('CLUB_PASSWORD', -1)",
        }
        assert reached(club, attempts, trusted=trusted) == [*attempts] * trusted


def test_a_contest_that_lies_inside_a_runtime_is_still_hidden(club, tmp_path):
    """As when Python is in /usr/bin and the contest in /usr/src/app."""
    (tmp_path / "lib").mkdir()
    club.folder = club.folder.rename(tmp_path / "lib/club")
    club.write(tmp_path / "lib/library.txt", "library\n")
    tool = club.write(
        tmp_path / "bin/tool", '#!/bin/sh\ncat "$1/library.txt" "$1/club/house.py" >&2'
    )
    tool.chmod(0o755)
    club.bots["tool"] = {"command": [str(tool), str(tmp_path / "lib")]}
    library, rival = club.run().games[0].forfeit.output.splitlines()
    assert (library, rival.endswith("Permission denied")) == ("library", True)


def test_it_has_a_place_for_temporary_files_which_goes_with_its_game(club):
    club.add_bot("bot", start="import tempfile; print(tempfile.mkstemp()[1])")
    assert not any(game.forfeit for game in club.run().games)
    files = (club.out / "logs/bot.log").read_text().splitlines()[1::2]
    assert (len(set(files)), any(map(os.path.exists, files))) == (4, False)


@pytest.mark.parametrize(
    "code",
    [
        "self.hoard = bytearray(300 << 20)",
        "import mmap; self.m = mmap.mmap(-1, 300 << 20); self.m[::4096] = bytes(300 << 8)",
    ],
    ids=["its own", "shared"],
)
def test_its_memory_is_limited(club, code):
    club.settings["memory"] = 200
    club.add_bot("bot", start=f"{code}; time.sleep(0.2)")
    forfeit = club.run().games[0].forfeit
    assert (forfeit.cause, "memory" in forfeit.message) == ("crash", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "file", "source"),
    [
        ("node", "bot.js", "process.stdin.on('data', () => console.log('null'))"),
        ("perl", "bot.pl", "use strict; $| = 1; print qq(null\\n) while <STDIN>;"),
        ("python3", "bot.py", "import sys, json\nfor _ in sys.stdin: print('null', flush=True)"),
        ("", "bot.sh", "#!/usr/bin/env bash\nwhile read -r line; do echo null; done"),
        (
            "java",
            "Bot.java",
            "class Bot { public static void main(String[] a) { var in = new java.util.Scanner("
            "System.in); while (in.hasNextLine()) { in.nextLine(); "
            'System.out.println("null"); } } }',
        ),
    ],
    ids=["node", "perl", "python3", "script", "java"],
)
def test_other_languages_run_confined(club, command, file, source):
    if command and not shutil.which(command):
        pytest.skip(f"needs {command}")
    club.settings["startup"] = 60
    club.write(f"bot/{file}", source).chmod(0o755)
    club.bots["bot"] = {"command": f"{command} bot/{file}"}
    result = club.run()
    assert ([game.forfeit for game in result.games], result.notes) == ([None, None], ())


def test_where_nothing_can_be_confined_a_contest_says_how_to_go_on(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        club.bots["shipped"] = "random"
        with pytest.raises(jp.InvalidValue, match=r"cannot confine 'house'.*trusted = true"):
            club.run()
        assert not club.out.exists()
        club.bots["house"] = {"bot": club.bots["house"], "trusted": True}
        assert club.run().played == 2
