"""Running the command in this process."""

import sys

import pytest

from jackpot.cli import main


@pytest.fixture
def jackpot(monkeypatch, capsys):
    """Run the command in this process, and give (exit status or message, stdout, stderr)."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jackpot", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return run


@pytest.fixture
def saved(jackpot, tmp_path):
    """A short game's file, and what ``watch`` said of it."""
    path = tmp_path / "game.jsonl"
    return path, jackpot("watch", "--players", 4, "--word", "win", "--seed", 7, "--save", path)[1]
