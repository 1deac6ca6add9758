"""Which changes make an entrant a new one."""

import sys

import pytest

from jackpot.arena.contests.settings import read_settings
from jackpot.arena.contests.sources import find_sources


def files_of(club, name):
    settings = read_settings(club.file())
    sources = find_sources(settings.entrants, settings.folder, [settings.file])
    return set(sources[name].manifest())


def test_an_entrant_has_its_whole_folder_but_for_caches_and_logs(club):
    club.add_bot("a")
    club.add_bot("inner", path="a/inner/bot.py")
    own = {"a/bot.py", "a/brain/net.py", "a/weights.bin", "a/cache/lru.py"}
    scratch = {"a/__pycache__/bot.pyc", "a/run.log", "a/logs/1.txt", "a/.git/HEAD", "a/bot.py~"}
    scratch |= {"a/node_modules/x/index.js", "a/env/pyvenv.cfg", "a/env/x.py", "a/cache/table"}
    for path in (own | scratch | {"README.txt", "b/bot.py"}) - {"a/bot.py"}:
        club.write(path, "")
    (club.folder / "a/loop").symlink_to(club.folder / "a")
    assert files_of(club, "a") == own


def test_in_a_shared_folder_it_has_what_it_imports_or_mentions(club):
    club.add_bot("a", "import helper; from brain.net import x; open('data/a.csv')", path="a.py")
    club.add_bot("b", path="b.py")
    club.write("helper.py", "import deeper")
    for path in "deeper.py", "brain/net.py", "data/a.csv", "data/b.csv", "README.txt":
        club.write(path, "")
    assert files_of(club, "a") == {"a.py", "helper.py", "deeper.py", "brain/net.py", "data/a.csv"}
    assert files_of(club, "b") == {"b.py"}


@pytest.mark.parametrize("word", ["js/bot.js", "./js/bot.js", "node js/bot.js", "js"])
def test_a_program_has_what_its_command_names(club, word):
    club.write("js/bot.js", "require('../shared/cards')")
    for path in "js/book.json", "shared/cards.js", "shared/other.js":
        club.write(path, "")
    club.bots["js"] = {"command": [sys.executable, word, "/usr", "."]}
    shared = set() if word == "js" else {"shared/cards.js"}
    assert files_of(club, "js") == {"js/bot.js", "js/book.json"} | shared


def test_a_list_of_files_replaces_the_guess(club):
    club.add_bot("a")
    club.write("a/other.txt", ""), club.write("models/a.bin", "")
    club.bots["a"] = {"bot": "a/bot.py:Bot", "files": ["a/bot.py", "models"]}
    assert files_of(club, "a") == {"a/bot.py", "models/a.bin"}


def test_a_package_and_a_shipped_bot_have_their_code(club):
    club.write("pkg/__init__.py", ""), club.write("pkg/bot.py", "class Bot: ...")
    club.bots |= {"pkg": "pkg.bot:Bot", "shipped": "collector"}
    assert files_of(club, "pkg") == {"pkg/__init__.py", "pkg/bot.py"}
    assert "bots/collector.py" in files_of(club, "shipped")
