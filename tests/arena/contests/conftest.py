"""A club for each test."""

import pytest
from support.contests import Club

from jackpot.arena.seats import launcher


@pytest.fixture
def club(tmp_path, monkeypatch):
    # Starting a launcher costs more than most of these contests, so they share one.
    monkeypatch.setattr("jackpot.arena.contests.running.launcher", KeepsItsLauncher)
    return Club(tmp_path)


class KeepsItsLauncher:
    release = list


@pytest.fixture(scope="session", autouse=True)
def _no_launcher_is_left():
    yield
    launcher.release([None])
