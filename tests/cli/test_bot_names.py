"""Bots by name: each gets its own code, however it imports it."""

import json
import sys

import pytest

from jackpot.cli import shell

PICKLED = r"b'cbrain\nVERSION\n.'"
LAYOUTS = {
    "module": ("brain.py", "import brain", "brain.VERSION"),
    "package": ("brain/__init__.py", "import brain", "brain.VERSION"),
    "namespace package": ("brain/deep/part.py", "from brain.deep import part", "part.VERSION"),
    "late": ("brain/__init__.py", "", "__import__('brain').VERSION"),
    "late, in a package": ("brain/part.py", "import brain", "load('brain.part').VERSION"),
    "late, by a pickle": ("brain.py", "import pickle", f"pickle.loads({PICKLED})"),
    "relative": ("brain/part.py", "from .brain import part", "part.VERSION"),
    "late and relative": ("brain.py", "", "load('.brain', __package__).VERSION"),
    "its own path": ("lib/brain.py", "sys.path.insert(0, f'{HERE}/lib')", "load('brain').VERSION"),
    "a path beside it": (
        "../{}-lib/brain.py",
        "sys.path += [f'{HERE}-lib']",
        "load('brain').VERSION",
    ),
}
BOT = """\
import os, sys
from importlib import import_module as load
from jackpot.bots import Collector
HERE = os.path.dirname(__file__)
{top}
class Bot(Collector):
    def __init__(self, rng, **parameters):
        super().__init__(rng)
        print({says})
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    write(tmp_path / "mybot.py", BOT.format(top="", says="parameters"))
    return tmp_path


@pytest.fixture
def play(jackpot):
    """Play a side for a move. Gives its name or the error, and the lines that it printed."""

    def play(side, *flags):
        short = ("--players", 4, "--games", 2, "--max-moves", 1, "--json")
        status, out, err = jackpot("arena", side, "random", *short, *flags)
        return status or json.loads(out)["bots"][0], err.splitlines()

    return play


def write(path, text):
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def two_versions(folder, layout):
    brain, top, says = LAYOUTS[layout]
    for version in ("old", "new"):
        write(folder / version / "bot.py", BOT.format(top=top, says=says))
        write(folder / version / brain.format(version), f"VERSION = {version!r}")


@pytest.mark.parametrize(
    "layout", [pytest.param(x, marks=[pytest.mark.slow] * (x != "module")) for x in LAYOUTS]
)
def test_two_versions_of_a_bot_each_get_their_own_code(play, folder, layout):
    two_versions(folder, layout)
    assert play("old/bot.py:Bot+new/bot.py:Bot")[1] == ["old", "new"] * 2


@pytest.mark.slow
def test_so_do_two_modules_that_extend_the_path(play, folder):
    two_versions(folder, "its own path")
    assert play("old.bot:Bot+new.bot:Bot")[1] == ["old", "new"] * 2


@pytest.mark.slow
def test_a_bot_that_lacks_a_module_never_borrows_its_rivals(play, folder):
    two_versions(folder, "module")
    (folder / "new/brain.py").unlink()
    assert "No module named 'brain'" in play("old/bot.py:Bot+new/bot.py:Bot")[0]


@pytest.mark.slow
def test_a_bots_own_package_comes_before_an_installed_one(play, folder, monkeypatch):
    for place in ("old", "new"):
        write(folder / place / "bot.py", BOT.format(top="", says="load('shared_brain').VERSION"))
    for place in ("site", "new"):
        write(folder / place / "shared_brain/__init__.py", f"VERSION = {place!r}")
    monkeypatch.syspath_prepend(folder / "site")
    assert play("old/bot.py:Bot+new/bot.py:Bot")[1] == ["site", "new"] * 2


def test_a_module_that_starts_a_thread_has_it_in_each_seat(play, folder):
    top = "from concurrent.futures import ThreadPoolExecutor as P; pool = P(1); pool.submit(int)"
    write(folder / "busy.py", BOT.format(top=top, says="pool.submit(str, 7).result(30)"))
    assert play("busy:Bot")[1] == ["7"] * 4


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" COLLECTOR ", "Collector"),
        ("Random_Bot", "RandomBot"),
        ("expert + random", "Expert+RandomBot"),
        ("CHAMPION,wall", "Champion+Wall"),
        ("Level 3+level10", "level3+level10"),
        ("mybot.py:Bot,./mybot.py : Bot", "mybot.py:Bot+./mybot.py:Bot"),
        ("jackpot.bots:Collector", "jackpot.bots:Collector"),
        ("mybot:Bot( )+expert", "mybot:Bot+Expert"),
        ('mybot:Bot (a = 1e+2,b="x:y,)") ,expert', "mybot:Bot(a=100.0, b='x:y,)')+Expert"),
        ("expert,mybot:Bot(a={1:2})", "Expert+mybot:Bot(a={1: 2})"),
    ],
)
def test_names_as_people_type_them(play, typed, name):
    assert play(typed, "--in-process")[0] == play(name, "--in-process")[0] == name


@pytest.mark.parametrize("place", ["OneDrive - Acme, Inc", "C++", "bots (1)", "x=1", "Ọ̀rẹ́, 2"])
def test_a_file_that_exists_loads(play, folder, place):
    for name in (f"{place}/bot.py", f"{place}.py"):
        write(folder / name, "from jackpot.bots import Collector as Mine")
        assert play(f"{name}:Mine,{name}:Mine", "--in-process")[0] == f"{name}:Mine+{name}:Mine"
    assert f"Did you mean {place}/bot.py?" in play(f"{place}/bto.py:Mine")[0]


def test_each_bot_gets_its_own_copy_of_its_parameters(play, folder):
    write(folder / "own.py", BOT.format(top="", says="parameters['seen'].append(1) or parameters"))
    assert play("own:Bot(seen=[])", "--in-process")[1] == ["{'seen': [1]}"] * 4


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("mybot:Bot(2)", "Name each once"),
        ("mybot:Bot(a=1, a=2)", "Name each once"),
        ("mybot:Bot(style=bold)", "plain value"),
        ("mybot:Bot(a=print(1))", "plain value"),
        ("mybot:Bot(**{})", "plain value"),
        ("mybot:Bot(a=1", "cannot read"),
        ("mybot:Bot(a=1)x", "expected + or nothing"),
        ("collector(bait=2)", "Collector has no parameter 'bait'"),
        ("expert+", "no bot ''"),
        ("x" * 300 + ":Bot", "no file or module"),
        ("x" * 5000, "may have 4,000 characters"),
        *(
            (typed, "The levels are level1 to level10")
            for typed in ("level0", "LEVEL11", "level2.5")
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_name_is_explained(play, typed, words):
    assert words in play(typed)[0]


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("linux", r"jackpot 'old\bot.py:B' 'b:B(x=1)' 'a b\' a,b 'R&D'"),
        ("win32", r'jackpot old\bot.py:B "b:B(x=1)" "a b\\" "a,b" "R&D"'),
    ],
)
def test_a_command_is_quoted_for_the_users_system(monkeypatch, system, line):
    monkeypatch.setattr(sys, "platform", system)
    words = ["jackpot", r"old\bot.py:B", "b:B(x=1)", "a b\\", "a,b", "R&D"]
    assert shell.command_line(words) == line
