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


@pytest.fixture(scope="session")
def played():
    """Keeps the first ``saved`` game, which saves playing it for each test."""
    return {}


@pytest.fixture
def saved(jackpot, tmp_path, played):
    """A short game's file, and what ``watch`` said of it."""
    path = tmp_path / "game.jsonl"
    if not played:
        story = jackpot("watch", "--players", 4, "--word", "win", "--seed", 7, "--save", path)[1]
        played.update(story=story, record=path.read_bytes())
    path.write_bytes(played["record"])
    return path, played["story"]
