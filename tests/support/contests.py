"""Small contests in a temporary folder, and ways to watch their processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from textwrap import dedent, indent

import psutil

from jackpot import arena

# A game's seed follows from its entrants' files and commands. Where those hold a path, it differs
# between machines and runs, and such a test must hold for any deal: one game in twelve under
# these rules is over after a few moves.
SHORT = {"players": 4, "word": "A", "max_moves": 150}

BOT = """\
import os, signal, subprocess, sys, threading, time
import jackpot as jp
from jackpot.bots import Collector

class Bot:
    def __init__(self, rng):
        self.usual, self.wakes = Collector(rng), 0
{start}

    def act(self, view, news):
        self.wakes += 1
{act}
        return self.usual.act(view, news)
"""

PROGRAM = """\
import json, os, sys, time
for line in sys.stdin:
    message = json.loads(line)
    passes = [action for action in message.get("legal", []) if action["type"] == "pass"]
{answer}
    print(json.dumps(passes[0] if passes else None), flush=True)
"""


def _block(code, depth):
    return indent(dedent(code).strip() or "pass", "    " * depth)


class Club:
    """A contest's folder, to which tests add entrants."""

    def __init__(self, folder):
        self.folder, self.out = folder / "club", folder / "results"
        self.folder.mkdir()
        self.settings = {"games": 2, "seed": 1, "replays": 0, "rules": dict(SHORT)}
        # A shipped bot's files are part of its games' seeds, so any edit there would deal anew.
        self.write("house.py", "from jackpot.bots import Collector")
        self.bots = {"house": "house.py:Collector"}

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def add_bot(self, name, act="", start="", path=None):
        """A Collector, with more code at the start of its two methods."""
        path = path or f"{name}/bot.py"
        self.bots[name] = f"{path}:Bot"
        return self.write(path, BOT.format(start=_block(start, 2), act=_block(act, 2)))

    def add_program(self, name, answer="", whole=None):
        """A program that passes its first card, with more code before each answer."""
        self.bots[name] = {"command": [sys.executable, "-S", f"{name}/main.py"]}
        source = PROGRAM.format(answer=_block(answer, 1)) if whole is None else dedent(whole)
        return self.write(f"{name}/main.py", source)

    def file(self):
        data = {**self.settings, "bots": self.bots}
        return self.write("contest.toml", "".join(f"{k} = {_toml(v)}\n" for k, v in data.items()))

    def run(self, out=None, **options):
        return arena.contest(self.file(), out or self.out, **options)

    @contextmanager
    def start(self, *flags, out=None):
        """The command, in a session of its own. It is killed if a test leaves it running."""
        words = ["-m", "jackpot", "contest", self.file(), "--out", out or self.out, *flags]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        # A shell's background job ignores Ctrl-C, and its children would too.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            environment = os.environ | {"TMPDIR": str(self.folder.parent)}  # A kill leaves some.
            command = subprocess.Popen(
                [sys.executable, *words], env=environment, start_new_session=True, **pipes
            )
        finally:
            signal.signal(signal.SIGINT, before)
        with command:
            try:
                yield command
            finally:
                command.kill()

    def saved(self):
        file = self.out / "games.jsonl"
        return file.read_bytes().count(b"\n") if file.exists() else 0


def _toml(value):
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    """Whether a pid or a psutil process is alive, and not just waiting to be reaped."""
    try:
        process = psutil.Process(process) if isinstance(process, int) else process
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
