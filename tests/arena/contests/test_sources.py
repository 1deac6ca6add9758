"""An entrant's files: what is hashed is what its seats are given."""

import json
import sys

import pytest

LISTS = "print(*(os.path.join(top, name)[2:] for top, _, names in os.walk('.') for name in names))"


@pytest.fixture
def club(club):
    club.settings["rules"]["max_moves"] = 1
    return club


def hashed(club, name):
    club.run()
    versions = json.loads((club.out / "contest.json").read_text())["entrants"]
    return {file for each in versions if each["name"] == name for file in each["files"]}


def files_of(club, name):
    """An entrant's files, after checking that it was given those that were hashed."""
    files = hashed(club, name)
    assert set((club.out / f"logs/{name}.log").read_text().splitlines()[1].split()) == files
    return files


def test_an_entrant_has_its_whole_folder_with_its_hidden_files(club):
    club.add_bot("a", start=LISTS)
    own = {"a/brain/net.py", "a/.weights", "a/logs/1.txt", "a/node_modules/x/index.js"}
    for path in own | {"a/__pycache__/bot.pyc", "a/.git/HEAD", "README.txt", "b/bot.py"}:
        club.write(path, "")
    (club.folder / "a/loop").symlink_to(club.folder / "a")
    (club.folder / "a/alias.py").symlink_to("bot.py")
    assert files_of(club, "a") == own | {"a/bot.py", "a/alias.py"}


def test_a_link_that_leads_out_of_its_folder_is_not_its_file(club):
    del club.settings["seed"]
    club.add_bot("a", start=LISTS)
    for name, target in ("seed", club.out / "seed.secret"), ("rival", "../house.py"), ("up", ".."):
        (club.folder / "a" / name).symlink_to(target)
    assert files_of(club, "a") == {"a/bot.py"}


@pytest.mark.parametrize(
    ("path", "rival"),
    [
        ("a.py", "b/b.py"),
        ("../out/a.py", "b/b.py"),
        ("all/a.py", "all/b.py"),
        ("a/a.py", "a/b/b.py"),
    ],
)
def test_in_a_folder_that_is_not_its_alone_it_has_only_its_file(club, path, rival):
    club.add_bot("a", start=LISTS, path=path)
    club.add_bot("b", path=rival)
    club.write(path.replace(".py", ".txt"), "")
    assert (hashed(club, "a") if ".." in path else files_of(club, "a")) == {path.split("out/")[-1]}


def test_two_entrants_of_one_file_both_have_its_folder(club):
    club.add_bot("a", start=LISTS)
    club.bots["twin"] = club.bots["a"]
    club.write("a/brain.py", "")
    assert files_of(club, "twin") == {"a/bot.py", "a/brain.py"}


def test_a_file_outside_its_folder_must_be_listed_and_then_an_edit_replays(club):
    reads = "open(os.path.dirname(__file__) + '/../params.json').close()"
    club.add_bot("ada", start=reads, path="entries/ada/src/bot.py")
    club.write("entries/ada/params.json", "1")
    assert "list any others with files" in club.run().games[0].forfeit.message
    club.bots["ada"] = {"bot": club.bots["ada"], "files": ["entries/ada"]}
    assert [game.forfeit for game in club.run().games] == [None, None]
    for path in "entries/ada/params.json", "entries/ada/.hidden":
        club.write(path, "2")
        assert club.run().played == 2


def test_no_list_gives_it_the_contests_file_or_its_results(club):
    club.out = club.folder / "results"
    club.add_bot("a", start=LISTS)
    club.bots["a"] = {"bot": "a/bot.py:Bot", "files": ["."]}
    assert files_of(club, "a") == {"a/bot.py", "house.py"}


@pytest.mark.parametrize("path", ["../elsewhere/bot.py", "{}/elsewhere/bot.py", "{}/club/a/bot.py"])
def test_an_entrant_may_lie_anywhere_and_have_a_large_file(club, tmp_path, path):
    path = path.format(tmp_path)
    reads = "from helper import *; assert len(open(__file__ + '.bin').read()) == SIZE"
    file = club.add_bot("a", start=reads.replace("*", "SIZE"), path=path)
    club.write(file.with_name("helper.py"), "SIZE = 2_000_000")
    club.write(f"{file}.bin", "x" * 2_000_000)
    club.bots["a"] = {"bot": club.bots["a"], "files": [str(file.parent)]}
    assert [game.forfeit for game in club.run().games] == [None, None]


@pytest.mark.parametrize("word", ["js/bot.js", "./js/bot.js", "node js/bot.js", "js", "./js:/bot"])
def test_a_program_has_the_folder_that_its_command_names(club, word):
    for path in "js/bot.js", "js/book.json", "shared/cards.js":
        club.write(path, "")
    club.add_bot("rival", path="all/rival/bot.py")
    club.bots["js"] = {"command": [sys.executable, "-Sc", "", word, "/bin/sh", "/usr", ".", "all"]}
    assert hashed(club, "js") == {"js/bot.js", "js/book.json"}


def test_a_package_and_a_shipped_bot_have_their_code(club):
    club.write("pkg/__init__.py", "")
    club.add_bot("pkg", start=LISTS)
    club.bots |= {"pkg": "pkg.bot:Bot", "shipped": "collector"}
    assert files_of(club, "pkg") == {"pkg/__init__.py", "pkg/bot.py"}
    assert "bots/collector.py" in hashed(club, "shipped")
