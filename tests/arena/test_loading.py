"""Bots by name: each gets its own code, however it imports it."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import jackpot as jp
from jackpot.arena import shell
from jackpot.arena.loading import load_side, read_side
from jackpot.bots import Champion, Collector, level
from jackpot.hosting.interests import declared_by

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
HERE = os.path.dirname(__file__)
{top}
class Bot:
    def __init__(self, rng, **parameters):
        self.parameters = parameters
    def act(self, view, news):
        return {answer}
    def explain(self):
        return {answer}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "mybot.py", BOT.format(top="", answer=None))
    return tmp_path


def write(path, text):
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def two_versions(folder, layout):
    brain, top, answer = LAYOUTS[layout]
    for version in ("old", "new"):
        write(folder / version / "bot.py", BOT.format(top=top, answer=answer))
        write(folder / version / brain.format(version), f"VERSION = {version!r}")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_versions_of_a_bot_each_get_their_own_code(folder, layout):
    two_versions(folder, layout)
    path = sys.path.copy()
    bots = [make(None) for make in load_side("old/bot.py:Bot+new/bot.py:Bot")]
    assert [bot.act(None, ()) for bot in bots * 2] == ["old", "new"] * 2
    assert [bot.explain() for bot in bots] == ["old", "new"]
    assert sys.path == path


def test_so_do_two_modules_that_extend_the_path(folder):
    two_versions(folder, "its own path")
    bots = [make(None) for make in load_side("old.bot:Bot+new.bot:Bot")]
    assert [bot.act(None, ()) for bot in bots * 2] == ["old", "new"] * 2


def test_so_do_bots_in_threads(folder):
    two_versions(folder, "late")
    bots = [make(None) for make in load_side("old/bot.py:Bot+new/bot.py:Bot")]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda bot: bot.act(None, ()), bots * 200)) == ["old", "new"] * 200


def test_a_bot_that_lacks_a_module_never_borrows_its_rivals(folder):
    two_versions(folder, "module")
    (folder / "new/brain.py").unlink()
    with pytest.raises(jp.InvalidValue, match="No module named 'brain'"):
        load_side("old/bot.py:Bot+new/bot.py:Bot")


def test_a_bots_own_package_comes_before_an_installed_one(folder, monkeypatch):
    for place in ("old", "new"):
        write(folder / place / "bot.py", BOT.format(top="", answer="load('shared_brain').VERSION"))
    for place in ("site", "new"):
        write(folder / place / "shared_brain/__init__.py", f"VERSION = {place!r}")
    monkeypatch.syspath_prepend(folder / "site")
    bots = [make(None) for make in load_side("old/bot.py:Bot+new/bot.py:Bot")]
    assert [bot.act(None, ()) for bot in bots * 2] == ["site", "new"] * 2


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" COLLECTOR ", ["Collector"]),
        ("Random_Bot", ["RandomBot"]),
        ("expert + random", ["Expert", "RandomBot"]),
        ("mybot.py:Bot,./mybot.py : Bot", ["mybot.py:Bot", "./mybot.py:Bot"]),
        ("jackpot.bots:Collector", ["jackpot.bots:Collector"]),
        ("mybot:Bot( )+expert", ["mybot:Bot", "Expert"]),
        ('mybot:Bot (a = 1e+2,b="x:y,)") ,expert', ["mybot:Bot(a=100.0, b='x:y,)')", "Expert"]),
        ("expert,mybot:Bot(a={1:2})", ["Expert", "mybot:Bot(a={1: 2})"]),
    ],
)
def test_names_as_people_type_them(typed, names):
    side = load_side(typed)
    assert [bot.name for bot in side] == names
    assert read_side("+".join(names)) == side == pickle.loads(pickle.dumps(side))


@pytest.mark.parametrize("place", ["OneDrive - Acme, Inc", "C++", "bots (1)", "x=1", "Ọ̀rẹ́, 2"])
def test_a_file_that_exists_loads(folder, place):
    for name in (f"{place}/bot.py", f"{place}.py"):
        write(folder / name, "from jackpot.bots import Collector as Mine")
        side = load_side(f"expert,{name}:Mine+{name}:Mine")
        assert [bot.file for bot in side] == [None, folder / name, folder / name]
    with pytest.raises(jp.InvalidValue, match="Did you mean bot"):
        read_side(f"{place}/bto.py:Mine")


def test_each_bot_gets_its_own_copy_of_its_parameters():
    [make] = load_side("mybot:Bot(seen=[], nerve=-0.5)")
    make(None).parameters["seen"].append(1)
    assert make(None).parameters == {"seen": [], "nerve": -0.5}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("mybot:Bot(2)", "Name each once"),
        ("mybot:Bot(a=1, a=2)", "Name each once"),
        ("mybot:Bot(style=bold)", "plain value"),
        ("mybot:Bot(a=print(1))", "plain value"),
        ("mybot:Bot(**{})", "plain value"),
        ("mybot:Bot(a=1", "cannot read"),
        ("mybot:Bot(a=1)x", "expected \\+ or nothing"),
        ("collector(bait=2)", "Collector has no parameter 'bait'"),
        ("expert+", "no bot ''"),
        ("x" * 300 + ":Bot", "no file or module"),
        ("x" * 5000, "may have 4,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_name_is_explained(typed, words):
    with pytest.raises(jp.InvalidValue, match=words):
        load_side(typed)


def test_reading_a_name_runs_no_code_and_starts_from_the_base(folder):
    write(folder / "entries/pack/__init__.py", "raise SystemExit")
    write(folder / "entries/bot.py", "raise SystemExit")
    side = read_side("bot.py:Bot+pack.bot:Bot", folder / "entries")
    assert [bot.file for bot in side] == [folder / "entries/bot.py", None]
    with pytest.raises(jp.InvalidValue, match="no file or module 'mybot'"):
        read_side("mybot:Bot", folder / "entries")


@pytest.mark.parametrize(
    ("typed", "factory"),
    [("CHAMPION", Champion), ("Level 3", level(3)), *((f"level{n}", level(n)) for n in (1, 10))],
)
def test_the_champion_and_the_levels_have_names(typed, factory):
    [bot] = read_side(typed)
    assert bot.name == factory.__name__
    assert pickle.loads(pickle.dumps(bot)).load_alone() == factory


@pytest.mark.parametrize("typed", ["level0", "LEVEL11", "level", "level2.5"])
def test_a_level_that_is_not_on_the_dial_is_refused(typed):
    with pytest.raises(jp.InvalidValue, match="The levels are level1 to level10"):
        read_side(typed)


def test_a_shipped_bot_is_not_wrapped():
    assert type(read_side("collector")[0](Random(0))) is Collector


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


def test_a_loaded_bot_keeps_its_own_declaration_of_what_wakes_it(tmp_path):
    code = "class A:\n wake_on = {}\n def __init__(s, r): 0\n def act(s, v, n): 0\nclass B(A): 0"
    (tmp_path / "sleepy.py").write_text(code)
    bots = load_side("sleepy.py:A+sleepy.py:B", tmp_path)
    assert [declared_by(bot(None)) for bot in bots] == [{}, None]
