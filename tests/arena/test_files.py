"""The all-or-nothing write that every command uses."""

import errno
import os
import re
import sys
from pathlib import Path

import pytest

from jackpot.arena.files import add_file, replace_file

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="links, modes and pipes differ")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_bytes(b"precious")
    return path


def test_it_makes_or_replaces_a_file_and_leaves_nothing_else(old):
    new = old.with_name("n" * 250)
    replace_file(new, b"one\n")
    replace_file(old, b"two")
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {
        new: b"one\n",
        old: b"two",
    }


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_and_no_draft(old, monkeypatch, step, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(error)):
        replace_file(old, b"new")
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"precious"}


def test_an_error_names_the_users_path(old):
    for path in (old.parent / "missing" / "new", old / "new", old.parent):
        with pytest.raises(OSError, match=re.escape(repr(str(path)))):
            replace_file(path, b"new")


@on_unix
def test_a_link_is_followed_and_a_private_file_stays_private(old):
    link = old.with_name("link")
    link.symlink_to(old)
    old.chmod(0o600)
    replace_file(link, b"new")
    assert (link.is_symlink(), old.read_bytes(), old.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )


@on_unix
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_a_read_only_file_is_refused(old):
    old.chmod(0o400)
    if os.access(old, os.W_OK):
        pytest.skip("this user may write any file")
    with pytest.raises(PermissionError):
        replace_file(old, b"new")
    assert old.read_bytes() == b"precious"


@pytest.mark.parametrize("links", [True, False])
def test_a_new_file_appears_whole_or_not_at_all(tmp_path, monkeypatch, links):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left")

    if not links:
        monkeypatch.setattr(Path, "hardlink_to", fail)
    wanted = tmp_path / "lost" / "game.html"
    wanted.parent.mkdir()
    names = [add_file(wanted, data).name for data in (b"1", b"2", b"1")]
    assert names == ["game.html", "game-2.html", "game.html"]
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space left: .*game\.html"):
        add_file(wanted, b"3")
    assert sorted(path.read_bytes() for path in wanted.parent.iterdir()) == [b"1", b"2"]
